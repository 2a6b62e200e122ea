#pragma once

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QListWidget;
class QPlainTextEdit;
class QPushButton;

namespace faultline {

class Banner;
class CodeView;
class RulingCommand;
class WriteBackPlanner;
struct WriteBack;

/// Shows what writing the triager's edits into a checkout or a team's folder would change, and then writes exactly
/// that.
class WriteBackDialog : public QDialog
{
    Q_OBJECT

public:
    explicit WriteBackDialog(WriteBackPlanner& planner, QWidget* parent = nullptr);

    void accept() override;

private:
    void layOutAdditions();
    void chooseAdditions();
    void showCandidates(const WriteBack& plan);
    void showPlan();

    WriteBackPlanner& m_planner;
    QComboBox* m_checkout;
    QPushButton* m_other;
    QLabel* m_explanation;
    Banner* m_error;
    QWidget* m_additions;
    QListWidget* m_candidates;
    QCheckBox* m_proposes;
    CodeView* m_diff;
    QLabel* m_keptTitle;
    QPlainTextEdit* m_kept;
    RulingCommand* m_rulings;
    QPushButton* m_write;
};

} // namespace faultline
