#pragma once

#include <QFrame>

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace faultline {

class Jobs;
class OpenJobs;
class OpenWorkspace;

/// Shows the progress and live output of reruns, and the jobs that wait to be collected. It is hidden when there are
/// none.
class JobBar : public QFrame
{
    Q_OBJECT

public:
    JobBar(Jobs& jobs, OpenJobs& openJobs, OpenWorkspace& workspace, QWidget* parent = nullptr);

    void toggleOutput();

private:
    QWidget* makeWaitingRow();
    void append(const QString& text);
    void refresh();

    Jobs& m_jobs;
    OpenJobs& m_openJobs;
    QWidget* m_activeRow;
    QLabel* m_label;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    QPushButton* m_toggle;
    QLabel* m_waiting;
    QWidget* m_waitingRow;
    QPlainTextEdit* m_output;
    bool m_wasActive = false;
};

} // namespace faultline
