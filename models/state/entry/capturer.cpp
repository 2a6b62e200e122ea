#include "models/state/entry/capturer.h"

#include "models/jobs/jobs.h"
#include "models/state/currentfinding.h"
#include "models/state/machinelist.h"
#include "models/state/notifier.h"
#include "models/workspace/machines.h"

namespace faultline {

Capturer::Capturer(WorkspaceThread& thread, Jobs& jobs, MachineList& machines, CurrentFinding& current,
                   Notifier& notifier)
    : m_thread(thread), m_jobs(jobs), m_machines(machines), m_current(current), m_notifier(notifier)
{
}

void Capturer::loadMachines(QObject* context, Reply<QList<Machine>> reply)
{
    m_machines.load(context, [this, reply = std::move(reply)](const Result<>& loaded) {
        reply(loaded.transform([this] { return m_machines.all(); }));
    });
}

void Capturer::suggest(const QString& folder, const QString& command)
{
    m_lastRequest = {};
    m_lastRequest.folder = folder;
    m_lastRequest.command = command;
}

void Capturer::start(const CaptureRequest& request)
{
    if (isRunning()) {
        return;
    }
    m_lastRequest = request;
    m_capture = new Capture(m_jobs.queueFor(request.machine), request, this);
    connect(m_capture, &Capture::transcript, this, &Capturer::transcript);
    connect(m_capture, &Capture::progressed, this, [this] {
        if (m_capture) {
            emit statusChanged(m_capture->status());
        }
    });
    connect(m_capture, &Capture::done, this, [this](const Result<CapturedFinding>& found) {
        std::exchange(m_capture, nullptr)->deleteLater();
        emit done(found);
    });
    m_capture->start();
}

void Capturer::cancel()
{
    if (m_capture) {
        m_capture->cancel();
    }
}

void Capturer::keep(const NewFinding& request, const CapturedFinding& captured, bool addsEntries, QObject* context,
                    Reply<> reply)
{
    m_thread.write(
        [request, captured](Workspace& workspace) { return storeCaptured(workspace, request, captured); }, this,
        [=, this, id = request.id, context = QPointer(context), reply = std::move(reply)](const Result<JobPlan>& plan) {
            if (plan && addsEntries) {
                addEntries(captured.fit);
            }
            if (plan) {
                m_current.reveal(id);
                rerun(*plan, id, captured);
            }
            if (context) {
                reply(plan.transform([](const JobPlan&) {}));
            }
        });
}

void Capturer::addEntries(const MachineFit& fit)
{
    if (!fit.additions.isEmpty()) {
        m_thread.work([machine = fit.machine] { return machines::change(machines::toEntriesOf(machine)); }, this,
                      [this](const Result<>& saved) {
                          m_notifier.report(saved);
                          m_machines.load(this, m_notifier.reporter());
                      });
    }
}

void Capturer::rerun(const JobPlan& plan, const QString& id, const CapturedFinding& captured)
{
    auto* waiting = new QObject(this);
    connect(&m_thread, &WorkspaceThread::leaving, waiting, &QObject::deleteLater);
    connect(&m_jobs, &Jobs::ended, waiting, [=, this, jobId = plan.job.id](const Job& job) {
        if (job.id != jobId) {
            return;
        }
        waiting->deleteLater();
        m_thread.write([id, captured](Workspace& workspace) { return confirmCaptured(workspace, id, captured); }, this,
                       [this, id](const Result<Confirmation>& confirmation) {
                           if (!confirmation) {
                               m_notifier.showNotice(confirmation.error().message);
                           } else if (confirmation->reproduces && !confirmation->asksForMore) {
                               m_notifier.showStatus(id + u": "_s + confirmation->text);
                           } else {
                               m_notifier.showNotice(id + u": "_s + confirmation->text);
                           }
                       });
    });
    m_jobs.launch(captured.fit.machine, plan, Rerun::FollowMode::Wait);
}

} // namespace faultline
