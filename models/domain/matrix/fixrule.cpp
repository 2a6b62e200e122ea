#include "models/domain/matrix/fixrule.h"

namespace faultline {

std::optional<qsizetype> indexOfFix(const QList<LaterRelease>& later)
{
    std::optional<qsizetype> fix;
    for (qsizetype index = 0; index < later.size(); ++index) {
        if (later[index].mayHideBug) {
            fix.reset();
        } else if (later[index].passes && !fix) {
            fix = index;
        }
    }
    return fix;
}

} // namespace faultline
