#include "models/domain/finding/sidematrix.h"
#include "models/tickets/evidence/lead.h"
#include "models/workspace/edit/draftedits.h"
#include "models/workspace/ticketing.h"
#include "tests/remote/reducing.h"

using namespace faultline;
using namespace faultline::test;

namespace {

QJsonObject localMachine(const QJsonArray& toolchains, const QString& workdir, int parallel = 2)
{
    return {{"name", "here"},
            {"workdir", workdir},
            {"parallel", parallel},
            {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
            {"toolchains", toolchains}};
}

SourceFile demoProgram(const QString& name)
{
    return {name, readFile(SOURCE_DIR "/resources/demo/programs/" + name)};
}

/// gfortran 11 rejects `masked`, and gfortran 12 knows it.
const QList<SourceFile> refusedInSeveralFiles{
    {"lib/sizes.inc", "integer, parameter :: length = 4000\n"},
    {"lib/fields.F90",
     "module fields\ninclude 'sizes.inc'\nreal :: field(length)\ncontains\nsubroutine fill(value, spare)\n"
     "#ifdef _OPENMP\n!$omp masked\n#endif\nfield = value\n!$omp end masked\nend subroutine\nend module\n"},
    {"main.f90", "program p\nuse fields\ncall fill(2.0, 1.0)\nprint '(a)', 'n=1'\nend program\n"}};

} // namespace

class ReducerTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_workdir;

    QJsonObject here(const QJsonArray& toolchains = {gfortranToolchain(12)}, int parallel = 2) const
    {
        return localMachine(toolchains, m_workdir.path(), parallel);
    }

private slots:
    void cleanup()
    {
        QTRY_VERIFY_WITH_TIMEOUT(QDir(m_workdir.path()).isEmpty() && !anyProcessIn(m_workdir.path()), settlingMs);
    }

    void theResultDoesNotDependOnTheWorkers()
    {
        QStringList results;
        for (const int parallel : {1, 5}) {
            Rig rig(here({gfortranToolchain(12)}, parallel));
            rig.create(largeSolver(), crashInLoop);
            const Reduction::Report report = must(reduce(rig));
            QVERIFY2(report.hasSucceeded, qPrintable(report.summary));
            VERIFY_CONTAINS(report.outcome.guards.join(' '), "none vouches that the result is legal");
            results << draftIn(rig);

            // Only the confirming runs are stored, and the original stays.
            const FindingPtr finding = rig.finding();
            QCOMPARE(finding->program.files[0].text, largeSolver()[0].text);
            QCOMPARE(finding->runs.size(), 0);
            QCOMPARE(finding->sideRuns.size(), 3);
            QCOMPARE(sideMatrixOf(SideMatrixKind::Draft, *finding).at(0, 1).cell.state, CellState::FailsLike);
            QVERIFY(must(rig.workspace.openReductions()).isEmpty());
        }
        QCOMPARE(results[0], results[1]);
        QVERIFY2(results[0].count('\n') <= 20, qPrintable(results[0]));
        VERIFY_CONTAINS(results[0], "\n  implicit none\n");
        VERIFY_CONTAINS(results[0], "private(work)");
    }

    void anotherCompilerMustGoOnAcceptingIt()
    {
        Rig rig(here({gfortranToolchain(11), gfortranToolchain(12)}));
        rig.create(refusedInSeveralFiles, {"out:n=1", {"compile:Unclassifiable OpenMP"}}, "-O2 -g");
        const Reduction::Report report = must(reduce(rig, {.hidesNames = true, .keeps = true}));
        QCOMPARE(report.outcome.guards, QStringList{"GCC " + gfortranVersion(12) + " must build it."});
        const FindingPtr finding = rig.finding();
        QCOMPARE(finding->program.files.size(), 1);
        QCOMPARE(finding->program.files[0].text,
                 "subroutine f1()\n  implicit none\n  !$omp masked\n  !$omp end masked\nend subroutine\n");
        QCOMPARE(finding->values.flags, "");
        QCOMPARE(finding->matrix.cells.size(), 2);
        QCOMPARE(finding->matrix.cells[0].state, CellState::FailsLike);
        QCOMPARE(finding->matrix.cells[1].state, CellState::Correct);
        VERIFY_CONTAINS(must(composeTicket(rig.workspace, "it", {Tracker::Gcc}, {rig.machine})).body,
                        "builds it on CPU");

        QCOMPARE(must(must(rig.workspace.replay(EditKind::Undo))).field, Field::Program);
        QCOMPARE(rig.finding()->program.files.size(), 3);
    }

