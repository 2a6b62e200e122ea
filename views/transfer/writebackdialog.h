#pragma once

#include "models/workspace/transfer/writeback.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace faultline {

class Banner;
class CodeView;
class Desk;

/// Shows what writing the triager's edits into a checkout would change, and then writes exactly that.
class WriteBackDialog : public QDialog
{
    Q_OBJECT

public:
    explicit WriteBackDialog(Desk& desk, QWidget* parent = nullptr);

    void accept() override;

private:
    void offer(const QStringList& checkouts);
    void preview();
    void showPlan(const Result<WriteBack>& plan);

    Desk& m_desk;
    WriteBack m_plan;
    QComboBox* m_checkout;
    Banner* m_error;
    CodeView* m_diff;
    QLabel* m_keptTitle;
    QPlainTextEdit* m_kept;
    QPushButton* m_write;
};

} // namespace faultline
