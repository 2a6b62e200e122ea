#pragma once

#include "models/jobs/rerun.h"

namespace faultline {

/// Tries a machine step by step: the login, the job folder, the scheduler, and then each compiler and each device in
/// one real job. A step that passes its deadline fails. The test stores nothing.
class ConnectionTest : public QObject
{
    Q_OBJECT

public:
    struct Step {
        enum class State { Waiting, Running, Passed, Failed, Skipped };
        QString title;
        State state = State::Waiting;
        QString detail;
    };

    /// `queue` must outlive this object.
    explicit ConnectionTest(Queue& queue, QObject* parent = nullptr);

    void start();
    void cancel();
    const QList<Step>& steps() const { return m_steps; }
    bool isDone() const { return m_done; }
    bool hasPassed() const;

signals:
    void changed();
    void done();

private:
    void planProbes();
    void ask(qsizetype step);
    void launchProbes();
    void noteRun(const Run& run);
    void finish(const QString& cause);

    Queue& m_queue;
    QList<Step> m_steps;
    QStringList m_requests; ///< The scripts of the first steps. The other steps are the runs of `m_plan`, in order.
    JobPlan m_plan;
    Rerun* m_rerun = nullptr;
    bool m_done = false;
};

EnumNames<ConnectionTest::Step::State> enumNames(ConnectionTest::Step::State);

} // namespace faultline
