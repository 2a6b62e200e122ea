#pragma once

#include "models/domain/compare/table.h"

class QWidget;

namespace faultline {

class Exporter;

/// Asks for a file, and writes the table there as Markdown, HTML, CSV or PNG.
void exportReport(Exporter& exporter, const Table& table, const QString& baseName, QWidget* parent);

} // namespace faultline
