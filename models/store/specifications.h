#pragma once

#include "models/domain/spec/specification.h"
#include "models/store/sqlite/database.h"

/// These functions store the registered specifications. The caller holds a transaction.
namespace faultline::specifications {

/// Returns the sorted labels of the specifications, such as "OpenMP 5.2".
QStringList labels(Database& database);
/// Returns the specification with this label, or null if there is none. A process unpacks each one only once.
SpecificationPtr load(Database& database, const QString& label);
/// Stores a specification, replacing any with the same name and version.
void put(Database& database, const Specification::Contents& contents);

} // namespace faultline::specifications
