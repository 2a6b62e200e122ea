#pragma once

#include <QFrame>

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace faultline {

class JobLauncher;
class Jobs;
class OpenJobs;
class OpenWorkspace;

/// Shows the progress and live output of reruns, and the jobs that wait to be collected. It is hidden when there are
/// none.
class JobBar : public QFrame
{
    Q_OBJECT

public:
    JobBar(Jobs& jobs, OpenJobs& openJobs, OpenWorkspace& workspace, JobLauncher& launcher, QWidget* parent = nullptr);

    void toggleOutput();

protected:
    void moveEvent(QMoveEvent* event) override;

private:
    void fitOutput();
    QWidget* makeWaitingRow();
    QWidget* makeCutOffRow(JobLauncher& launcher);
    void append(const QString& text);
    void refresh();

    Jobs& m_jobs;
    OpenJobs& m_openJobs;
    QWidget* m_activeRow;
    QLabel* m_label;
    QProgressBar* m_progress;
    QPushButton* m_cancel;
    QPushButton* m_toggle;
    QPushButton* m_dismiss;
    QLabel* m_waiting;
    QWidget* m_waitingRow;
    QLabel* m_cutOff;
    QWidget* m_cutOffRow;
    QStringList m_conclusions; ///< They say what the latest jobs found.
    QPlainTextEdit* m_output;
    bool m_wasActive = false;
};

} // namespace faultline
