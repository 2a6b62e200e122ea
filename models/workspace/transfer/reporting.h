#pragma once

#include "models/domain/compare/table.h"
#include "models/domain/report/findingfacts.h"

namespace faultline {

class Workspace;

/// Turns a report's HTML into a PNG's bytes, or nothing if it cannot.
using PictureMaker = std::function<QByteArray(const QString& html)>;

/// Writes a table in the format that the file's extension names. It never overwrites a workspace.
Result<> writeReport(const Table& table, const QString& path, const QString& workspacePath,
                     const PictureMaker& makePicture = {});

/// Reads what a report on this comparison needs to know about its findings. In a large workspace, it reads the runs of
/// only the first few hundred, and of all that are fixed.
Result<FindingFacts> readFindingFacts(Workspace& workspace, const Comparison& comparison);

} // namespace faultline
