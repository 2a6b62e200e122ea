#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/machine/machine.h"

namespace faultline {

/// Writes the files into a folder, which is made if need be. It writes nothing if one of them exists there.
Result<> writeNewFiles(const QList<SourceFile>& files, const QString& folder);

/// Writes a cell's interestingness script and the program into a folder, without replacing any file. Returns a
/// message that says how to use them.
Result<QString> exportReduction(const Finding& finding, const Machine& machine, const CellKey& cellKey,
                                const QString& folder);

} // namespace faultline
