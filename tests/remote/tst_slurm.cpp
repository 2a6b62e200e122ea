#include "models/jobs/connectiontest.h"
#include "models/jobs/resubmission.h"
#include "tests/remote/reducing.h"
#include "tests/support/cluster.h"

#include <csignal>

using namespace faultline;
using namespace faultline::test;

namespace {

const QList<SourceFile> wrongAnswer{{"p.f90", program("print '(a)', 'n=2'")}};
const Check check{"out:n=1", {"wrong"}};

QString environmentsOf(const Finding& finding)
{
    QStringList envs;
    std::ranges::transform(finding.runs, std::back_inserter(envs), &Run::env);
    return envs.join("");
}

} // namespace

class SlurmTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<Cluster> m_cluster;

    void waitForEmptyQueue() const { QTRY_COMPARE_WITH_TIMEOUT(m_cluster->ask("squeue -h"), "", patienceMs); }

private slots:
    void initTestCase() { m_cluster = std::make_unique<Cluster>(); }

    void cleanup()
    {
        m_cluster->ask("scancel --name=faultline; scontrol update NodeName=n2 State=RESUME 2>/dev/null || true");
        waitForEmptyQueue();
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(m_cluster->lab().workdir()), settlingMs);
    }

    void theGatePutsEnvironmentCOnTheOtherNode()
    {
        Rig rig(m_cluster->machine());
        rig.create(wrongAnswer, check);
        const qsizetype logins = m_cluster->lab().logins();
        QCOMPARE(must(rig.run({RunOptions::Kind::Gate})), Outcome::Finished);
        const FindingPtr finding = rig.finding();
        QCOMPARE(environmentsOf(*finding), "abdc");
        const Run &a = finding->runs.first(), &c = finding->runs.last();
        QCOMPARE((QSet{a.node, c.node}), (QSet<QString>{"n1", "n2"}));
        VERIFY_CONTAINS(m_cluster->ask("scontrol show job " + c.environment.queuedAs), " NodeList=" + c.node);
        VERIFY_CONTAINS(m_cluster->ask("scontrol show job " + a.environment.queuedAs), " NodeList=" + a.node);
        QCOMPARE(finding->matrix.cells[0].gate, Gate::Confirmed);
        QCOMPARE(rig.notices, QStringList());
        QCOMPARE(m_cluster->lab().logins(), logins + 1);
        QVERIFY(QDir(m_cluster->lab().workdir()).isEmpty());
    }

    void withoutAnotherNodeTheGateSaysSo_data()
    {
        QTest::addColumn<QString>("partition");
        QTest::newRow("there is none") << "narrow";
        QTest::newRow("it is down") << "all";
    }

    void withoutAnotherNodeTheGateSaysSo()
    {
        QFETCH(QString, partition);
        m_cluster->ask("scontrol update NodeName=n2 State=DRAIN Reason=test");
        Rig rig(m_cluster->machine({"-p", partition}));
        rig.create(wrongAnswer, check);
        QCOMPARE(must(rig.run({RunOptions::Kind::Gate})), Outcome::Finished);
        VERIFY_CONTAINS(rig.notices.value(0), "no other node than n1");
        QCOMPARE(environmentsOf(*rig.finding()), "abd");
        QCOMPARE(rig.finding()->matrix.cells[0].gate, Gate::ConfirmedPartial);
        waitForEmptyQueue();
    }

    void aDetachedGateIsCarriedOnByWhoeverCollectsIt()
    {
        Rig rig(m_cluster->machine());
        rig.create({{"p.f90", waitingProgram(rig.sandbox.path("go"))}});
        rig.launch(FollowMode::Leave, {RunOptions::Kind::Gate});
        QCOMPARE(must(rig.wait()), Outcome::LeftRunning);
        m_cluster->lab().dropConnections();
        rig.sandbox.write("go", "x");
        waitForEmptyQueue();
        QTRY_VERIFY_WITH_TIMEOUT(!rig.jobs.queueFor(rig.machine).connection().isConnected(), settlingMs);
        QCOMPARE(must(rig.collect()), Outcome::Finished);
        QCOMPARE(environmentsOf(*rig.finding()), "abdc");
    }

    void aQueuedJobSaysSoAndCanBeCancelled()
    {
        Rig rig(m_cluster->machine({"--hold"}));
        rig.create(wrongAnswer, check);
        rig.launch();
        QTRY_VERIFY_WITH_TIMEOUT(rig.jobs.active()[0]->status().contains("is queued (JobHeldUser)"), patienceMs);
        rig.jobs.cancelAll();
        QCOMPARE(must(rig.wait()), Outcome::Cancelled);
        QCOMPARE(m_cluster->ask("squeue -h"), "");
        QVERIFY(rig.finding()->runs.isEmpty());
    }

    void aRunThatIsEndedIsVoid_data()
    {
        QTest::addColumn<bool>("byTheTriager");
        QTest::newRow("by the triager") << true;
        QTest::newRow("by the scheduler") << false;
    }

    void aRunThatIsEndedIsVoid()
    {
        QFETCH(bool, byTheTriager);
        Rig rig(m_cluster->machine());
        rig.create({{"p.f90", waitingProgram("never")}}, {"out:n=1", {"crash:"}});
        rig.launch();
        QTRY_VERIFY_WITH_TIMEOUT(rig.transcript.contains("waiting"), patienceMs);
        if (byTheTriager) {
            rig.jobs.cancelAll();
            must(rig.wait());
        } else {
            m_cluster->ask("scancel --name=faultline");
            VERIFY_CONTAINS(errorOf(rig.wait()), "Slurm cancelled the job");
        }
        QVERIFY(!rig.finding()->runs.value(0).voidText.isEmpty());
        QCOMPARE(rig.finding()->matrix.cells[0].reason, "no result");
    }

    void aBatchIsSpreadOverBothNodesAndAKilledShareIsResubmitted()
    {
        Rig rig(m_cluster->machine());
        // Each program leaves a file, because two jobs' words may be mixed in the transcript.
        const QTemporaryDir started;
        const QString signIn = "call execute_command_line('touch " + started.path() + "/$$')";
        rig.create({{"p.f90", waitingProgram(rig.sandbox.path("go")).replace("flush(6)", signIn)}});
        const FindingPtr finding = rig.finding();
        for (const JobPlan& plan : must(planJobs(rig.machine, {{finding, rig.machine.cellsFor(finding->program)}},
                                                 {.repeats = 6, .jobs = 2}))) {
            rig.jobs.launch(rig.machine, plan, FollowMode::Wait);
        }
        QTRY_COMPARE_WITH_TIMEOUT(QDir(started.path()).entryList(QDir::Files).size(), 2, patienceMs);
        m_cluster->ask("scancel --nodelist=n2");
        VERIFY_CONTAINS(errorOf(rig.wait()), "Slurm cancelled the job");
        rig.sandbox.write("go", "x");
        QCOMPARE(must(rig.wait()), Outcome::Finished);
        const Job cutOff = must(rig.workspace.cutOffJobs()).value(0);
        rig.jobs.launch(rig.machine, must(planResubmission(rig.workspace, rig.machine, cutOff, 1)).first(),
                        FollowMode::Wait);
        QCOMPARE(must(rig.wait()), Outcome::Finished);
        QCOMPARE(std::ranges::count_if(rig.finding()->runs, std::not_fn(&Run::isVoid)), 6);
        QCOMPARE(rig.finding()->runs.first().environment.workers, 1); // Slurm gave one core.
    }

    void aReductionOutlivesItsProcessAndItsJob()
    {
        Rig rig(m_cluster->machine({"-t", "1"}));
        rig.create(largeSolver(), crashInLoop);
        const auto stored = [&] {
            return must(rig.workspace.openReductions()).value(0).reduction.value_or(OpenReduction());
        };
        const QStringList command{
            "reduce", "it", "--machine", rig.machine.name, "--yes", "-w", rig.sandbox.workspace()};
        QProcess process;
        process.start(FAULTLINE_PROGRAM, command);
        await([&] { return stored().best.has_value(); });
        process.kill();
        process.waitForFinished();
        const QString first = m_cluster->ask("squeue -h -o %i").trimmed();
        QVERIFY(first.toInt() > 0);
        QVERIFY(!rig.finding()->values.draft);

        // The next process feeds the same allocation, and is held up until that has reached its time limit.
        const int builds = stored().builds;
        process.start(FAULTLINE_PROGRAM, command);
        await([&] { return stored().builds > builds; });
        QCOMPARE(m_cluster->ask("squeue -h -o %i").trimmed(), first);
        kill(pid_t(process.processId()), SIGSTOP);
        await([&] { return m_cluster->ask("sleep 1; squeue -h").isEmpty(); });
        kill(pid_t(process.processId()), SIGCONT);
        await([&] { return process.state() == QProcess::NotRunning; });
        QVERIFY2(process.exitCode() == 0, process.readAllStandardError());
        VERIFY_CONTAINS(process.readAllStandardOutput(), "Resuming");
        QVERIFY(draftIn(rig).count('\n') <= 20);
        const FindingPtr finding = rig.finding();
        QVERIFY(finding->sideRuns.value(0).environment.queuedAs.toInt() > first.toInt());
        QVERIFY(QDir(m_cluster->lab().workdir()).isEmpty());
    }

    void aRefusalIsGivenInSlurmsWords()
    {
        Rig rig(m_cluster->machine({"-p", "$(touch planted)"}));
        rig.create(wrongAnswer, check);
        VERIFY_CONTAINS(errorOf(rig.run()), "invalid partition specified: $(touch planted)");
        QVERIFY(must(rig.workspace.openJobs()).isEmpty());
    }

    void aLauncherRunsInsideTheAllocation()
    {
        QJsonObject machine = m_cluster->machine();
        machine["targets"] = QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}, {"launcher", "srun -n1"}}};
        Rig rig(machine);
        rig.create({{"p.f90", program("call system('echo step=$SLURM_STEP_ID')")}}, {"outre:step=\\d", {"wrong"}});
        QCOMPARE(must(rig.run()), Outcome::Finished);
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::Correct);
    }

    void theConnectionTestAsksTheScheduler()
    {
        for (const QString partition : {"all", "absent"}) {
            Rig rig(m_cluster->machine({"-p", partition}));
            ConnectionTest test(rig.jobs.queueFor(rig.machine));
            test.start();
            QTRY_VERIFY_WITH_TIMEOUT(test.isDone(), patienceMs);
            QCOMPARE(test.hasPassed(), partition == "all");
            VERIFY_CONTAINS(test.steps()[2].detail, partition);
        }
    }
};

int main(int argc, char** argv)
{
    Cluster::isolate(argv);
    const QCoreApplication application(argc, argv);
    SlurmTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_slurm.moc"
