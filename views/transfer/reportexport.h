#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/compare/releases.h"
#include "models/domain/compare/table.h"

class QWidget;

namespace faultline {

class Exporter;

/// Asks for a file, and writes the table there as Markdown, HTML, CSV or PNG.
void exportReport(Exporter& exporter, const Table& table, const QString& baseName, QWidget* parent);
/// Asks for a file, and writes the release report there.
void exportComparison(Exporter& exporter, const ComparisonPtr& comparison, QWidget* parent);
/// Asks for a file, and writes the page on a family's releases there.
void exportReleases(Exporter& exporter, const Releases& releases, const QList<ChangeTally>& tallies, QWidget* parent);

} // namespace faultline
