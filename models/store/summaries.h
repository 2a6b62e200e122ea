#pragma once

#include "models/domain/finding/summary.h"
#include "models/store/sqlite/database.h"

/// The list's cache. The caller holds a transaction.
namespace faultline::summaries {

struct Listing {
    QList<Summary> summaries; ///< By id.
    QList<qint64> rows;       ///< What the search index calls each.
};

Listing all(Database& database);
std::optional<Summary> of(Database& database, const QString& id);
void put(Database& database, const Summary& summary);
QStringList ids(Database& database);
void remove(Database& database, const QString& id);
/// Empty unless it names a finding that is listed.
QString sameAsOf(Database& database, const QString& id);
/// Those whose same-as is `id`.
QStringList membersOf(Database& database, const QString& id);

/// What the summaries, the search index and the cards were made with.
struct Stamp {
    qint64 rules = 0;
    QString machines; ///< The machines file's digest.

    bool operator==(const Stamp&) const = default;
};
Stamp stamp(Database& database);
void setStamp(Database& database, const Stamp& stamp);

} // namespace faultline::summaries
