#pragma once

#include "models/domain/compare/suiteresults.h"
#include "models/workspace/edit/newfinding.h"

namespace faultline {

/// Proposes a finding for a failed test, with the cell that it failed in and its command. It has the test's program if
/// Faultline itself ran it.
NewFinding findingFromTest(const SuiteResults& results, const SuiteResults::Attempt& attempt, const TestLog& log);

} // namespace faultline
