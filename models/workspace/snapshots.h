#pragma once

#include "models/domain/base/progress.h"
#include "models/domain/compare/packedmatrix.h"
#include "models/domain/finding/summary.h"
#include "models/store/sqlite/database.h"

/// These functions derive findings from their stored records, and keep the caches that follow from them. The caller
/// holds a transaction.
namespace faultline::snapshots {

/// Returns the finding with all its details, or nothing if the workspace does not have it.
std::optional<Finding> load(Database& database, const QString& id);

struct Link {
    QString id;
    FindingFields values;
};

/// Returns the findings that `id` leads to through same-as, starting with itself, as far as the workspace has them.
QList<Link> sameAsChain(Database& database, QString id);

/// Maps labels such as "OpenMP 5.2" to the registered specifications.
using Library = QHash<QString, SpecificationPtr>;
Library library(Database& database);

/// Holds the cached data of one finding, for the list, the search and the comparisons.
struct CacheEntry {
    Summary summary;
    QByteArray words;
    std::optional<PackedMatrix> packedMatrix; ///< A finding that its checkout hides has none.

    /// Builds the entry. It needs no database, so any thread can call it.
    static CacheEntry of(StoredFinding stored, const Library& library, const QList<Machine>& machines);
};
using CacheEntries = QHash<QString, CacheEntry>;

/// Says how rebuilding a finding's cache entries has changed them.
struct Difference {
    QString id;
    std::optional<Summary> before; ///< This or `after` is missing if the finding was not listed.
    std::optional<Summary> after;
    QList<NewsItem> news; ///< These describe its status, program and cells. They have no time or cause yet.
};
using Compare = std::function<void(const Difference&)>;

/// Returns false if the caches were built with other rules or another machines file.
bool cachesAreCurrent(Database& database);

/// Rebuilds the cache entries of these findings, and any others that are out of date. The entries in `ready` are used
/// as they are. Returns false if it was cancelled.
bool resummarise(Database& database, const QStringList& ids, Progress& progress, Progress::Span span,
                 const Compare& compare, const CacheEntries& ready);
void resummarise(Database& database, const QStringList& ids, const Compare& compare = {});

} // namespace faultline::snapshots
