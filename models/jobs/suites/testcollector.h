#pragma once

#include "models/domain/suites/testjudge.h"
#include "models/jobs/remotejob.h"
#include "models/remote/log/joblog.h"

#include <future>

namespace faultline {

class WorkspaceThread;

/// Turns the runs of a suite's job into the results of its tests.
class TestCollector
{
public:
    using Handler = std::function<void(const Result<QList<TestFindings>>&)>;

    /// `job` must have a suite, and the other two must outlive this object.
    TestCollector(const Job& job, RemoteJob& remote, WorkspaceThread& thread);

    /// Calls `handler` with the findings of each run, once the result files of a suite's own command have been fetched.
    /// After an error, the job can be collected again.
    void collect(const JobLog::Update& update, const Handler& handler);

private:
    struct Fetching;
    void fetchNext(const std::shared_ptr<Fetching>& fetching);

    RemoteJob& m_remote;
    WorkspaceThread& m_thread;
    bool m_hasCommand = false;
    std::shared_future<Result<TestSuite>>
        m_suite; ///< It takes long to read, so the worker does that when it first needs it.
    QSet<QString> m_runsOnDevice;
};

} // namespace faultline
