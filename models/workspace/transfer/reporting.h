#pragma once

#include "models/domain/compare/table.h"

namespace faultline {

/// Turns a report's HTML into a PNG's bytes, or nothing if it cannot.
using PictureMaker = std::function<QByteArray(const QString& html)>;

/// Writes a report in the format that the file's extension names. It never overwrites a workspace.
Result<> writeReport(const Table& table, const QString& path, const QString& workspacePath,
                     const PictureMaker& makePicture = {});

} // namespace faultline
