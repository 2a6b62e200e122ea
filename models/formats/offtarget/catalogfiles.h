#pragma once

#include "models/domain/offtarget/catalog.h"
#include "models/formats/offtarget/manifest.h"

namespace faultline::offtarget {

/// Reads the catalog from `paths::toolchains` and `paths::machines`. An error names the file and the line.
Result<Catalog> readCatalog(Files& files);

/// Builds a target from names such as "MI300A unified" and "MI300A (gfx942), unified memory (XNACK 1)".
Target targetOf(const QString& shortName, const QString& longName);

} // namespace faultline::offtarget
