#include "models/domain/planning/runoptions.h"

namespace faultline {

const Reproducer& Course::programOf(const Finding& finding) const
{
    return kind == Kind::Trial && finding.values.draft ? finding.values.draft->program : finding.program;
}

} // namespace faultline
