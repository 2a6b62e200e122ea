#pragma once

#include "models/store/sqlite/database.h"

/// These functions provide full-text search with FTS5. Case and spacing do not matter, but punctuation does. The caller
/// holds a transaction.
namespace faultline::searchindex {

/// Converts a text to the form that the index stores. This needs no database.
QByteArray wordsIn(QStringView text);

struct Document {
    qint64 row = 0;
    QByteArray words; ///< If this is empty, the document is removed.
    bool isNew = false;
};

/// Stores the documents. Passing many at once is faster, because FTS5 flushes its buffer whenever row ids go backwards
/// or another table is written.
void put(Database& database, QList<Document> documents);

/// Returns the rows, in order, of the findings that hold every one of `phrases`. A phrase's last word may be
/// unfinished.
QList<qint64> find(Database& database, const QStringList& phrases);

} // namespace faultline::searchindex
