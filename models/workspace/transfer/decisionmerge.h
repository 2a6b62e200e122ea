#pragma once

#include "models/store/archive.h"
#include "models/workspace/import/importtransaction.h"

namespace faultline {

/// Merges one finding's history and decisions from the workspace at `path`. This workspace takes a decision over if it
/// has none, or if the other was made from its own. Otherwise the other's stays beside it as a merge conflict.  `twin`
/// is null unless both workspaces have the finding and at least one made it from source files. It then holds the other
/// side's imported finding. No import can bring the two into line, so each field that differs becomes a merge conflict
/// too.
void mergeDecisions(ImportTransaction& transaction, const QString& path, const Archive::ArchivedFinding& archived,
                    const ImportedFinding* twin);

} // namespace faultline
