#include "models/jobs/discoverer.h"
#include "models/jobs/resubmission.h"
#include "tests/remote/rig.h"

using namespace faultline;
using namespace faultline::test;

namespace {

QString describe(const QList<QueueState>& states)
{
    QStringList texts;
    for (const QueueState& state : states) {
        texts << (QStringList{"unknown", "waiting", "running", "ended"}[int(state.kind)] + ' ' + state.why).trimmed();
    }
    return texts.join("; ");
}

/// Returns the entry for this computer, with tests/fixtures/flux on its PATH.
QJsonObject fluxMachine(const QTemporaryDir& folder)
{
    QFile::copy(fixturePath("flux"), folder.filePath("flux"));
    return {{"name", "flux"},
            {"scheduler", "flux"},
            {"scheduler_options", QJsonArray{"-t", "5m"}},
            {"poll_seconds", 0.05},
            {"setup", "PATH=" + folder.path() + ":$PATH"},
            {"workdir", folder.filePath("jobs")},
            {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
            {"toolchains", QJsonArray{gfortranToolchain(12)}}};
}

/// Returns the entry for this computer, with tests/fixtures/pbs on its PATH under the names of PBS's commands.
QJsonObject pbsMachine(const QTemporaryDir& folder, const QStringList& moreOptions = {})
{
    for (const char* command : {"qsub", "qstat", "qdel"}) {
        QFile::copy(fixturePath("pbs"), folder.filePath(command));
    }
    QJsonObject entry = fluxMachine(folder);
    entry["scheduler"] = "pbs";
    entry["scheduler_options"] =
        QJsonArray::fromStringList(QStringList{"-q", "debug", "-l", "filesystems=home"} + moreOptions);
    return entry;
}

} // namespace

/// These tests use output in the forms that the schedulers' manuals give. They do not run a real Flux or PBS.
class SchedulersTest : public QObject
{
    Q_OBJECT

private slots:
    void ids_data()
    {
        QTest::addColumn<SchedulerKind>("kind");
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("id");
        QTest::newRow("parsable") << SchedulerKind::Slurm << "4711\n" << "4711";
        QTest::newRow("a cluster") << SchedulerKind::Slurm << "4711;east-2\n" << "4711;east-2";
        QTest::newRow("a wrapper") << SchedulerKind::Slurm << "Welcome to Site3\n--> 12 checks OK\n4711\nbye" << "4711";
        QTest::newRow("in words") << SchedulerKind::Slurm << "Submitted batch job 12 on cluster x" << "12;x";
        QTest::newRow("none") << SchedulerKind::Slurm << "Site3 is down\n" << "";
        QTest::newRow("F58") << SchedulerKind::Flux << "ƒ2Dh8xWq1\n" << "f2Dh8xWq1";
        QTest::newRow("ASCII") << SchedulerKind::Flux << "flux-batch: WARNING: x\nf2Dh8xWq1\n" << "f2Dh8xWq1";
        QTest::newRow("no id") << SchedulerKind::Flux << "flux-batch: ERROR: x\n" << "";
        QTest::newRow("PBS") << SchedulerKind::Pbs << "Your project has 12 hours left\n1473351.desched1\n"
                             << "1473351.desched1";
        QTest::newRow("PBS refuses") << SchedulerKind::Pbs << "qsub: Unknown queue\n" << "";
    }

    void ids()
    {
        QFETCH(SchedulerKind, kind);
        QFETCH(QString, output);
        QTEST(schedulerFor({.scheduler = kind})->idIn(output), "id");
    }

