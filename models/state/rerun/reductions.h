#pragma once

#include "models/jobs/reduce/reduction.h"
#include "models/state/rerun/plans.h"

namespace faultline {

class Jobs;
class MachineList;
class Notifier;

/// A machine and one of its cells, in which a finding could be reduced.
struct ReductionPlace {
    Machine machine;
    CellKey cellKey;

    QString label() const { return u"%1 on %2"_s.arg(cellKey.label(), machine.name); }
};

/// Returns the places for a finding: `hint` first, then the other cells that fail, then those that are not known to
/// pass.
QList<ReductionPlace> reductionPlacesOf(const Finding& finding, const QList<Machine>& machines, const CellKey& hint);

/// Holds the reductions that this window runs, and those in the workspace that nothing here carries on.
class Reductions : public QObject
{
    Q_OBJECT

public:
    Reductions(WorkspaceThread& thread, Jobs& jobs, MachineList& machines, Notifier& notifier);

    /// Returns the reductions of this window. One that has ended stays until it is dismissed.
    const QList<Reduction*>& all() const { return m_all; }
    /// Returns the one that is under way for the finding, or null.
    Reduction* runningFor(const QString& finding) const;
    QList<Job> interrupted() const;

    /// Starts or resumes a reduction whose `preview` the user has seen.
    void start(const Machine& machine, const FindingPtr& finding, const Job& job, const JobPlan& preview);
    void giveUp(const Job& job);
    void dismiss(Reduction* reduction);
    void dismissEndedFor(const QString& finding);

signals:
    /// One of the lists has changed, or the progress of a reduction.
    void changed();
    void started(faultline::Reduction* reduction);
    void ended(faultline::Reduction* reduction);

private:
    void reload();

    WorkspaceThread& m_thread;
    Jobs& m_jobs;
    MachineList& m_machines;
    Notifier& m_notifier;
    QList<Reduction*> m_all;
    QList<Job> m_stored; ///< No process is carrying these on.
    bool m_isAnyUnderWay = false;
};

} // namespace faultline
