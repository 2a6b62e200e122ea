#include "models/state/compare/importedsuites.h"

#include "models/state/notifier.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

ImportedSuites::ImportedSuites(WorkspaceThread& thread, Notifier& notifier) : m_thread(thread), m_notifier(notifier)
{
    connect(&thread, &WorkspaceThread::changed, this, [this](const WorkspaceChanges& changes) {
        if (changes.suiteResults) {
            reload();
        }
    });
}

void ImportedSuites::setOnScreen(bool onScreen)
{
    m_onScreen = onScreen;
    reload();
}

void ImportedSuites::reload()
{
    if (!m_onScreen) {
        return;
    }
    m_thread.readResults(this, [this](const Result<SuiteResultsPtr>& read) {
        if (!read) {
            m_notifier.showError(read.error().message);
        } else if (std::exchange(m_results, *read) != *read) {
            emit changed();
        }
    });
}

void ImportedSuites::readLog(qint64 attempt, QObject* context, std::function<void(const TestLog&)> handler)
{
    m_thread.read([attempt](Workspace& workspace) { return workspace.logOf(attempt); }, context,
                  [handler = std::move(handler)](const Result<TestLog>& log) { handler(log.value_or(TestLog())); });
}

void ImportedSuites::relabelFile(qint64 file, const SuiteLabels& labels, QObject* context, Reply<> reply)
{
    m_thread.write([=](Workspace& workspace) { return workspace.relabelSuiteFile(file, labels); }, context,
                   std::move(reply));
}

void ImportedSuites::removeFile(qint64 file)
{
    m_thread.write([file](Workspace& workspace) { return workspace.removeSuiteFile(file); }, this,
                   m_notifier.reporter());
}

} // namespace faultline