    void aWrongAnswerGetsANewReferenceAndCheck()
    {
        // No compiler here is right, and without its directives the program gives the wrong answer too.
        Rig rig(here());
        rig.create(
            {{"a.f90", program("integer, allocatable :: a(:)\ninteger :: total\na = [1, 2, 3]\ntotal = 1000\n"
                               "!$omp target firstprivate(a)\na(1) = 7\n!$omp end target\ntotal = total + sum(a)\n"
                               "print '(a,i0)', 'total=', total")}},
            {"out:total=1006", {"wrong"}});
        const Reduction::Report report = must(reduce(rig));
        QVERIFY2(report.hasSucceeded, qPrintable(report.summary));
        const QString guards = report.outcome.guards.join('\n');
        VERIFY_CONTAINS(guards,
                        "sanitizers and bounds checks of GCC " + gfortranVersion(12) + ", built with host constructs");
        VERIFY_CONTAINS(guards, "nothing undefined under Valgrind");
        VERIFY_CONTAINS(draftIn(rig), "!$omp target firstprivate(a)\n  a(1) = 7\n");
        QVERIFY(!draftIn(rig).contains("1000"));
        VERIFY_CONTAINS(must(rig.finding()->values.draft).check.expect, "prints:total=");
    }

    void anIntermittentBugIsRetried()
    {
        // The stand-in for a compiler that crashes now and then is a program that does, in every third run.
        Rig rig(here());
        const QString counter = rig.sandbox.write("count", "");
        const QString launcher =
            rig.sandbox.write("launch", "echo >>'" + counter + "'\nif (($(wc -l <'" + counter +
                                            "') % 3 == 0)) && "
                                            "grep -q 'omp parallel' ./*.f90; then kill -SEGV $$; fi\nexec \"$@\"\n");
        rig.machine.targets[0].launcher = "bash '" + launcher + "'";
        rig.create({{"a.f90", program("!$omp parallel\n!$omp end parallel\nprint '(a)', 'n=1'")}}, {"ok", {"crash:"}});
        const Reduction::Report report = must(reduce(rig));
        QVERIFY2(report.hasSucceeded, qPrintable(report.summary));
        VERIFY_CONTAINS(report.outcome.guards.last(), "of 20 runs, so each candidate gets up to");
        QCOMPARE(draftIn(rig), "program p\n  implicit none\n  !$omp parallel\n  !$omp end parallel\nend program\n");
    }

    void cxxIsHandedOverToCVise()
    {
        // Faultline does not take an enumeration apart, and C-Vise does.
        const QJsonObject gxx{{"family", "GCC"},
                              {"version", gfortranVersion(12)},
                              {"cxx", "g++-12"},
                              {"flags", QJsonObject{{"omp", "-fopenmp"}}}};
        QStringList names;
        for (int number = 0; number < 30; ++number) {
            names << QString(60, 'n') + QString::number(number);
        }
        Rig rig(here({gxx}));
        rig.create({{"a.cpp", "enum { " + names.join(", ") +
                                  ", last };\nvoid f(int *a) {\n#pragma omp target update to(a[0:last:2])\n}\n"}},
                   {"ok", {"compile:before .+:.+ token"}});
        const std::unique_ptr<Reduction> reduction = reductionIn(rig);
        reduction->start();
        await([&] {
            const qint64 bytes = QFileInfo(m_workdir.filePath("job-" + reduction->jobId() + "/round/kit/a.cpp")).size();
            return (bytes > 0 && bytes < 400) || reduction->result();
        });
        reduction->stop();
        const Reduction::Report report = must(resultOf(*reduction));
        QVERIFY2(report.hasSucceeded, qPrintable(report.summary));
        QVERIFY2(draftIn(rig).count('\n') < 10, qPrintable(draftIn(rig) + report.outcome.warnings.join(' ')));
    }

    void aStopBeforeCViseHasStartedIsNotLost()
    {
        // The stand-in for C-Vise would go on for longer than this test waits.
        Rig rig(here());
        QFile::setPermissions(rig.sandbox.write("cvise", "#!/bin/sh\nexec sleep 600\n"),
                              QFile::ReadOwner | QFile::ExeOwner);
        rig.machine.setup = "PATH='" + rig.sandbox.path("") + "':$PATH";
        Allocation allocation(rig.jobs.queueFor(rig.machine), [](const Job&, const Allocation::Next& next) { next(); });
        allocation.interruptRound();
        const reduction::HandOver handOver{{.program = {{{"a.f90", program("")}}}, .check = crashInLoop},
                                           rig.machine.cellsFor({{{"a.f90", ""}}}).value(0),
                                           {Stage::CompileFail, 1, "internal compiler error: in expand_oacc_for"}};
        bool hasEnded = false;
        allocation.run(must(planCViseRound(rig.machine, handOver, 600)), [&](const QList<Run>&) {
            allocation.fetch(cviseArchive, [&](const Result<QByteArray>& packed) {
                QVERIFY(packed);
                allocation.release([&] { hasEnded = true; });
            });
        });
        await([&] { return hasEnded; });
    }

