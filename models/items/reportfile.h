#pragma once

#include "models/domain/compare/table.h"
#include "models/domain/report/reportpage.h"

namespace faultline {

/// Returns true if a report with this name is drawn, which needs a `QGuiApplication`.
bool isDrawnReport(const QString& path);

/// Writes the page in the format that the file's ending names, or for ".csv" the table. It never overwrites a
/// workspace.
Result<> writeReportFile(const ReportPage& page, const Table& table, const QString& path, const QString& workspacePath);

} // namespace faultline
