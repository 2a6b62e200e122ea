#include "models/domain/program/programdiff.h"

#include "models/domain/base/linediff.h"
#include "models/domain/program/comments.h"

namespace faultline {
namespace {

struct Side {
    QList<ProgramDiff::Line> lines;
    QStringList keys; ///< For each line, this is the text that is compared.
};

Side sideOf(const Program& program, ProgramDiff::Scope scope)
{
    const QString text = program.text.chopped(program.text.endsWith(u'\n') ? 1 : 0);
    const QStringList lines = text.split(u'\n');
    const bool whole = scope == ProgramDiff::Scope::Text;
    const QStringList keys = whole ? lines : essenceOfLines(text, program.syntax);
    Side side;
    CommentState state;
    for (int index = 0; index < lines.size(); ++index) {
        const QString shown = whole ? lines[index] : blankComments(lines[index], program.syntax, state);
        if (whole || !keys[index].isEmpty()) {
            side.lines << ProgramDiff::Line{index + 1, shown};
            side.keys << keys[index];
        }
    }
    return side;
}

} // namespace

ProgramDiff ProgramDiff::of(const Program& left, const Program& right, Scope scope)
{
    const Side first = sideOf(left, scope);
    const Side second = sideOf(right, scope);
    ProgramDiff diff;
    for (const LinePair& pair : alignLines(first.keys, second.keys)) {
        diff.rows << Row{first.lines.value(pair.left), second.lines.value(pair.right), !pair.same};
    }
    return diff;
}

QList<int> ProgramDiff::changes() const
{
    QList<int> starts;
    for (int row = 0; row < rows.size(); ++row) {
        if (rows[row].differs && (row == 0 || !rows[row - 1].differs)) {
            starts << row;
        }
    }
    return starts;
}

} // namespace faultline
