#include "models/formats/sharing/conflictmarkers.h"

#include <QRegularExpression>

namespace faultline::sharing {

bool hasConflictMarkers(const QString& text)
{
    static const QRegularExpression marker(uR"(^(?:<{7}|>{7})(?: |$))"_s, QRegularExpression::MultilineOption);
    // Every import asks this of every program, and plain searches are much faster.
    return (text.contains(u"<<<<<<<") || text.contains(u">>>>>>>")) && text.contains(marker);
}

Result<std::pair<QString, QString>> sidesOfConflicts(const QString& path, const QString& text)
{
    enum class Part { Common, Ours, Base, Theirs };
    static const QRegularExpression marker(uR"(\A([<|=>])\1{6}(?: |\z))"_s);
    static const QMap<std::pair<Part, QChar>, Part> next{{{Part::Common, u'<'}, Part::Ours},
                                                         {{Part::Ours, u'|'}, Part::Base},
                                                         {{Part::Ours, u'='}, Part::Theirs},
                                                         {{Part::Base, u'='}, Part::Theirs},
                                                         {{Part::Theirs, u'>'}, Part::Common}};
    std::pair<QString, QString> sides;
    Part part = Part::Common;
    qsizetype number = 0;
    for (const QString& line : text.split(u'\n')) {
        ++number;
        if (line.contains(marker)) {
            if (!next.contains({part, line[0]})) {
                return fail(u"%1:%2: this conflict marker is out of place."_s.arg(path, QString::number(number)));
            }
            part = next[{part, line[0]}];
            continue;
        }
        if (part == Part::Common || part == Part::Ours) {
            sides.first += line + u'\n';
        }
        if (part == Part::Common || part == Part::Theirs) {
            sides.second += line + u'\n';
        }
    }
    if (part != Part::Common) {
        return fail(u"%1:%2: the file ends inside a conflict."_s.arg(path, QString::number(number)));
    }
    return sides;
}

} // namespace faultline::sharing
