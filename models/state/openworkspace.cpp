#include "models/state/openworkspace.h"

#include "models/state/notifier.h"
#include "models/workspace/demo.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

OpenWorkspace::OpenWorkspace(WorkspaceThread& thread, Notifier& notifier) : m_thread(thread), m_notifier(notifier)
{
    connect(&thread, &WorkspaceThread::leaving, this, &OpenWorkspace::flushEdits);
    connect(&thread, &WorkspaceThread::opened, this, &OpenWorkspace::opened);
    connect(&thread, &WorkspaceThread::storageChanged, this, &OpenWorkspace::storageChanged);
}

const QString& OpenWorkspace::path() const
{
    return m_thread.path();
}

Storage OpenWorkspace::storage() const
{
    return m_thread.storage();
}

bool OpenWorkspace::isDemo() const
{
    return path() == demo::path();
}

bool OpenWorkspace::hasWritesPending() const
{
    return m_thread.hasWritesPending();
}

void OpenWorkspace::open(const QString& path, Workspace::Missing missing, const Selected& selection)
{
    const auto conclude = [this, selection](const Result<>& result) {
        if (result) {
            emit abandoning();
            emit switched(selection);
        } else if (m_thread.path().isEmpty()) {
            emit leftWithoutWorkspace();
        }
        m_notifier.report(result);
    };
    m_thread.open(path, missing, this, conclude, path == demo::path() ? demo::fill : WorkspaceThread::Preparation());
    // The workspace caches its list, so this has it ready by the time that the window asks for it.
    m_thread.read([](Workspace& workspace) { return workspace.search({}); }, this, [](const auto&) {});
}

void OpenWorkspace::continueIn(const QString& path)
{
    m_thread.open(path, Workspace::Missing::Fail, this, [this](const Result<>& result) {
        m_notifier.report(result);
        // The second flush waits until the old file has refused the edits that were already on their way to it.
        whenFlushed(this, [this] { flushEdits(); });
    });
}

void OpenWorkspace::saveCopy(const QString& path, QObject* context, Reply<> reply)
{
    flushEdits();
    m_thread.read([path](Workspace& workspace) { return workspace.saveCopy(path); }, context, std::move(reply));
}

void OpenWorkspace::flushEdits()
{
    emit flushingEdits();
}

void OpenWorkspace::whenFlushed(QObject* context, std::function<void()> handler)
{
    flushEdits();
    m_thread.whenAnswered(context, std::move(handler));
}

} // namespace faultline
