#pragma once

#include "models/domain/finding/summary.h"
#include "models/store/sqlite/database.h"

/// These functions keep the cache of summaries that the list shows. The caller holds a transaction.
namespace faultline::summaries {

struct Listing {
    QList<Summary> summaries; ///< These are sorted by id.
    QList<qint64> rows;       ///< These are the summaries' row ids in the search index.
};

Listing all(Database& database);
std::optional<Summary> of(Database& database, const QString& id);
void put(Database& database, const Summary& summary);
QStringList ids(Database& database);
bool isEmpty(Database& database);
void remove(Database& database, const QString& id);
/// Returns the finding's same-as, or an empty string unless that names a listed finding.
QString sameAsOf(Database& database, const QString& id);
/// Returns the findings whose same-as is `id`.
QStringList membersOf(Database& database, const QString& id);

/// Records the rules and the machines file that the summaries, the search index and the packed matrices were built
/// with.
struct Stamp {
    qint64 rules = 0;
    QString machines; ///< This is the machines file's digest.

    bool operator==(const Stamp&) const = default;
};
Stamp stamp(Database& database);
void setStamp(Database& database, const Stamp& stamp);

} // namespace faultline::summaries
