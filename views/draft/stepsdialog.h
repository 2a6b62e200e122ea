#pragma once

#include "models/domain/program/reproducer.h"

class QWidget;

namespace faultline {

class Editor;

/// Opens a dialog for the draft's files, their order and flags, and its own build and run steps.
void editSteps(Editor& editor, const QString& findingId, const Reproducer& program, QWidget* parent);

} // namespace faultline
