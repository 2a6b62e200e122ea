#pragma once

#include "models/domain/spec/specification.h"
#include "models/store/sqlite/database.h"

/// The registered specifications. The caller holds a transaction.
namespace faultline::specifications {

/// Such as "OpenMP 5.2", in order.
QStringList labels(Database& database);
/// Null if there is none. A process unpacks each only once.
SpecificationPtr load(Database& database, const QString& label);
/// In place of any with the same name and version.
void put(Database& database, const Specification::Contents& contents);

} // namespace faultline::specifications
