#pragma once

#include "models/domain/program/programdiff.h"

#include <QWidget>

namespace faultline {

class CodeView;

/// Shows two highlighted programs side by side, with their lines aligned. They scroll together. Differences are
/// grey on the left and blue on the right, because red and green would read as failing and correct.
class DiffView : public QWidget
{
    Q_OBJECT

public:
    /// This tells a screen reader what the two sides are.
    enum class Subject { Programs, Outputs };

    explicit DiffView(Subject subject = Subject::Programs, QWidget* parent = nullptr);

    /// Scrolls to the first difference. Without `right`, it shows `left` alone.
    void setPrograms(const Program& left, const std::optional<Program>& right, ProgramDiff::Scope scope);
    qsizetype changeCount() const { return m_changes.size(); }
    /// Moves on by this many differences, and wraps around at either end.
    void step(int changes);

private:
    void markWords();

    CodeView* m_left;
    CodeView* m_right;
    ProgramDiff m_diff;
    QList<int> m_changes;
    qsizetype m_change = 0;
};

} // namespace faultline
