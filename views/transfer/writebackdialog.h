#pragma once

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace faultline {

class Banner;
class CodeView;
class WriteBackPlanner;

/// Shows what writing the triager's edits into a checkout would change, and then writes exactly that.
class WriteBackDialog : public QDialog
{
    Q_OBJECT

public:
    explicit WriteBackDialog(WriteBackPlanner& planner, QWidget* parent = nullptr);

    void accept() override;

private:
    void showPlan();

    WriteBackPlanner& m_planner;
    QComboBox* m_checkout;
    Banner* m_error;
    CodeView* m_diff;
    QLabel* m_keptTitle;
    QPlainTextEdit* m_kept;
    QPushButton* m_write;
};

} // namespace faultline
