#pragma once

#include "models/jobs/capture.h"
#include "models/jobs/capturedfinding.h"
#include "models/state/reply.h"

#include <QPointer>

namespace faultline {

class CurrentFinding;
class Jobs;
class MachineList;
class Notifier;
class WorkspaceThread;

/// Captures a failing command for the window, stores the finding, and reports whether it reproduces.
class Capturer : public QObject
{
    Q_OBJECT

public:
    Capturer(WorkspaceThread& thread, Jobs& jobs, MachineList& machines, CurrentFinding& current, Notifier& notifier);

    /// Reads the machines file again.
    void loadMachines(QObject* context, Reply<QList<Machine>> reply);
    /// Returns the last request, so that a second try starts from it.
    const CaptureRequest& lastRequest() const { return m_lastRequest; }
    /// Has the next try start from this folder and command.
    void suggest(const QString& folder, const QString& command);

    void start(const CaptureRequest& request);
    void cancel();
    bool isRunning() const { return !m_capture.isNull(); }

    /// Stores the finding, selects it and reruns it. A notice says later whether it has reproduced.
    void keep(const NewFinding& request, const CapturedFinding& captured, bool addsEntries, QObject* context,
              Reply<> reply);
    /// Saves the entries that a machine lacked.
    void addEntries(const MachineFit& fit);

signals:
    void transcript(const QString& text);
    void statusChanged(const QString& status);
    void done(const faultline::Result<faultline::CapturedFinding>& found);

private:
    void rerun(const JobPlan& plan, const QString& id, const CapturedFinding& captured);

    WorkspaceThread& m_thread;
    Jobs& m_jobs;
    MachineList& m_machines;
    CurrentFinding& m_current;
    Notifier& m_notifier;
    CaptureRequest m_lastRequest;
    QPointer<Capture> m_capture;
};

} // namespace faultline
