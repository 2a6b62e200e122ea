#pragma once

#include "models/domain/programdiff.h"

#include <QWidget>

namespace faultline {

class CodeView;

/// Two highlighted programs, line beside line, that scroll as one.
class DiffView : public QWidget
{
    Q_OBJECT

public:
    explicit DiffView(QWidget* parent = nullptr);

    /// Scrolls to the first difference. Without `right`, it shows `left` alone.
    void setPrograms(const Program& left, const std::optional<Program>& right, ProgramDiff::Scope scope);
    qsizetype changeCount() const { return m_changes.size(); }
    /// To the difference this many on, around the ends.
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
