#pragma once

#include "models/domain/machine/job.h"
#include "models/domain/machine/machine.h"
#include "models/tickets/bundle/bundle.h"

#include <QObject>

namespace faultline {

class Jobs;
class MachineList;
class Rerun;
class TicketDraft;
class WorkspaceThread;

/// Tests the bundle of a ticket's draft. The job outlives this object, and another one finds it again.
class BundleTester : public QObject
{
    Q_OBJECT

public:
    BundleTester(WorkspaceThread& thread, Jobs& jobs, MachineList& machines, const TicketDraft& draft,
                 QObject* parent = nullptr);

    bool hasBundle() const;
    const tickets::Proof& proof() const;
    /// Returns the names of the machines that have the bundle's cell, the best first.
    QStringList machineNames() const;
    /// Returns why the last test could not be made, or why none can be. It is usually empty.
    QString problem() const;
    bool isBusy() const { return m_isPlanning || underWay(); }
    /// Returns what the job is doing while it is under way.
    QString progress() const;

    void test(const QString& machineName);
    /// Starts the test for which `approvalNeeded` was emitted.
    void approve();
    void cancel();

signals:
    void changed();
    /// The test would run these commands, which the user has never seen. Nothing runs until `approve` is called.
    void approvalNeeded(const QString& machine, const QString& commands);

private:
    struct Planned {
        Machine machine;
        JobPlan plan;
        bool isTrusted = false;
    };

    void handlePlan(const Result<Planned>& planned);
    bool isOfThisTicket(const Job& job) const;
    Rerun* underWay() const;

    WorkspaceThread& m_thread;
    Jobs& m_jobs;
    MachineList& m_machines;
    const TicketDraft& m_draft;
    std::optional<Planned> m_awaitingApproval;
    bool m_isPlanning = false;
    QString m_error;
};

} // namespace faultline
