#include "models/domain/finding/storedfinding.h"

#include "models/domain/finding/finding.h"

#include <array>

namespace faultline {

EnumNames<NewsCause> enumNames(NewsCause)
{
    static constexpr auto words = std::to_array<EnumName<NewsCause>>({
        {NewsCause::Import, u"import", u"Import"},
        {NewsCause::Rerun, u"rerun", u"Rerun"},
        {NewsCause::Colleague, u"colleague", u"Colleague"},
    });
    return words;
}

EnumNames<EditKind> enumNames(EditKind)
{
    static constexpr auto words = std::to_array<EnumName<EditKind>>({
        {EditKind::Edit, u"edit", u"changed"},
        {EditKind::Undo, u"undo", u"undid a change to"},
        {EditKind::Redo, u"redo", u"redid a change to"},
    });
    return words;
}

const SourceWording& SourceWording::asStated()
{
    static const SourceWording wording;
    return wording;
}

QString SourceWording::failure(const DerivedFinding& finding) const
{
    return finding.imported.failure;
}

QString SourceWording::title(const DerivedFinding& finding) const
{
    return finding.imported.values.title;
}

QString SourceWording::observed(const DerivedFinding& finding) const
{
    return finding.imported.observed;
}

} // namespace faultline
