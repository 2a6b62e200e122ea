#pragma once

#include "models/domain/machine/machine.h"

class QWidget;

namespace faultline {

class MachineEditor;

/// Asks for a version and a machine. If the machine lacks that release, it offers a copy of the family's newest
/// toolchain there, with the version replaced.
void askForNewRelease(MachineEditor& machineEditor, const QList<Machine>& machines, const QString& family,
                      QWidget* parent, const std::function<void(const Toolchain&)>& ready);

} // namespace faultline
