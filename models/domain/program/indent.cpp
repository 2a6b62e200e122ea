#include "models/domain/program/indent.h"

#include "models/domain/base/enumnames.h"

#include "models/domain/program/comments.h"

#include <QRegularExpression>

namespace faultline {
namespace {

constexpr int indentStep = 2;

/// The change in nesting depth that takes effect before a line, and the one after it.
struct Nesting {
    int before = 0;
    int after = 0;
};

Nesting nestingOfFortran(const QString& code)
{
    static const QRegularExpression assignment(uR"(^\w+\s*=)"_s);
    static const QRegularExpression closes(uR"(^end\s*(?:$|do|if|select|type|interface|block|associate|enum|program|)"
                                           R"((?:sub)?module|subroutine|function))"_s,
                                           anyCase);
    static const QRegularExpression divides(uR"(^(?:else(?:if)?|contains|case|(?:type|class) +(?:is|default))\b)"_s,
                                            anyCase);
    static const QRegularExpression opens(
        uR"(^(?:\w+: *)?(?:do\b(?! *\d)|select *(?:case|type|rank)\b|block$|associate\b|enum\b|program |submodule\b|)"
        R"(module \w+$|(?:abstract )?interface\b|type(?: *,| *::| +\w)|[^'"=]*\b(?:subroutine|function) +\w)|\) *then$)"_s,
        anyCase);
    if (code.startsWith(u'!') || code.startsWith(u'#') || code.contains(assignment)) {
        return {};
    }
    if (code.contains(closes)) {
        return {-1, 0};
    }
    return code.contains(divides) ? Nesting{-1, 1} : Nesting{0, int(code.contains(opens))};
}

Nesting nestingOfC(const QString& code)
{
    const int before = code.startsWith(u'}') ? -1 : 0;
    return {before, int(code.count(u'{') - code.count(u'}')) - before};
}

} // namespace

QString withIndentation(const QString& text, Syntax syntax)
{
    if (syntax == Syntax::FixedFortran || syntax == Syntax::Plain || text.contains(u"\n ") || text.contains(u"\n\t")) {
        return text;
    }
    QStringList lines = text.split(u'\n');
    CommentState state;
    int depth = 0;
    for (QString& line : lines) {
        const bool startsInString = !state.stringEnd.isEmpty();
        const QString code = blankComments(line, syntax, state).trimmed();
        const Nesting nesting = syntax == Syntax::FreeFortran ? nestingOfFortran(code) : nestingOfC(code);
        depth = std::max(0, depth + nesting.before);
        const bool forPreprocessor = syntax == Syntax::FreeFortran && code.startsWith(u'#');
        if (!line.isEmpty() && !startsInString && !forPreprocessor) {
            line.prepend(QString(qsizetype(depth) * indentStep, u' '));
        }
        depth = std::max(0, depth + nesting.after);
    }
    return lines.join(u'\n');
}

} // namespace faultline
