#pragma once

#include "models/domain/base/progress.h"
#include "models/domain/compare/packedmatrix.h"
#include "models/domain/finding/summary.h"
#include "models/store/sqlite/database.h"

/// From stored findings to derived ones, and to the caches that follow from those. The caller holds a transaction.
namespace faultline::snapshots {

/// Derived in full. Nothing for an id that the workspace lacks.
std::optional<Finding> load(Database& database, const QString& id);

struct Link {
    QString id;
    FindingFields values;
};

/// The findings that `id` leads to through same-as, starting with itself, as far as the workspace has them.
QList<Link> sameAsChain(Database& database, QString id);

/// The registered specifications, by labels such as "OpenMP 5.2".
using Library = QHash<QString, SpecificationPtr>;
Library library(Database& database);

/// What the caches hold about one finding, for the list, the search and the comparisons.
struct CacheEntry {
    Summary summary;
    QByteArray words;
    std::optional<PackedMatrix> packedMatrix; ///< A finding that is set aside has none.

    /// It needs no database, so any thread can call it.
    static CacheEntry of(StoredFinding stored, const Library& library, const QList<Machine>& machines);
};
using CacheEntries = QHash<QString, CacheEntry>;

/// Called with a finding's summary before and after. Either is missing if the finding was not listed.
using Compare = std::function<void(const QString& id, const std::optional<Summary>&, const std::optional<Summary>&)>;

/// Returns false if other rules, or another machines file, made what the list and the search know.
bool cachesAreCurrent(Database& database);

/// Rewrites what the list and the search know of these findings, and of any for which it is not current. The entries in
/// `ready` are taken as they are. Returns false if it was cancelled.
bool resummarise(Database& database, const QStringList& ids, Progress& progress, Progress::Span span,
                 const Compare& compare, const CacheEntries& ready);
void resummarise(Database& database, const QStringList& ids);

} // namespace faultline::snapshots
