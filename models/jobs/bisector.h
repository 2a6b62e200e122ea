#pragma once

#include "models/domain/planning/bisection.h"
#include "models/jobs/jobs.h"

namespace faultline {

/// Runs a `Bisection` to its end, one job at a time. Its runs are ordinary evidence, so a search that is stopped
/// carries on from them when it is started again.
class Bisector : public QObject
{
    Q_OBJECT

public:
    /// `finding` is the one whose commands were shown. The search stops if its program or flags change.
    Bisector(WorkspaceThread& workspaceThread, Jobs& jobs, FindingPtr finding, Machine machine, QString family,
             QString target, QObject* parent = nullptr);

    void start();

signals:
    void done(const faultline::Result<QStringList>& conclusions);

private:
    void loadFinding();
    void step(const Result<FindingPtr>& finding);

    WorkspaceThread& m_workspaceThread;
    Jobs& m_jobs;
    FindingPtr m_shown;
    Machine m_machine;
    QString m_family;
    QString m_target;
    QList<Toolchain> m_tried;
    QString m_job;
    bool m_cancelled = false;
};

} // namespace faultline
