#include "models/jobs/suites/testcollector.h"

#include "models/formats/limits.h"
#include "models/formats/suiteresults/suitefile.h"
#include "models/formats/tarball.h"
#include "models/remote/script/suitejobs.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

/// The tries at one run. For a suite's own command, each has an archive of its result files, which may be empty.
struct RunTries {
    QList<Run> tries;
    bool isOnDevice = false;
    QByteArrayList archives;
};

namespace {

Result<CommandResults> resultsIn(const QByteArray& archive, const QString& pattern)
{
    const Result<QList<SourceFile>> files = archive.isEmpty() ? QList<SourceFile>() : filesInTarball(archive);
    if (!files || files->isEmpty()) {
        return files ? fail(u"it left no file %1."_s.arg(pattern)) : fail(files);
    }
    CommandResults results;
    for (const SourceFile& file : *files) {
        const QByteArray bytes = file.bytes();
        const Result<ParsedSuiteFile> read =
            suites::isSuiteFile(bytes) ? suites::read(file.name, bytes, results.warnings)
                                       : fail(u"%1 is in none of the formats that Faultline reads."_s.arg(file.name));
        if (!read) {
            return fail(read);
        }
        results.attempts << read->results;
        results.isPartial |= read->file.isPartial;
    }
    return results;
}

QList<TestFindings> judgeAll(const TestSuite& suite, const QList<RunTries>& runs)
{
    QList<TestFindings> found;
    for (const RunTries& run : runs) {
        if (suite.layout == SuiteLayout::Command) {
            QList<Result<CommandResults>> results;
            for (const QByteArray& archive : run.archives) {
                results << resultsIn(archive, suite.source.resultFile);
            }
            found << judgeCommand(suite, run.tries, results);
        } else if (const SuiteTest* test = suite.testNamed(run.tries.last().finding)) {
            found << judgeTest(suite, *test, run.isOnDevice, run.tries);
        }
    }
    return found;
}

} // namespace

/// The runs whose result files are being fetched, one after another.
struct TestCollector::Fetching {
    QList<RunTries> runs;
    Handler handler;
};

TestCollector::TestCollector(const Job& job, RemoteJob& remote, WorkspaceThread& thread)
    : m_remote(remote), m_thread(thread)
{
    const SuiteLaunch launch = job.suite.value_or(SuiteLaunch());
    m_hasCommand = !launch.source.command.isEmpty();
    m_suite = std::async(std::launch::deferred, [launch] { return TestSuite::of(launch.source, launch.files); });
    for (const PlannedRun& planned : job.runs) {
        if (planned.device) {
            m_runsOnDevice << planned.run.id;
        }
    }
}

void TestCollector::collect(const JobLog::Update& update, const Handler& handler)
{
    const auto fetching = std::make_shared<Fetching>(Fetching{.handler = handler});
    for (const Run& run : update.runs) {
        fetching->runs << RunTries{update.earlierTries[run.id] + QList{run}, m_runsOnDevice.contains(run.id)};
    }
    fetchNext(fetching);
}

void TestCollector::fetchNext(const std::shared_ptr<Fetching>& fetching)
{
    for (qsizetype index = 0; m_hasCommand && index < fetching->runs.size(); ++index) {
        RunTries& run = fetching->runs[index];
        for (qsizetype next = run.archives.size(); next < run.tries.size(); ++next) {
            if (run.tries[next].isVoid() || !run.tries[next].observation.wasBuilt()) {
                run.archives.emplace_back();
                continue;
            }
            m_remote.fetch({resultFileOf(run.tries[next], next), limits::dataBytes},
                           [this, fetching, index](const Result<QByteArray>& bytes) {
                               if (bytes) {
                                   fetching->runs[index].archives << *bytes;
                                   fetchNext(fetching);
                               } else {
                                   fetching->handler(fail(bytes));
                               }
                           });
            return;
        }
    }
    m_thread.work(
        [suite = m_suite, runs = fetching->runs] {
            return suite.get().transform([&](const TestSuite& read) { return judgeAll(read, runs); });
        },
        &m_remote, fetching->handler);
}

} // namespace faultline
