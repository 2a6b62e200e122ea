#include "models/state/imports.h"

#include "models/workspace/import/checkoutreading.h"

#include <QElapsedTimer>

namespace faultline {
namespace {

/// Checking a large checkout for changes takes tens of milliseconds. The pause between two checks is this many times as
/// long as a check.
constexpr int pausePerLook = 50;

} // namespace

Imports::Imports(WorkspaceThread& workspaceThread) : m_workspaceThread(workspaceThread)
{
    connect(&workspaceThread, &WorkspaceThread::lookingOutside, this, &Imports::look);
    // An import belongs to the workspace that was open when it was asked for.
    connect(&workspaceThread, &WorkspaceThread::leaving, this, &Imports::cancel);
    connect(&workspaceThread, &WorkspaceThread::opened, this, [this] {
        m_nextLook = {};
        m_isDamageTold = false;
        showChanges({});
    });
}

Imports::~Imports()
{
    cancel();
}

void Imports::start(const QStringList& paths)
{
    if (!paths.isEmpty()) {
        enqueue(paths);
    }
}

void Imports::refresh()
{
    enqueue({});
}

void Imports::cancel()
{
    for (const Task& task : std::as_const(m_running)) {
        task.progress->cancel();
    }
}

Result<> Imports::checkNoneIsRunning() const
{
    if (isRunning()) {
        return fail(
            u"Nothing was saved, because it would lack the import that is running. Try again once that is done."_s);
    }
    return {};
}

void Imports::enqueue(const QStringList& paths)
{
    m_running << Task{paths};
    if (m_running.size() == 1) {
        begin();
    }
    emit changed();
}

void Imports::begin()
{
    // The workspace may still be opening, so its thread is asked for the path.
    m_workspaceThread.read([](Workspace& workspace) -> Result<QString> { return workspace.path(); }, this,
                           [this](const Result<QString>& path) {
                               if (path) {
                                   m_running.first().workspace = *path;
                                   readFiles();
                               } else {
                                   end(fail(path));
                               }
                           });
}

void Imports::readFiles()
{
    const Task task = m_running.first();
    const auto next = [this](const Result<Inputs>& inputs) {
        if (inputs) {
            readCheckoutsOf(*inputs);
        } else {
            end(fail(inputs));
        }
    };
    if (task.paths.isEmpty()) {
        m_workspaceThread.read([](Workspace& workspace) { return workspace.inputsToRefresh(); }, this, next);
    } else {
        m_workspaceThread.workAside([task] { return readInputs(task.paths, task.workspace, *task.progress); }, this,
                                    next);
    }
}

void Imports::readCheckoutsOf(const Inputs& inputs)
{
    m_workspaceThread.read([inputs](Workspace& workspace) { return workspace.importBasis(inputs); }, this,
                           [this, inputs](const Result<ImportBasis>& basis) {
                               if (!basis) {
                                   end(fail(basis));
                                   return;
                               }
                               m_workspaceThread.workAside(
                                   [inputs, basis, progress = m_running.first().progress] {
                                       return readCheckouts(inputs, *basis, *progress);
                                   },
                                   this, [this](const Inputs& read) { store(read); });
                           });
}

void Imports::store(const Inputs& inputs)
{
    m_workspaceThread.write(
        [inputs, task = m_running.first()](Workspace& workspace) -> Result<ImportOutcome> {
            if (workspace.path() != task.workspace) {
                return fail(
                    u"The import into %1 was stopped, because another workspace was opened."_s.arg(task.workspace));
            }
            return workspace.import(inputs, *task.progress);
        },
        this, [this](const Result<ImportOutcome>& outcome) { end(outcome); });
}

void Imports::end(const Result<ImportOutcome>& outcome)
{
    const bool wasCancelled = m_running.takeFirst().progress->isCancelled();
    if (!m_running.isEmpty()) {
        begin();
    }
    m_nextLook = {};
    if (outcome) {
        m_changedFiles.clear();
        m_isDamageTold = m_isDamageTold || !outcome->warnings.isEmpty();
    }
    emit changed();
    if (outcome) {
        emit finished(*outcome);
    } else if (wasCancelled) {
        emit cancelled();
    } else {
        emit failed(outcome.error().message);
    }
}

void Imports::look()
{
    if (isRunning() || !m_nextLook.hasExpired()) {
        return;
    }
    m_workspaceThread.read(
        [](Workspace& workspace) { return workspace.checkouts(); }, this,
        [this](const Result<QList<FollowedCheckout>>& followed) {
            if (followed && followed->isEmpty()) {
                return;
            }
            if (followed && !std::exchange(m_isDamageTold, true)) {
                recallDamage(*followed);
            }
            m_nextLook = QDeadlineTimer::Forever; // Only one look runs at a time.
            QElapsedTimer clock;
            clock.start();
            m_workspaceThread.workAside(
                [checkouts = followed.value_or(QList<FollowedCheckout>())] {
                    QMap<QString, QStringList> files;
                    for (const FollowedCheckout& checkout : checkouts) {
                        if (const QStringList changed = checkout.changedFiles(); !changed.isEmpty()) {
                            files[checkout.path] = changed;
                        }
                    }
                    return files;
                },
                this,
                [this, clock](const QMap<QString, QStringList>& files) {
                    if (!m_nextLook.isForever()) {
                        return; // An import has ended or another workspace has opened, so the result is out of date.
                    }
                    m_nextLook.setRemainingTime(std::min<qint64>(clock.elapsed() * pausePerLook, 30000));
                    showChanges(files);
                },
                WorkspaceThread::Priority::Idle);
        });
}

void Imports::recallDamage(const QList<FollowedCheckout>& checkouts)
{
    m_workspaceThread.workAside(
        [checkouts] {
            QStringList problems;
            for (const FollowedCheckout& checkout : checkouts) {
                problems << checkout.rowDamage();
            }
            return problems;
        },
        this,
        [this, workspace = m_workspaceThread.path()](const QStringList& problems) {
            if (!problems.isEmpty() && workspace == m_workspaceThread.path()) {
                emit damageRecalled(problems);
            }
        });
}

void Imports::showChanges(const QMap<QString, QStringList>& files)
{
    if (std::exchange(m_changedFiles, files) != files) {
        emit changed();
    }
}

} // namespace faultline
