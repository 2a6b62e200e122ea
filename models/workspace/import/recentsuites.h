#pragma once

#include "models/domain/machine/suitesource.h"

/// Remembers the suites that the user has run, so that they can be offered again. A workspace can come from someone
/// else, and a suite can have a command, so the list is kept outside it.
namespace faultline::recentsuites {

/// The one that was run last comes first. A list that cannot be read is empty.
QList<SuiteSource> load();
/// Puts the suite first. It replaces an entry for the same folder and command.
Result<> remember(const SuiteSource& source);
Result<> forget(const SuiteSource& source);

} // namespace faultline::recentsuites
