#include "models/workspace/session.h"
#include <QFileInfo>

namespace faultline {

using namespace std::chrono_literals;

Session::Session(QObject* parent) : QObject(parent)
{
    m_worker.moveToThread(&m_thread);
    m_thread.start();
    m_idle.setThreadPriority(QThread::IdlePriority);
    m_outsideTimer.callOnTimeout(this, &Session::lookForOutsideChanges);
    m_outsideTimer.start(1s);
}

Session::~Session()
{
    // Queued behind every task, so that an edit made just before closing is stored.
    QMetaObject::invokeMethod(&m_worker, [this] { m_thread.quit(); });
    m_thread.wait();
    m_aside.waitForDone();
    m_idle.waitForDone();
}

void Session::open(const QString& path, Workspace::Missing missing, QObject* context,
                   std::function<void(Result<>)> handler)
{
    work(
        [this, path, missing]() -> Result<Storage> {
            // A second connection would rest on the first one's lock, and could not fold the log into the file at exit.
            if (m_workspace && isWritable(m_workspace->storage()) &&
                QFileInfo(path) == QFileInfo(m_workspace->path())) {
                return m_workspace->storage();
            }
            return Workspace::open(path, missing).transform([this](Workspace&& next) {
                m_workspace = std::move(next);
                return m_workspace->storage();
            });
        },
        this,
        [this, path, context = QPointer(context), handler = std::move(handler)](const Result<Storage>& result) {
            if (result) {
                m_path = path;
                m_storage = *result;
                emit opened();
                emit changed();
            }
            if (context) {
                handler(result.transform([](Storage) {}));
            }
        });
}

std::function<void()> Session::answered(std::function<void()> task, QObject* context, std::function<void()> handler)
{
    ++m_pending;
    auto deliver = [this, context = QPointer(context), handler = std::move(handler)] {
        if (context) {
            handler();
        }
        --m_pending;
        while (isIdle() && !m_idleHandlers.isEmpty()) {
            m_idleHandlers.takeFirst()();
        }
    };
    return [this, task = std::move(task), deliver = std::move(deliver)]() mutable {
        task();
        QMetaObject::invokeMethod(this, std::move(deliver), Qt::QueuedConnection);
    };
}

void Session::post(std::function<void()> task, QObject* context, std::function<void()> handler)
{
    QMetaObject::invokeMethod(&m_worker, answered(std::move(task), context, std::move(handler)));
}

void Session::whenIdle(QObject* context, std::function<void()> handler)
{
    m_idleHandlers << [context = QPointer(context), handler = std::move(handler)] {
        if (context) {
            handler();
        }
    };
    post([] {}, this, [] {});
}

void Session::announceWrite()
{
    ++m_pendingWrites;
    post([] {}, this,
         [this] {
             if (--m_pendingWrites == 0) {
                 emit changed();
             }
         });
}

void Session::lookForOutsideChanges()
{
    if (isIdle() && !m_path.isEmpty()) {
        emit lookingOutside();
        read([](Workspace& workspace) { return workspace.changedOutside(); }, this,
             [this](const Result<bool>& result) {
                 if (result.value_or(false)) {
                     emit changed();
                 }
             });
    }
}

} // namespace faultline
