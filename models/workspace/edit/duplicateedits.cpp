#include "models/workspace/edit/duplicateedits.h"

#include "models/domain/base/text.h"

namespace faultline::edits {

Edit markDistinctFrom(const QString& id)
{
    Edit edit{[id](FindingFields& values, const EditContext&) -> Result<> {
        appendOnce(values.distinctFrom, id);
        return {};
    }};
    edit.premises.changedFields = false;
    edit.premises.program = true;
    return edit;
}

} // namespace faultline::edits
