#pragma once

#include "models/domain/compare/packedmatrix.h"
#include "models/store/sqlite/database.h"

/// These functions keep the cache of packed matrices that comparisons read. The caller holds a transaction.
namespace faultline::packedmatrices {

/// Returns all packed matrices, sorted by finding id.
QList<PackedMatrix> all(Database& database);
std::optional<PackedMatrix> of(Database& database, const QString& id);
/// Stores the finding's packed matrix, or removes it if `packedMatrix` is empty.
void put(Database& database, const QString& id, const std::optional<PackedMatrix>& packedMatrix);

/// Returns a text that changes whenever the finding's stored matrix or title does. It is empty if none is stored.
QString fingerprint(Database& database, const QString& id);

} // namespace faultline::packedmatrices
