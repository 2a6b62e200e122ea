#include "models/workspace/workspacethread.h"

#include "models/store/suiteloading.h"

#include <QFileInfo>

namespace faultline {

using namespace std::chrono_literals;

namespace {

/// Returns what the write that has just run has changed. If it recorded nothing, or if another process has written as
/// well, anything may have changed.
Result<WorkspaceChanges> changesOfWrite(Workspace& workspace)
{
    const WorkspaceChanges changes = workspace.takeChanges();
    return workspace.changedOutside().transform([&](bool changedOutside) {
        return changedOutside || changes == WorkspaceChanges() ? WorkspaceChanges::all() : changes;
    });
}

/// Returns a function that calls `handler` unless `context` has been destroyed.
std::function<void()> whileAlive(QObject* context, std::function<void()> handler)
{
    return [context = QPointer(context), handler = std::move(handler)] {
        if (context) {
            handler();
        }
    };
}

} // namespace

WorkspaceThread::WorkspaceThread(QObject* parent) : QObject(parent)
{
    m_receiver.moveToThread(&m_thread);
    m_thread.start();
    m_idle.setThreadPriority(QThread::IdlePriority);
    m_outsideTimer.callOnTimeout(this, &WorkspaceThread::lookForOutsideChanges);
    m_outsideTimer.start(1s);
}

WorkspaceThread::~WorkspaceThread()
{
    // The quit is queued behind every task, so that an edit made just before closing is stored.
    QMetaObject::invokeMethod(&m_receiver, [this] { m_thread.quit(); });
    m_thread.wait();
    m_aside.waitForDone();
    m_idle.waitForDone();
}

void WorkspaceThread::open(const QString& path, Workspace::Missing missing, QObject* context,
                           const std::function<void(Result<>)>& handler, const Preparation& prepare)
{
    const auto next = std::make_shared<std::optional<Workspace>>();
    const auto takeNext = [this, next] {
        if (*next) {
            m_workspace = std::exchange(*next, {});
        }
    };
    work(
        [=, this]() -> Result<Storage> {
            // A second connection would rest on the first one's lock, and could not fold the log into the file at exit.
            if (m_workspace && QFileInfo(path) == QFileInfo(m_workspace->path()) && m_workspace->changedOutside() &&
                isWritable(m_workspace->storage())) {
                return m_workspace->storage();
            }
            Result<Workspace> opened = Workspace::open(path, missing);
            if (const Result<> ready = !opened ? fail(opened) : prepare ? prepare(*opened) : Result<>(); !ready) {
                return fail(ready);
            }
            const Storage storage = next->emplace(std::move(*opened)).storage();
            if (!m_workspace) {
                takeNext();
            }
            return storage;
        },
        this,
        [=, this, context = QPointer(context)](const Result<Storage>& result) {
            if (result && !*next && !m_path.isEmpty() && QFileInfo(path) != QFileInfo(m_path)) {
                open(path, missing, context, handler, prepare); // Another workspace has taken its place meanwhile.
                return;
            }
            if (result) {
                if (*next) {
                    emit leaving();
                    post(takeNext, this, [] {});
                }
                ++m_generation;
                m_path = path;
                m_storage = *result;
                emit opened();
                emit storageChanged();
                emit changed(WorkspaceChanges::all());
            }
            if (context) {
                handler(result.transform([](Storage) {}));
            }
        });
}

std::function<void()> WorkspaceThread::answered(int& pending, std::function<void()> task, QObject* context,
                                                std::function<void()> handler)
{
    ++pending;
    auto deliver = [this, &pending, handler = whileAlive(context, std::move(handler))] {
        handler();
        --pending;
        while (m_pending == 0 && !m_answeredHandlers.isEmpty()) {
            m_answeredHandlers.takeFirst()();
        }
        while (isIdle() && !m_idleHandlers.isEmpty()) {
            m_idleHandlers.takeFirst()();
        }
    };
    return [this, task = std::move(task), deliver = std::move(deliver)]() mutable {
        task();
        QMetaObject::invokeMethod(this, std::move(deliver), Qt::QueuedConnection);
    };
}

void WorkspaceThread::post(std::function<void()> task, QObject* context, std::function<void()> handler)
{
    QMetaObject::invokeMethod(&m_receiver, answered(m_pending, std::move(task), context, std::move(handler)));
}

void WorkspaceThread::readResults(QObject* context, ResultsHandler handler)
{
    m_awaitingLoading << [context = QPointer(context), handler = std::move(handler)](const auto& results) {
        if (context) {
            handler(results);
        }
    };
    if (m_servedByLoading.isEmpty()) {
        beginLoadingResults();
    }
}

void WorkspaceThread::beginLoadingResults()
{
    m_servedByLoading << std::exchange(m_awaitingLoading, {});
    if (!m_servedByLoading.isEmpty()) {
        continueLoadingResults(std::make_shared<SuiteLoading>(), m_generation);
    }
}

void WorkspaceThread::continueLoadingResults(const std::shared_ptr<SuiteLoading>& loading, int generation)
{
    if (generation != m_generation) {
        beginLoadingResults();
        return;
    }
    const auto build = [loading] {
        loading->build();
        return loading;
    };
    read([loading](Workspace& workspace) { return workspace.resultsInSteps(*loading); }, this,
         [=, this](const Result<SuiteResultsPtr>& results) {
             if (generation != m_generation) {
                 beginLoadingResults();
             } else if (results && !*results) {
                 workAside(build, this, [=, this](const auto& built) { continueLoadingResults(built, generation); });
             } else {
                 for (const ResultsHandler& handler : std::as_const(m_servedByLoading)) {
                     handler(results);
                 }
                 m_servedByLoading.clear();
                 beginLoadingResults();
             }
         });
}

void WorkspaceThread::whenAnswered(QObject* context, std::function<void()> handler)
{
    m_answeredHandlers << whileAlive(context, std::move(handler));
    post([] {}, this, [] {});
}

void WorkspaceThread::whenIdle(QObject* context, std::function<void()> handler)
{
    m_idleHandlers << whileAlive(context, std::move(handler));
    post([] {}, this, [] {});
}

void WorkspaceThread::announceWrite()
{
    ++m_pendingWrites;
    read(changesOfWrite, this, [this](const Result<WorkspaceChanges>& changes) {
        m_unannounced.add(changes.value_or(WorkspaceChanges::all()));
        if (--m_pendingWrites == 0) {
            emit changed(std::exchange(m_unannounced, {}));
        }
    });
}

void WorkspaceThread::lookForOutsideChanges()
{
    if (m_pending == 0 && !m_path.isEmpty()) {
        emit lookingOutside();
        read(
            [](Workspace& workspace) {
                return workspace.changedOutside().transform(
                    [&](bool written) { return std::pair(written, workspace.storage()); });
            },
            this,
            [this](const Result<std::pair<bool, Storage>>& result) {
                const auto [written, storage] = result.value_or(std::pair(false, m_storage));
                if (std::exchange(m_storage, storage) != storage) {
                    emit storageChanged();
                }
                if (written) {
                    emit changed(WorkspaceChanges::all());
                }
            });
    }
}

} // namespace faultline
