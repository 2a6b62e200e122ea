#pragma once

#include "models/domain/compare/suite.h"

class QWidget;

namespace faultline {

class ImportedSuites;

/// Asks, for one file after another, for the version or target that it lacks.
void askForLabels(ImportedSuites& suites, QList<SuiteFile> files, QWidget* parent);

} // namespace faultline
