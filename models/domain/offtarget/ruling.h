#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Returns the shell command with which the checkout's own tool records the finding's verdict as a maintainer's ruling.
/// It is empty unless the verdict is Legal, has a reason, is about the checkout's program and has a checked quote. A
/// ruling cites one section, so the command has the quotes of the first section that has any.
QString rulingCommandOf(const DerivedFinding& finding, const QString& checkout);

} // namespace faultline
