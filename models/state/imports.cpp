#include "models/state/imports.h"

#include <QElapsedTimer>

namespace faultline {
namespace {

/// A look at a large checkout takes tens of milliseconds. The watch rests this many times as long.
constexpr int restPerLook = 50;

} // namespace

Imports::Imports(WorkspaceThread& workspaceThread) : m_workspaceThread(workspaceThread)
{
    connect(&workspaceThread, &WorkspaceThread::lookingOutside, this, &Imports::look);
    connect(&workspaceThread, &WorkspaceThread::opened, this, [this] {
        m_nextLook = {};
        showChanges({});
    });
}

Imports::~Imports()
{
    cancel();
}

void Imports::start(const QStringList& paths)
{
    run([paths](Workspace& workspace, const Progress& progress) {
        return readInputs(paths, workspace.path(), progress);
    });
}

void Imports::refresh()
{
    run([](Workspace& workspace, const Progress&) { return workspace.inputsToRefresh(); });
}

void Imports::cancel()
{
    for (const std::shared_ptr<Progress>& progress : std::as_const(m_running)) {
        progress->cancel();
    }
}

void Imports::run(std::function<Result<Inputs>(Workspace&, const Progress&)> inputs)
{
    const auto progress = std::make_shared<Progress>();
    m_running << progress;
    emit changed();
    m_workspaceThread.write(
        [progress, inputs = std::move(inputs)](Workspace& workspace) {
            return inputs(workspace, *progress).and_then([&](const Inputs& read) {
                return workspace.import(read, *progress);
            });
        },
        this,
        [this, progress](const Result<ImportOutcome>& report) {
            m_running.removeOne(progress);
            m_nextLook = {};
            if (report) {
                m_changedFiles.clear();
            }
            emit changed();
            if (report) {
                emit finished(*report);
            } else {
                progress->isCancelled() ? emit cancelled() : emit failed(report.error().message);
            }
        });
}

void Imports::look()
{
    if (!m_nextLook.hasExpired()) {
        return;
    }
    m_workspaceThread.read(
        [](Workspace& workspace) { return workspace.checkouts(); }, this,
        [this](const Result<QList<FollowedCheckout>>& followed) {
            if (followed && followed->isEmpty()) {
                return;
            }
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
                    m_nextLook.setRemainingTime(std::min<qint64>(clock.elapsed() * restPerLook, 30000));
                    showChanges(files);
                },
                WorkspaceThread::Priority::Idle);
        });
}

void Imports::showChanges(const QMap<QString, QStringList>& files)
{
    if (std::exchange(m_changedFiles, files) != files) {
        emit changed();
    }
}

} // namespace faultline
