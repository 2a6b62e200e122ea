#pragma once

#include "models/domain/compare/suite.h"

class QWidget;

namespace faultline {

class Desk;

/// Asks, for one file after another, for the version or target that it lacks.
void askForLabels(Desk& desk, QList<SuiteFile> files, QWidget* parent);

} // namespace faultline
