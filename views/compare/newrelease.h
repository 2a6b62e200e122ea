#pragma once

#include "models/domain/base/cellkey.h"

class QWidget;

namespace faultline {

class Desk;

/// Asks for a version and a machine. Unless that has the release, it offers a copy of the family's newest toolchain
/// there, with the version replaced.
void askForNewRelease(Desk& desk, const QString& family, QWidget* parent,
                      const std::function<void(const Toolchain&)>& ready);

} // namespace faultline
