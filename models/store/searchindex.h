#pragma once

#include "models/store/sqlite/database.h"

/// Full-text search, by FTS5. Case and spacing do not matter, and punctuation does. The caller holds a transaction.
namespace faultline::searchindex {

/// A text as the index takes it. Making it needs no database.
QByteArray wordsIn(QStringView text);

struct Document {
    qint64 row = 0;
    QByteArray words; ///< Empty to remove it.
    bool isNew = false;
};

/// FTS5 writes out what it holds whenever rows go backwards or another table is written, so many at once are faster.
void put(Database& database, QList<Document> documents);

/// The rows, in order, of the findings that hold every one of `phrases`. A phrase's last word may be unfinished.
QList<qint64> find(Database& database, const QStringList& phrases);

} // namespace faultline::searchindex
