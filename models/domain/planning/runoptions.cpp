#include "models/domain/planning/runoptions.h"

namespace faultline {

const Reproducer& RunOptions::programOf(const Finding& finding) const
{
    return kind == Kind::Trial && finding.values.draft ? finding.values.draft->program : finding.program;
}

} // namespace faultline
