#pragma once

#include "models/domain/compare/packedmatrix.h"
#include "models/store/sqlite/database.h"

/// The cache that comparisons read. The caller holds a transaction.
namespace faultline::packedmatrices {

/// By id.
QList<PackedMatrix> all(Database& database);
/// Without a card, it removes the finding's.
void put(Database& database, const QString& id, const std::optional<PackedMatrix>& packedMatrix);

/// Returns a text that changes whenever the finding's stored matrix or title does. It is empty if none is stored.
QString fingerprint(Database& database, const QString& id);

} // namespace faultline::packedmatrices