    void aProgramWithoutTheBugIsLeftAlone()
    {
        Rig rig(here());
        rig.create({{"a.f90", program("print '(a)', 'n=1'")}});
        VERIFY_CONTAINS(errorOf(reduce(rig)), "does not show the bug (GCC " + gfortranVersion(12) + ", CPU: passes)");
        QVERIFY(!rig.finding()->values.draft);
        QVERIFY(must(rig.workspace.openReductions()).isEmpty());
    }

    void aWrongAnswerWithoutAReferenceIsRefused()
    {
        Rig rig(here());
        rig.create({{"a.f90", program("print '(a)', 'n=2'")}}, {"out:n=1", {"wrong"}});
        VERIFY_CONTAINS(errorOf(reduce(rig)), "Nothing on this machine runs the program correctly");
    }

    void stoppingKeepsTheBestSoFar_data()
    {
        QTest::addColumn<bool>("twice");
        QTest::newRow("once") << false;
        QTest::newRow("twice") << true;
    }

    void stoppingKeepsTheBestSoFar()
    {
        QFETCH(bool, twice);
        Rig rig(here());
        rig.create(largeSolver(), crashInLoop);
        const std::unique_ptr<Reduction> reduction = reductionIn(rig);
        connect(
            reduction.get(), &Reduction::changed, reduction.get(),
            [&] {
                if (!reduction->isStopping() && reduction->samples().last().lines < 500) {
                    reduction->stop();
                    twice ? reduction->stop() : void();
                }
            },
            Qt::QueuedConnection);
        reduction->start();
        const Reduction::Report report = must(resultOf(*reduction));
        VERIFY_CONTAINS(report.summary, twice ? "has not been confirmed"
                                              : "It was stopped, and may shrink further. The result was confirmed");
        QVERIFY(draftIn(rig).count('\n') < 500);
    }

    void aLostConnectionLosesNothingAndAnIdleAllocationEnds()
    {
        const Lab lab;
        Rig rig(withToolchain(lab.machine(), {}));
        rig.create(largeSolver(), crashInLoop);
        std::unique_ptr<Reduction> reduction = reductionIn(rig);
        reduction->allocation().setIdleTime(std::chrono::seconds(4));
        reduction->start();
        await([&] { return reduction->samples().last().lines < 500; });
        QCOMPARE(lab.logins(), 1);
        const QByteArray temporary = qgetenv("TMPDIR");
        qputenv("TMPDIR", rig.sandbox.path("").toUtf8());
        const QString refusal = errorOf(reduce(rig));
        qputenv("TMPDIR", temporary);
        VERIFY_CONTAINS(refusal, "Another Faultline is already reducing it");
        lab.dropConnections();
        VERIFY_CONTAINS(errorOf(resultOf(*reduction)), "can be resumed");
        QVERIFY(!rig.finding()->values.draft);
        await([&] { return !anyProcessIn(lab.workdir()); });

        reduction = reductionIn(rig);
        QVERIFY(reduction->best().program.files[0].text.count('\n') < 500);
        reduction->start();
        VERIFY_CONTAINS(must(resultOf(*reduction)).summary, "from 990 to");
        QVERIFY(draftIn(rig).count('\n') <= 20);
        QCOMPARE(lab.logins(), 2);
        QVERIFY(QDir(lab.workdir()).isEmpty());
    }

    void controlsSayWhatTheBugNeeds()
    {
        Rig rig(here());
        rig.create({demoProgram("acc-private-allocatable.f90")}, crashInLoop);
        must(rig.run());
        for (int time = 0; time < 2; ++time) {
            must(reduce(rig, {.shrinks = false, .findsControls = true}));
        }
        const FindingPtr finding = rig.finding();
        const QString sentence = "It needs `private(work)` with an allocatable array, and does not depend on `-O`.";
        QCOMPARE(must(finding->values.dependence).sentence(), sentence);
        const tickets::Lead lead = must(tickets::Lead::of(*finding, Tracker::Gcc));
        const QList<Control> passing = tickets::passingControls(*finding, lead);
        QCOMPARE(passing.size(), finding->controls.size());
        QCOMPARE(passing.value(0).what, "with a fixed size for work");
    }

    void theControlsOfADraftWaitUntilItIsKept()
    {
        Rig rig(here());
        rig.create({demoProgram("acc-private-allocatable.f90")}, crashInLoop);
        must(reduce(rig, {.findsControls = true}));
        QVERIFY(rig.finding()->controls.isEmpty());
        must(rig.workspace.edit("it", edits::keepDraftAsRevision()));
        const FindingPtr finding = rig.finding();
        QVERIFY(!finding->controls.isEmpty() && finding->controls.size() <= 4);
        QCOMPARE(tickets::passingControls(*finding, must(tickets::Lead::of(*finding, Tracker::Gcc))).size(),
                 finding->controls.size());
    }
};

QTEST_GUILESS_MAIN(ReducerTest)
#include "tst_reducer.moc"
