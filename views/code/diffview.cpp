#include "views/code/diffview.h"

#include "views/code/codeview.h"
#include "views/common/widgets.h"

#include <QScrollBar>
#include <QTextBlock>

namespace faultline {
namespace {

using Side = ProgramDiff::Line ProgramDiff::Row::*;

void fill(CodeView& view, const ProgramDiff& diff, Side side, Syntax syntax, QColor Colors::* tint)
{
    QStringList lines;
    QList<CodeView::LineLook> looks;
    for (const ProgramDiff::Row& row : diff.rows) {
        const ProgramDiff::Line& line = row.*side;
        lines << line.text;
        looks << CodeView::LineLook{line.number, line.number == 0 ? &Colors::window : row.differs ? tint : nullptr};
    }
    view.setLines(lines, syntax, looks);
}

/// Highlights the part of each changed line that differs, which lies between the prefix and the suffix that it shares
/// with the other side.
void mark(CodeView& view, const ProgramDiff& diff, Side side, Side other, const QColor& color)
{
    QList<QTextEdit::ExtraSelection> marks;
    for (int index = 0; index < diff.rows.size(); ++index) {
        const ProgramDiff::Row& row = diff.rows[index];
        if (!row.differs || row.left.number == 0 || row.right.number == 0) {
            continue;
        }
        const QStringView text = (row.*side).text;
        const QStringView theirs = (row.*other).text;
        const qsizetype start = std::ranges::mismatch(text, theirs).in1 - text.begin();
        const qsizetype end =
            std::mismatch(text.rbegin(), text.rend() - start, theirs.rbegin(), theirs.rend() - start).first.base() -
            text.begin();
        QTextEdit::ExtraSelection& selection = marks.emplace_back();
        selection.cursor = QTextCursor(view.document()->findBlockByNumber(index));
        const int line = selection.cursor.position();
        selection.cursor.setPosition(line + int(start));
        selection.cursor.setPosition(line + int(end), QTextCursor::KeepAnchor);
        selection.format.setBackground(color);
    }
    view.setExtraSelections(marks);
}

void link(QScrollBar* leader, QScrollBar* follower)
{
    // One side may be narrower. Where it stops at its end, it must not pull the other back.
    QObject::connect(leader, &QScrollBar::valueChanged, follower, [leader, follower](int value) {
        if (value < leader->maximum() || follower->value() < value) {
            follower->setValue(value);
        }
    });
}

} // namespace

DiffView::DiffView(Subject subject, QWidget* parent)
    : QWidget(parent), m_left(new CodeView(u"diffLeft"_s)), m_right(new CodeView(u"diffRight"_s))
{
    const bool showsOutputs = subject == Subject::Outputs;
    m_left->setAccessibleName(showsOutputs ? u"The old output"_s : u"This finding's program"_s);
    m_right->setAccessibleName(showsOutputs ? u"The new output"_s : u"The program that it is compared with"_s);
    setFocusProxy(m_left);
    setLayout(widgets::row({m_left, m_right}));
    layout()->setSpacing(2);
    for (const auto& [leader, follower] : {std::pair(m_left, m_right), {m_right, m_left}}) {
        leader->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // This makes both sides equally tall.
        link(leader->verticalScrollBar(), follower->verticalScrollBar());
        link(leader->horizontalScrollBar(), follower->horizontalScrollBar());
    }
    connect(&Theme::instance(), &Theme::changed, this, &DiffView::markWords);
}

void DiffView::setPrograms(const Program& left, const std::optional<Program>& right, ProgramDiff::Scope scope)
{
    m_diff = ProgramDiff::of(left, right.value_or(left), scope);
    m_changes = m_diff.changes();
    m_change = 0;
    fill(*m_left, m_diff, &ProgramDiff::Row::left, left.syntax, &Colors::oldTint);
    fill(*m_right, right ? m_diff : ProgramDiff(), &ProgramDiff::Row::right, right.value_or(left).syntax,
         &Colors::newTint);
    markWords();
    step(0);
}

void DiffView::markWords()
{
    mark(*m_left, m_diff, &ProgramDiff::Row::left, &ProgramDiff::Row::right, Theme::colors().oldMark);
    mark(*m_right, m_diff, &ProgramDiff::Row::right, &ProgramDiff::Row::left, Theme::colors().newMark);
}

void DiffView::step(int changes)
{
    if (m_changes.isEmpty()) {
        return;
    }
    m_change = (m_change + changes + m_changes.size()) % m_changes.size();
    m_left->setTextCursor(QTextCursor(m_left->document()->findBlockByNumber(m_changes[m_change])));
    m_left->centerCursor();
}

} // namespace faultline