    void states_data()
    {
        QTest::addColumn<SchedulerKind>("kind");
        QTest::addColumn<QString>("ids");
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("states");
        const auto slurm = SchedulerKind::Slurm;
        const auto flux = SchedulerKind::Flux;
        QTest::newRow("squeue") << slurm << "1 2 3"
                                << "cluster=\n1|PENDING|Priority\n2|COMPLETING|None\n3|TIMEOUT|TimeLimit\n"
                                << "waiting Priority; running; ended Slurm ended the job at its time limit";
        QTest::newRow("sacct") << slurm << "1 2 3" << "cluster=\n\n1|CANCELLED by 1000\n2|OUT_OF_MEMORY+\n"
                               << "ended Slurm cancelled the job; ended Slurm ended the job at its memory limit; ended";
        QTest::newRow("under load") << slurm << "1" << "slurm_load_jobs error: Socket timed out\n"
                                    << "unknown slurm_load_jobs error: Socket timed out";
        QTest::newRow("two clusters") << slurm << "1;a 1;b" << "cluster=a\n1|RUNNING|None\nb is down\n"
                                      << "running; unknown b is down";
        QTest::newRow("active") << flux << "fA fB fC fD" << "fD CLEANUP\nfA DEPEND\nfB SCHED\nfC RUN\n"
                                << "waiting a dependency; waiting; running; running";
        QTest::newRow("inactive") << flux << "fA fB fC" << "fA COMPLETED\nfB CANCELED\nfC TIMEOUT\n"
                                  << "ended; ended Flux cancelled the job; ended Flux ended the job at its time limit";
        QTest::newRow("purged") << flux << "fA fB" << "JobID ƒA unknown\nfB RUN\n" << "ended; running";
        QTest::newRow("rejected") << flux << "fA" << "fA FAILED alloc unsatisfiable request\n"
                                  << "ended Flux rejected the job: unsatisfiable request";
        const auto pbs = SchedulerKind::Pbs;
        QTest::newRow("qstat")
            << pbs << "1.s 2.s 3.s 4.s"
            << R"({"Jobs":{"1.s.org":{"job_state":"Q","comment":"Not Running: no nodes"},"2.s":{"job_state":"E"},
                   "3.s":{"job_state":"F","Exit_status":-29},"4.s":{"job_state":"F","Exit_status":-27}}})"
            << "waiting Not Running: no nodes; running; ended PBS ended the job at its time limit; ended PBS ended the job at its memory limit";
        QTest::newRow("no history") << pbs << "1.s 2.s"
                                    << "{}\nqstat: Unknown Job Id 1.s\nqstat: 2.s Job has finished, use -x or -H\n"
                                    << "ended; ended";
        QTest::newRow("moved") << pbs << "1.s" << R"({"Jobs":{"1.s":{"job_state":"M"}}})"
                               << "unknown PBS has moved the job to another server";
        QTest::newRow("no server") << pbs << "1.s" << "qstat: cannot connect to server s\n"
                                   << "unknown qstat: cannot connect to server s";
        QTest::newRow("no broker") << flux << "fA" << "flux-jobs: ERROR: Unable to connect\n"
                                   << "unknown flux-jobs: ERROR: Unable to connect";
    }

    void states()
    {
        QFETCH(SchedulerKind, kind);
        QFETCH(QString, ids);
        QFETCH(QString, output);
        QTEST(describe(schedulerFor({.scheduler = kind})->statesIn(output, ids.split(' '))), "states");
    }

    void aGateThatGetsTheSameNodeAgainDoesNotClaimAnother()
    {
        const QTemporaryDir folder;
        Rig rig(fluxMachine(folder));
        rig.create({{"p.f90", program("print '(a)', 'n=2'")}}, {"out:n=1", {"wrong"}});
        QCOMPARE(must(rig.run({RunOptions::Kind::Gate})), Outcome::Finished);
        const QString options = "batch --job-name=faultline -t 5m --nodes=1 --output=scheduler.out ";
        QCOMPARE(readFile(folder.filePath("calls")).split('\n').filter("batch"),
                 (QStringList{options + "start.sh",
                              options + "--requires=-host:" + QSysInfo::machineHostName() + " start.sh other-node"}));
        const FindingPtr finding = rig.finding();
        QCOMPARE(finding->runs[0].environment.queuedAs, "fAb1x");
        QCOMPARE(finding->runs[3].env + finding->runs[3].voidText, "d");
        VERIFY_CONTAINS(rig.notices.join(' '), "gave no other node");
        QCOMPARE(finding->matrix.cells[0].gate, Gate::ConfirmedPartial);
    }

    void timeLimitsAreReadFromTheOptions()
    {
        const auto limit = [](SchedulerKind kind, const QString& options) {
            return schedulerFor({.scheduler = kind, .schedulerOptions = options.split(' ')})
                ->timeLimit()
                .value_or(std::chrono::seconds(0))
                .count();
        };
        QCOMPARE(limit(SchedulerKind::Slurm, "-p x -t 30"), 1800);
        QCOMPARE(limit(SchedulerKind::Slurm, "--time=1:30"), 90);
        QCOMPARE(limit(SchedulerKind::Slurm, "-t1-2"), 93600);
        QCOMPARE(limit(SchedulerKind::Slurm, "-t UNLIMITED"), 0);
        QCOMPARE(limit(SchedulerKind::Flux, "-t 1.5h"), 5400);
        QCOMPARE(limit(SchedulerKind::Pbs, "-l select=1,walltime=01:00:10"), 3610);
    }

    void fluxSaysWhyItRejectedAJob()
    {
        const QTemporaryDir folder;
        Rig rig(fluxMachine(folder));
        rig.machine.schedulerOptions << "--gpus-per-slot=99";
        rig.create({{"p.f90", program("")}});
        VERIFY_CONTAINS(errorOf(rig.run()), "Flux rejected the job: unsatisfiable request");
    }

    void pbsRunsAGateWhoseSecondJobWaitsForTheFirstToLeave()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("one-job"), "");
        Rig rig(pbsMachine(folder));
        rig.create({{"p.f90", program("print '(a)', 'n=2'")}}, {"out:n=1", {"wrong"}});
        QCOMPARE(must(rig.run({RunOptions::Kind::Gate})), Outcome::Finished);
        const QStringList calls = readFile(folder.filePath("calls")).split('\n');
        const QString options = "qsub -N faultline -r n -j oe -k doe -o scheduler.out -q debug -l filesystems=home ";
        QCOMPARE(calls.filter("qsub"), (QStringList{options + "pbs-1.sh", options + "pbs-2.sh"}));
        QVERIFY(!calls.contains("refused"));
        QCOMPARE(rig.finding()->runs[0].environment.queuedAs, "1.server");
        QCOMPARE(rig.finding()->matrix.cells[0].gate, Gate::ConfirmedPartial);
    }

    void pbsRefusesInItsOwnWordsAndCancels()
    {
        const QTemporaryDir folder;
        Rig rig(pbsMachine(folder));
        rig.create({{"p.f90", waitingProgram("never")}});
        rig.launch();
        QTRY_VERIFY_WITH_TIMEOUT(rig.transcript.contains("waiting"), patienceMs);
        rig.jobs.cancelAll();
        QCOMPARE(must(rig.wait()), Outcome::Cancelled);
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(folder.path()), settlingMs);
        rig.machine.schedulerOptions.clear();
        VERIFY_CONTAINS(errorOf(rig.run()), "filesystems is required");
    }

    void jobsTakeTurnsInAQueueThatAllowsOnlyOne()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("one-job"), "");
        Rig rig(pbsMachine(folder));
        rig.create({{"p.f90", program("print '(a)', 'n=1'")}});
        const FindingPtr finding = rig.finding();
        const QList<JobPlan> plans =
            must(planJobs(rig.machine, {{finding, rig.machine.cellsFor(finding->program)}}, {.repeats = 6, .jobs = 3}));
        QCOMPARE(plans.size(), 3);
        for (const JobPlan& plan : plans) {
            rig.jobs.launch(rig.machine, plan, FollowMode::Wait);
        }
        QTRY_VERIFY_WITH_TIMEOUT(rig.jobs.active().isEmpty(), patienceMs);
        QCOMPARE(std::ranges::count_if(rig.finding()->runs, std::not_fn(&Run::isVoid)), 6);
        QVERIFY(readFile(folder.filePath("calls")).contains("refused"));
    }

    void whatATimeLimitCutsOffIsResubmitted()
    {
        const QTemporaryDir folder;
        Rig rig(pbsMachine(folder, {"-l", "walltime=00:00:08"}));
        // The first run passes, and the second waits.
        const QString first = folder.filePath("first");
        rig.create({{"p.f90", program("call system('mkdir " + first + " || until test -e " + first +
                                      "/go; do sleep 0.1; done')\nprint '(a)', 'n=1'")
                                  .replace(" || ", " || &\n&")}});
        VERIFY_CONTAINS(errorOf(rig.run({.repeats = 3})), "PBS ended the job at its time limit");
        const Job cutOff = must(rig.workspace.cutOffJobs()).value(0);
        QCOMPARE(cutOff.runs.size(), 2);
        QVERIFY(must(rig.workspace.openJobs()).isEmpty());

        writeFile(first + "/go", "");
        rig.machine.schedulerOptions.last() = "walltime=00:00:59";
        // One share is left held by a full queue, and whoever collects it settles the record.
        writeFile(folder.filePath("one-job"), "");
        for (const JobPlan& plan : must(planResubmission(rig.workspace, rig.machine, cutOff, 2))) {
            rig.jobs.launch(rig.machine, plan, FollowMode::Leave);
            must(rig.wait());
        }
        QVERIFY(must(rig.workspace.cutOffJobs()).isEmpty());
        VERIFY_CONTAINS(
            errorOf(rig.workspace.addJob(must(planResubmission(rig.workspace, rig.machine, cutOff, 1))[0].job)),
            "have been resubmitted");
        while (!must(rig.workspace.openJobs()).isEmpty()) {
            QCOMPARE(must(rig.collect()), Outcome::Finished);
        }
        QCOMPARE(std::ranges::count_if(rig.finding()->runs, std::not_fn(&Run::isVoid)), 3);
        QVERIFY(must(rig.workspace.cutOffJobs()).isEmpty());
    }

    void aBatchIsCutToFitTheTimeLimit()
    {
        const QTemporaryDir folder;
        Rig rig(pbsMachine(folder, {"-l", "select=1:ncpus=1,walltime=00:02:00"}));
        rig.create({{"p.f90", program("")}});
        const FindingPtr finding = rig.finding();
        const QList<RerunRequest> requests{{finding, rig.machine.cellsFor(finding->program)}};
        VERIFY_CONTAINS(must(planJob(rig.machine, requests, {.repeats = 500})).warnings.join(' '),
                        "more than its time limit of 2 min");
        qsizetype runs = 0;
        for (const JobPlan& plan : must(planJobs(rig.machine, requests, {.repeats = 500, .jobs = 0}))) {
            QCOMPARE_LT(plan.expectedTime.count(), 120);
            runs += plan.job.runs.size();
        }
        QCOMPARE(runs, 500);
    }

    void pbsIsDiscoveredWithItsOpenQueues()
    {
        const QTemporaryDir folder;
        Rig rig(pbsMachine(folder));
        Discoverer discoverer([&](const Machine& machine) -> Queue& { return rig.jobs.queueFor(machine); });
        discoverer.survey({.name = "new", .setup = rig.machine.setup}, {});
        QTRY_VERIFY_WITH_TIMEOUT(!discoverer.isBusy(), patienceMs);
        const Discovery& found = *discoverer.discovery();
        QCOMPARE(found.survey().offer.queues.size(), 2);
        QCOMPARE(found.machine().scheduler, SchedulerKind::Pbs);
        QCOMPARE(found.machine().schedulerOptions.join(' '), "-q debug -l select=1 -l walltime=00:20:00");
        discoverer.chooseAccount("abc");
        QCOMPARE(found.machine().schedulerOptions.join(' '), "-A abc -q debug -l select=1 -l walltime=00:20:00");
        discoverer.chooseAccount({});
        QCOMPARE(found.machine().schedulerOptions.first(), "-q");
        discoverer.chooseQueue("prod", {});
        QCOMPARE(found.machine().schedulerOptions.join(' '), "-q prod -l select=1 -l walltime=00:30:00");

        discoverer.survey(rig.machine, {});
        QTRY_VERIFY_WITH_TIMEOUT(!discoverer.isBusy(), patienceMs);
        discoverer.chooseQueue("prod", {});
        QCOMPARE(discoverer.discovery()->machine().schedulerOptions.join(' '), "-q prod -l filesystems=home");
    }

    void aJobWithoutAnIdStaysToBeCollected()
    {
        const QTemporaryDir folder;
        Rig rig(fluxMachine(folder));
        rig.machine.setup = "flux() { echo 'Thank you'; }";
        rig.create({{"p.f90", program("")}});
        VERIFY_CONTAINS(errorOf(rig.run()), "collect it later. Thank you");
        QCOMPARE(must(rig.workspace.openJobs()).size(), 1);
    }

    void oneQuestionServesAllJobsOfAMachine()
    {
        const QTemporaryDir folder;
        Rig rig(fluxMachine(folder));
        rig.create({{"p.f90", waitingProgram("never")}});
        rig.launch();
        rig.launch();
        QTRY_COMPARE_WITH_TIMEOUT(rig.transcript.count("waiting"), 2, patienceMs);
        QTRY_VERIFY_WITH_TIMEOUT(
            readFile(folder.filePath("calls")).contains(QRegularExpression("\njobs .* fAb.x fAb.x\n")), settlingMs);
        rig.jobs.cancelAll();
        QTRY_VERIFY_WITH_TIMEOUT(rig.jobs.active().isEmpty(), patienceMs);
        QCOMPARE(must(rig.wait()), Outcome::Cancelled);
        QCOMPARE(rig.finding()->runs.size(), 2);
        QCOMPARE(rig.finding()->matrix.cells[0].reason, "no result");
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(folder.path()), settlingMs);
    }
};

QTEST_GUILESS_MAIN(SchedulersTest)
#include "tst_schedulers.moc"
