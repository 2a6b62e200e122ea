#include "models/jobs/suites/testcollector.h"

#include "models/formats/limits.h"
#include "models/formats/suiteresults/suitefile.h"
#include "models/remote/script/suitejobs.h"

namespace faultline {
namespace {

Result<QList<TestAttempt>> resultsIn(const QString& name, const QByteArray& bytes)
{
    if (bytes.isEmpty()) {
        return fail(u"it left no file %1."_s.arg(name));
    }
    if (!suites::isSuiteFile(bytes)) {
        return fail(u"%1 is in none of the formats that Faultline reads."_s.arg(name));
    }
    QStringList warnings;
    return suites::read(name, bytes, warnings).transform([](const ParsedSuiteFile& file) { return file.results; });
}

} // namespace

/// The runs of a suite's own command whose result files are being fetched, one file after another.
struct TestCollector::Fetching {
    QList<QList<Run>> triesOfRuns;
    Handler handler;
    QList<TestFindings> found;
    QList<Result<QList<TestAttempt>>> files; ///< These belong to the run that follows those in `found`.
};

TestCollector::TestCollector(const Job& job, RemoteJob& remote)
    : m_remote(remote),
      m_suite(TestSuite::of(job.suite.value_or(SuiteLaunch()).source, job.suite.value_or(SuiteLaunch()).files))
{
    for (const PlannedRun& planned : job.runs) {
        if (planned.device) {
            m_runsOnDevice << planned.run.id;
        }
    }
}

void TestCollector::collect(const JobLog::Update& update, const Handler& handler)
{
    if (!m_suite) {
        handler(fail(m_suite));
        return;
    }
    const auto fetching = std::make_shared<Fetching>(Fetching{.handler = handler});
    for (const Run& run : update.runs) {
        const QList<Run> tries = update.earlierTries[run.id] + QList{run};
        if (m_suite->layout == SuiteLayout::Command) {
            fetching->triesOfRuns << tries;
        } else if (const SuiteTest* test = m_suite->testNamed(run.finding)) {
            fetching->found << judgeTest(*m_suite, *test, m_runsOnDevice.contains(run.id), tries);
        }
    }
    fetchNext(fetching);
}

void TestCollector::fetchNext(const std::shared_ptr<Fetching>& fetching)
{
    while (fetching->found.size() < fetching->triesOfRuns.size()) {
        const QList<Run>& tries = fetching->triesOfRuns.at(fetching->found.size());
        const qsizetype next = fetching->files.size();
        if (next == tries.size()) {
            fetching->found << judgeCommand(*m_suite, tries, std::exchange(fetching->files, {}));
        } else if (tries[next].isVoid() || !tries[next].observation.wasBuilt()) {
            fetching->files << fail(u"the toolchain cannot build an empty program."_s);
        } else {
            m_remote.fetch({resultFileOf(tries[next], next), limits::dataBytes},
                           [this, fetching](const Result<QByteArray>& bytes) {
                               if (!bytes) {
                                   fetching->handler(fail(bytes));
                                   return;
                               }
                               fetching->files << resultsIn(m_suite->source.resultFile, *bytes);
                               fetchNext(fetching);
                           });
            return;
        }
    }
    fetching->handler(fetching->found);
}

} // namespace faultline
