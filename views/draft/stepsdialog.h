#pragma once

#include "models/domain/program/reproducer.h"

class QWidget;

namespace faultline {

class Desk;

/// A dialog for the draft's files, their order and flags, and its own build and run steps.
void editSteps(Desk& desk, const QString& findingId, const Reproducer& program, QWidget* parent);

} // namespace faultline
