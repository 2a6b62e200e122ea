#include "models/state/compare/comparisonloader.h"

#include "models/jobs/jobs.h"
#include "models/state/notifier.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

ComparisonLoader::ComparisonLoader(WorkspaceThread& thread, const Jobs& jobs, Notifier& notifier)
    : m_thread(thread), m_jobs(jobs), m_notifier(notifier)
{
    connect(&thread, &WorkspaceThread::changed, this, [this](const WorkspaceChanges& changes) {
        if (changes.matrices || changes.suiteResults || changes.jobs) {
            reload();
        }
    });
}

void ComparisonLoader::setOnScreen(bool onScreen)
{
    m_onScreen = onScreen;
    reload();
}

void ComparisonLoader::awaitJobs(const Pairing& pairing, const QStringList& jobs)
{
    if (jobs.isEmpty()) {
        emit releaseChecked(pairing);
        reload();
        return;
    }
    auto* watcher = new QObject(this);
    connect(&m_jobs, &Jobs::ended, watcher, [=, this, left = jobs](const Job& job) mutable {
        if (left.removeOne(job.id) && left.isEmpty()) {
            watcher->deleteLater();
            emit releaseChecked(pairing);
            reload();
        }
    });
}

void ComparisonLoader::reload()
{
    if (!m_onScreen) {
        return;
    }
    const auto take = [this](const Result<ComparisonData>& result) {
        m_notifier.report(result.transform([this](const ComparisonData& read) {
            m_data = read;
            emit loaded();
        }));
    };
    m_thread.readResults(this, [=, this](const Result<SuiteResultsPtr>& results) {
        if (results) {
            m_thread.read([results](Workspace& workspace) { return workspace.comparisonDataWith(*results); }, this,
                          take);
        } else {
            take(fail(results));
        }
    });
}

} // namespace faultline
