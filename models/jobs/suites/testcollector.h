#pragma once

#include "models/domain/suites/testjudge.h"
#include "models/jobs/remotejob.h"
#include "models/remote/log/joblog.h"

namespace faultline {

/// Turns the runs of a suite's job into the results of its tests.
class TestCollector
{
public:
    using Handler = std::function<void(const Result<QList<TestFindings>>&)>;

    /// `job` must have a suite, and `remote` must outlive this object.
    TestCollector(const Job& job, RemoteJob& remote);

    /// Calls `handler` with the findings of each run, once the result files of a suite's own command have been fetched.
    /// After an error, the job can be collected again.
    void collect(const JobLog::Update& update, const Handler& handler);

private:
    struct Fetching;
    void fetchNext(const std::shared_ptr<Fetching>& fetching);

    RemoteJob& m_remote;
    Result<TestSuite> m_suite;
    QSet<QString> m_runsOnDevice;
};

} // namespace faultline
