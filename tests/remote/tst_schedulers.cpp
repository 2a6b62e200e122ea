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

} // namespace

/// These tests use output in the forms that the schedulers' manuals give. They do not run a real Flux.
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
        QTRY_VERIFY(readFile(folder.filePath("calls")).contains(QRegularExpression("\njobs .* fAb.x fAb.x\n")));
        rig.jobs.cancelAll();
        QTRY_VERIFY_WITH_TIMEOUT(rig.jobs.active().isEmpty(), patienceMs);
        QCOMPARE(must(rig.wait()), Outcome::Cancelled);
        QCOMPARE(rig.finding()->runs.size(), 2);
        QCOMPARE(rig.finding()->matrix.cells[0].reason, "no result");
        QTRY_VERIFY(!anyProcessIn(folder.path()));
    }
};

QTEST_GUILESS_MAIN(SchedulersTest)
#include "tst_schedulers.moc"
