#include "models/domain/base/gpumodel.h"
#include "models/domain/check/checkwords.h"
#include "models/domain/check/excerpt.h"
#include "models/domain/compare/comparison.h"
#include "models/domain/compare/releases.h"
#include "models/domain/finding/checkwarnings.h"
#include "models/domain/finding/derive.h"
#include "models/domain/finding/followup.h"
#include "models/domain/program/revision.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;

namespace {

const QString pass = "RUN_OK rc=0\nPASS\n";
const QString failure = "RUN_OK rc=0\nFAIL\n";
const QString older = "GCC 11, CPU";
const QString newer = "GCC 12, CPU";

/// A finding with one machine, to which a test adds runs as a job would make them.
struct Scene {
    Finding finding;

    explicit Scene(const Check& check = {"out:PASS", {"out:FAIL"}})
    {
        finding.imported = {.id = "it", .values = {.check = check}, .files = {{"p.f90", "!$omp barrier\nend\n"}}};
        Machine machine{.name = "m", .targets = {{.name = "CPU"}, {.name = "MI300A unified", .device = true}}};
        for (const char* version : {"11", "12", "13"}) {
            machine.installs << Install{.toolchain = {"GCC", version},
                                        .compilers = {{Language::Fortran, QString("gfortran-") + version}},
                                        .flags = {{Model::OpenMp, "-fopenmp"}}};
        }
        finding.machines = {machine};
    }

    Machine& machine() { return finding.machines.first(); }

    const Finding& derived()
    {
        finding.sourceRevision = finding.imported.program().revision();
        finding = withDetails(derive(finding, {.machines = finding.machines}));
        return finding;
    }

    Run& run(const QString& cellKey, const QString& observation)
    {
        const Variant variant = derived().variant();
        Run made = runOf(cellKey, observation);
        made.revision = finding.revision;
        made.flags = variant.flags;
        made.machine = "m";
        made.sourceHash = sourceHashOf(variant.program.files);
        made.conditions = conditionsOf(variant, made.cellKey.toolchain, made.env);
        made.setup = machine().setupFor(made.cellKey, variant.program);
        const MachineSetup setup = must(made.setup);
        made.commands = setup.compilers.join(' ') + ' ' + setup.toolchainFlags + " p.f90 -o repro";
        return finding.runs.emplace_back(made);
    }

    void runAway(const QString& cellKey, VoidCause cause) { run(cellKey, "RUN_FAIL rc=137\n").voidCause = cause; }

    void row(const QString& cellKey, const QString& observation)
    {
        Run& made = run(cellKey, observation);
        made.file = "rows.jsonl";
        made.fromCheckout = true;
    }

    QString state(const QString& cellKey) { return stateOf(derived().matrix, cellKey); }
    QString status() { return derived().status.label(); }

    QString cautions(const QString& cellKey)
    {
        QStringList keys;
        for (const Caution caution : derived().matrix.find(cellKeyOf(cellKey))->cautions) {
            keys << keyOf(caution);
        }
        keys.removeAll("one-environment");
        return keys.join(' ');
    }

    FollowUp followUp() { return followUpOf({"PR1", Vendor::Gcc, {}, Filing::State::Filed}, derived()); }
};

} // namespace

/// Tests the evidence rule of docs/rules.md, one clause at a time.
class EvidenceRulesTest : public QObject
{
    Q_OBJECT

private slots:
    void aChangedRecipeStopsOlderRunsAndSaysWhy()
    {
        const auto extras = [](Scene& scene) -> Extras& { return scene.finding.imported.checkout.emplace().extras; };
        const QList<std::pair<QString, std::function<void(Scene&)>>> changes{
            {"an older program", [](Scene& scene) { scene.finding.imported.model = Model::Both; }},
            {"other flags", [](Scene& scene) { scene.finding.imported.values.flags = "-O2"; }},
            {"other flags for this toolchain", [&](Scene& scene) { extras(scene).flags = {{"gcc", "-O2"}}; }},
            {"other variables", [&](Scene& scene) { extras(scene).variables = {"A=1"}; }},
            {"another build folder", [&](Scene& scene) { extras(scene).buildFolders = {{"a", "/a"}}; }},
            {"other limits", [](Scene& scene) { scene.finding.imported.values.check.runSeconds = 1; }},
            {"other limits", [](Scene& scene) { scene.finding.imported.values.check.memoryMib = 1; }},
            {"the toolchain's flags have changed",
             [](Scene& scene) { scene.machine().installs[1].flags[Model::OpenMp] += " -O2"; }},
            {"the target's flags have changed", [](Scene& scene) { scene.machine().targets[0].flags["GCC"] = "-O2"; }},
            {"the target's variables have changed", [](Scene& scene) { scene.machine().targets[0].unset = {"A"}; }},
            {"the launcher has changed", [](Scene& scene) { scene.machine().targets[0].launcher = "srun"; }},
            {"the set-up commands have changed", [](Scene& scene) { scene.machine().setup = "module load rocm"; }},
            {"its target was not marked as a device", [](Scene& scene) { scene.machine().targets[0].device = true; }},
        };
        for (const auto& [why, change] : changes) {
            Scene scene;
            scene.run(newer, pass);
            QCOMPARE(scene.state(newer), "correct");
            change(scene);
            QCOMPARE(scene.state(newer), "unknown: not run");
            QVERIFY(scene.finding.matrix.cells[0].hasStaleRuns);
            QCOMPARE(scene.finding.recipe.whyStale(scene.finding.runs[0]), why);
        }
    }

    void aChangeElsewhereLeavesRunsAlone()
    {
        Scene scene;
        scene.run(newer, pass);
        scene.machine().installs[0].flags[Model::OpenMp] += " -O2";
        scene.machine().installs[1].compilers[Language::C] = "gcc";
        scene.machine().targets[0].flags["LLVM"] = "-O2";
        scene.machine().workdir = "elsewhere";
        scene.finding.imported.files[0].text += "! a comment\n";
        QCOMPARE(scene.state(newer), "correct");
    }

    void underFlagsThatChangeTheFormEveryByteCounts()
    {
        Scene scene;
        scene.finding.imported.values.flags = "-ffixed-form";
        scene.run(newer, pass);
        scene.finding.imported.files[0].text.prepend("  ");
        QCOMPARE(scene.state(newer), "unknown: not run");
    }

    void withoutTheMachineItsLatestRunGivesItsSetUp()
    {
        Scene scene;
        scene.run(newer, pass);
        scene.machine().targets[0].device = true;
        scene.run(newer, pass).voidCause = VoidCause::Device;
        scene.finding.machines.clear();
        QCOMPARE(scene.state(newer), "unknown: no result");
    }

    void aNamesakesFailureIsNotSilenced()
    {
        Scene scene;
        scene.run(newer, failure).node = "theirs";
        scene.machine().setup = "module load gcc";
        scene.run(newer, pass).node = "mine";
        QCOMPARE(scene.cautions(newer), "fails-elsewhere");
        scene.run(newer, pass).node = "theirs";
        QCOMPARE(scene.cautions(newer), "");
    }

    void aMistakenSetUpDoesNotHideAFailure()
    {
        Scene scene;
        scene.run(older, failure);
        scene.run(newer, pass);
        scene.run("GCC 13, CPU", failure);
        scene.machine().installs[2].flags[Model::OpenMp] = "-fopenmpp";
        scene.run("GCC 13, CPU", pass).voidCause = VoidCause::Flags;
        QCOMPARE(scene.status(), "Fixed in 12, with a warning");
        scene.finding.machines.clear();
        QCOMPARE(scene.status(), "Open");
    }

    void aRowTurnsStaleOnlyIfANewLimitCouldChangeIt()
    {
        Scene scene;
        scene.row(older, "RUN_TIMEOUT rc=124\n");
        scene.row(newer, pass);
        scene.finding.runs.last().runMs = 9000;
        const auto statesAt = [&](int seconds) {
            Decision decision{Field::Check, scene.finding.imported.values};
            decision.value.check.runSeconds = seconds;
            scene.finding.decisions = {decision};
            return scene.state(older) + ", " + scene.state(newer);
        };
        QCOMPARE(statesAt(10), "fails-differently, correct");
        QCOMPARE(statesAt(5), "fails-differently, unknown: not run");
        QCOMPARE(statesAt(500), "unknown: not run, correct");
    }

    void flagsAreComparedByTheirEffect_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<bool>("differ");
        QTest::newRow("a value") << "-h fp0" << "-h fp3" << true;
        QTest::newRow("the last wins") << "-UBUG -DBUG" << "-DBUG -UBUG" << true;
        QTest::newRow("order") << "-O2 -g" << "-g -O0 -O2" << false;
        QTest::newRow("paths") << "-L/opt/11 -I /opt/11" << "-L/opt/12" << false;
    }

    void flagsAreComparedByTheirEffect()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        Scene scene;
        scene.machine().installs[0].flags[Model::OpenMp] = before;
        scene.machine().installs[1].flags[Model::OpenMp] = after;
        scene.run(older, failure);
        scene.run(newer, pass);
        QTEST(scene.cautions(newer) == "other-flags", "differ");
    }

    void aFormat1RunIsJudgedByItsCommands()
    {
        const auto flags = [](const char* text) {
            return [text](Machine& machine) { machine.installs[1].flags[Model::OpenMp] = text; };
        };
        const QList<std::function<void(Machine&)>> changes{
            flags("-fopenmp -O2 -O0 -g"),
            flags("-fopenmp -O0 -O2"),
            flags("-fopenmp -O2"),
            [](Machine& machine) { machine.setup = "export N=4"; },
            [](Machine& machine) { machine.installs[1].compilers[Language::Fortran] = "flang"; },
            [](Machine& machine) { machine.targets[0].launcher = "mpirun"; },
            [](Machine& machine) { machine.targets[0].env["P"] = "~/y"; }};
        for (const auto& change : changes) {
            Scene scene;
            flags("-fopenmp -O2 -O0")(scene.machine());
            scene.machine().setup = "export N=1";
            scene.machine().targets[0].env["P"] = "~/x";
            scene.run(newer, pass).setup.reset();
            scene.finding.runs[0].commands.prepend("export N=1\nexport P=\"$HOME\"/x\n");
            QCOMPARE(scene.state(newer), "correct");
            change(scene.machine());
            QCOMPARE(scene.state(newer), "unknown: not run");
        }
    }

    void newLimitsDoNotTurnARaceIntoAPlainFix()
    {
        for (const QString& seen : {failure, QString("RUN_TIMEOUT rc=124\n")}) {
            Scene scene({"out:PASS", {"out:FAIL", "runhang"}});
            scene.run(newer, seen);
            scene.finding.imported.values.check.runSeconds *= 2;
            scene.run(older, failure);
            scene.run(newer, pass);
            QCOMPARE(scene.status(), seen == failure ? "Fixed in 12, with a warning" : "Fixed in 12");
        }
    }

    void anotherLimitDoesNotTurnAHangIntoAPlainFix()
    {
        Scene scene({"out:PASS", {"runhang"}});
        const QString hang = "RUN_TIMEOUT rc=124\n";
        scene.run(newer, hang);
        scene.finding.imported.values.check.memoryMib *= 2;
        scene.run(older, hang);
        scene.run(newer, pass);
        QCOMPARE(scene.status(), "Fixed in 12, with a warning");
    }

    void inheritedVariablesAreComparedToo()
    {
        for (const auto& [variable, caution] : {std::pair("OMP_NUM_THREADS=1", "other-flags"),
                                                {"LEVEL=-O0", "other-flags"},
                                                {"ROCM_VERSION=7", ""},
                                                {"PATH=/bin", ""}}) {
            Scene scene;
            for (Install& install : scene.machine().installs) {
                install.flags[Model::OpenMp] += " $LEVEL";
            }
            scene.run(older, failure);
            scene.run(newer, pass).environment.variables = {variable};
            QCOMPARE(scene.cautions(newer), caution);
        }
    }

    void anExpectationThatAFailureMeetsGivesNoPass()
    {
        for (const char* observation : {"COMPILE_FAIL rc=1\nputs(\"PASS\") oops", "RUN_FAIL rc=134 signal=6\nPASS"}) {
            Scene own({"re:PASS", {"out:FAIL"}});
            own.run(newer, observation);
            QCOMPARE(own.state(newer), "unknown: " + reasons::metByFailure);

            Scene rows({"re:PASS", {"out:FAIL"}});
            rows.row(newer, observation);
            QCOMPARE(rows.state(newer), "correct");
            QCOMPARE(rows.cautions(newer), "met-by-failure");
            QVERIFY(witnessesOf(rows.finding.matrix).isEmpty());
        }
    }

    void ownStepsThatMayLeaveTheDeviceGiveACaution()
    {
        const QString device = "GCC 12, MI300A unified";
        for (const auto& [steps, caution] : {std::pair("OMP_TARGET_OFFLOAD=disabled ./repro", "own-steps"),
                                             {"export OMP_DEFAULT_DEVICE=4; ./repro", "own-steps"},
                                             {"$FC -fopenmp-targets= p.f90; ./a.out", "own-steps"},
                                             {"CUDA_VISIBLE_DEVICES=1 OMP_TARGET_OFFLOAD=MANDATORY ./repro", ""}}) {
            Scene scene;
            Reproducer program = scene.finding.imported.program();
            program.run = steps;
            scene.finding.imported.values.program = Revision{program};
            scene.run(device, pass);
            scene.run(newer, pass);
            QCOMPARE(scene.cautions(device), caution);
            QCOMPARE(scene.cautions(newer), "");
        }
    }

    void aFixUnderOtherFlagsHasACaution()
    {
        Scene scene;
        scene.machine().installs[0].flags[Model::OpenMp] += " -O2";
        scene.run(older, failure);
        scene.run(newer, pass);
        QCOMPARE(scene.cautions(newer), "other-flags");
        QCOMPARE(scene.status(), "Fixed in 12, with a warning");
        QCOMPARE(scene.followUp().comment, "");
        const Comparison comparison =
            Comparison::of({{PackedMatrix::of(scene.finding)}}, {{"GCC", "11"}, {"GCC", "12"}});
        QCOMPARE(comparison.differences.value(0).remark, Difference::Remark::OtherFlags);

        scene.machine().installs[1].flags[Model::OpenMp] += " -O2";
        scene.run(newer, pass);
        QCOMPARE(scene.status(), "Fixed in 12");
        VERIFY_CONTAINS(scene.followUp().comment, "This can be closed");
    }

    void aPassIsDescribedByWhatWasChecked()
    {
        QCOMPARE(passingInWords({"ok"}, LastStep::Run), "runs correctly");
        QCOMPARE(passingInWords({"ok"}, LastStep::Compile), "compiles");
        QCOMPARE(passingInWords({"built"}, LastStep::Run), "compiles and links");
        QCOMPARE(passingInWords({"refused:x"}, LastStep::Run), "gets the expected message");
    }

    void aSymptomWithTextIsNeverAPlainPass_data()
    {
        QTest::addColumn<QString>("expect");
        QTest::addColumn<QString>("symptom");
        QTest::addColumn<QString>("observation");
        QTest::addColumn<QString>("state");
        const QString both = "unknown: " + reasons::matchesBoth;
        QTest::newRow("ok") << "ok" << "out:WRONG" << "RUN_OK rc=0\nWRONG" << "fails-like";
        QTest::newRow("apart") << "out:PASS" << "out:FAIL" << "RUN_OK rc=0\n1 PASS\n2 FAIL" << "fails-like";
        QTest::newRow("echoed") << "re:PASS" << "compile:type" << "COMPILE_FAIL rc=1\n'PASS'\nno type" << "fails-like";
        QTest::newRow("one word") << "out:correct" << "out:incorrect" << "RUN_OK rc=0\nincorrect" << both;
        QTest::newRow("too wide") << "out:sum=5" << "wrong:sum=" << "RUN_OK rc=0\nsum=5" << both;
        QTest::newRow("then a crash") << "re:PASS" << "crash:" << "RUN_FAIL rc=139\nPASS" << both;
        QTest::newRow("bare wrong") << "out:PASS" << "wrong" << pass << "correct";
        QTest::newRow("must fail") << "re:^RUN_FAIL.*bounds" << "crash:." << "RUN_FAIL rc=1\nbounds" << "correct";
    }

    void aSymptomWithTextIsNeverAPlainPass()
    {
        QFETCH(QString, expect);
        QFETCH(QString, symptom);
        QFETCH(QString, observation);
        QFETCH(QString, state);
        Scene own({expect, {symptom}});
        own.run(newer, observation);
        QCOMPARE(own.state(newer), state);

        Scene rows({expect, {symptom}});
        rows.row(newer, observation);
        QCOMPARE(rows.state(newer), "correct");
        QCOMPARE(rows.cautions(newer), state == "correct" ? "" : "matches-both");
        QCOMPARE(witnessesOf(rows.finding.matrix).isEmpty(), state != "correct");
    }

    void pairsThatCannotTellRightFromWrongAreNamed()
    {
        const QList<SourceFile> silent{{"p.c", "int main(void) { puts(\"7 is not right\"); return 0; }"}};
        const QList<SourceFile> checking{{"p.c", "int main(void) { return f() != 7; }"}};
        for (const Check& check : QList<Check>{{"out:sum=5", {"wrong:sum="}},
                                               {"out:correct", {"out:incorrect"}},
                                               {"ok", {"out:WRONG"}},
                                               {"re:PASS", {"crash:"}},
                                               {"crash:", {"crash:"}},
                                               {"outre:PASS|", {"wrong"}},
                                               {"out:right", {"wrong"}},
                                               {"ok", {"wrong"}}}) {
            VERIFY_CONTAINS(checkWarnings(check, silent).join(' '), "cannot tell right from wrong");
        }
        for (const Check& check : QList<Check>{{"out:PASS", {"out:FAIL", "wrong", "crash:", "compile:."}},
                                               {"ok", {"wrong", "compile:internal", "crash:fault"}},
                                               {"outre:n=1\\b", {"out:n=10"}},
                                               {{}, {"wrong"}}}) {
            QCOMPARE(checkWarnings(check, checking), QStringList());
        }
    }

    void aCrowdedRunGivesWayOnlyToARunThatShowsTheBug()
    {
        const auto stateBeside = [](const QString& output, bool isRow) {
            Run crowded = runOf(newer, "RUN_OK rc=0\nbad");
            crowded.voidCause = VoidCause::Crowded;
            Run other = runOf(newer, "RUN_OK rc=0\n" + output);
            other.fromCheckout = isRow;
            return buildMatrix({.check = {"out:good", {"out:bad"}}, .runs = {crowded, other}}).cells[0].state;
        };
        QCOMPARE(stateBeside("bad", false), CellState::FailsLike);
        QCOMPARE(stateBeside("good", false), CellState::Unknown);
        QCOMPARE(stateBeside("good, and bad", true), CellState::Unknown);
    }

    void onlyAFailedMachineCountsForNothing()
    {
        for (const EnumName<VoidCause>& cause : enumNames(VoidCause{}).subspan(1)) {
            Scene scene;
            scene.run(older, failure);
            scene.run(newer, pass);
            scene.runAway(newer, cause.value);
            const bool ranAway = QStringList{"memory", "output", "killed", "torn-log", "crowded"}.contains(cause.key);
            QCOMPARE(scene.state(newer), ranAway ? "unknown: " + labelOf(cause.value) : "correct");
            QCOMPARE(scene.status(), ranAway ? "Open" : "Fixed in 12");
        }
    }

    void aLaterRunawayBlocksAFixEverywhere()
    {
        Scene scene;
        scene.run(older, failure);
        scene.run(newer, pass);
        scene.runAway("GCC 13, MI300A unified", VoidCause::Memory);
        QCOMPARE(scene.status(), "Open");
        QVERIFY(Releases::of({PackedMatrix::of(scene.finding)}, "GCC").strips.value(0).isOpen());
    }

    void outputCutForAnotherCheckKeepsItsCellUnknown()
    {
        Scene scene;
        scene.run(newer, pass);
        cutOutput(scene.run(newer, failure + QString(wholeOutputBytes, '.')), scene.finding.imported.values.check);
        scene.finding.imported.values.check.symptoms << "crash:";
        QCOMPARE(scene.state(newer), "unknown: " + reasons::cutOutput);
        QCOMPARE(scene.status(), "Inconclusive");
    }

    void anIgnoredDirectiveIsNoPassAndNoWitness()
    {
        Scene scene;
        const QString warning = "NVFORTRAN-W-0287-Unrecognized OpenMP directive - masked (p.f90: 1)\n";
        scene.run(newer, pass).observation.buildLog = warning;
        scene.run(older, failure).observation.buildLog = warning;
        QCOMPARE(scene.state(newer), "unknown: " + reasons::ignoredDirective);
        QCOMPARE(scene.state(older), "fails-like");
    }

    void directivesOfTheOtherModelGiveACaution()
    {
        Scene scene;
        scene.finding.imported.files[0].text.prepend("!$acc wait\n");
        scene.run(newer, pass);
        QCOMPARE(scene.cautions(newer), "directives-off");
        QVERIFY(witnessesOf(scene.finding.matrix).isEmpty());
        scene.finding.imported.files[0].text = "#ifdef _OPENACC\n!$acc wait\n#else\n!$omp barrier\n#endif\n";
        scene.run(newer, pass);
        QCOMPARE(scene.cautions(newer), "");
    }

    void anotherGpuGivesACaution()
    {
        Scene scene;
        scene.run("GCC 12, MI300A unified", pass).environment.gpu = "AMD Instinct MI300X (gfx942)";
        QCOMPARE(scene.cautions("GCC 12, MI300A unified"), "other-gpu");

        const auto differs = [](const char* column, const char* found) {
            return isOtherGpu(targetNamed(column), found);
        };
        QVERIFY(differs("A100 managed", "NVIDIA H100 80GB HBM3 (driver 550.1)"));
        QVERIFY(differs("MI250X", "(gfx942)"));
        QVERIFY(differs("gfx90a", "NVIDIA A100-SXM4-40GB (driver 535.1)"));
        QVERIFY(!differs("A100 separate", "NVIDIA A100-SXM4-40GB (driver 535.1)"));
        QVERIFY(!differs("MI250X", "AMD Instinct MI250X/MI250 (gfx90a)"));
        QVERIFY(!differs("MI300A copy", "AMD Radeon Graphics (gfx942)"));
        QVERIFY(!differs("MI300", "AMD Instinct MI300A Accelerator (gfx942)"));
        QVERIFY(!differs("GPU", "AMD Instinct MI300X (gfx942)"));
    }

    void anIntermittentBugIsOpen()
    {
        Scene scene;
        scene.run(older, failure);
        scene.run(newer, pass);
        scene.run("GCC 13, CPU", pass);
        scene.run("GCC 13, CPU", failure);
        QCOMPARE(scene.status(), "Open");
        const Cell& cell = *newestFailures(scene.finding.matrix, Vendor::Gcc).value(0);
        QCOMPARE(cell.cellKey.label() + ' ' + cell.message, "GCC 13, CPU FAIL");
        QCOMPARE(Comparison::of({{PackedMatrix::of(scene.finding)}}, {{"GCC", "12"}, {"GCC", "13"}})
                     .count(Change::Regressed),
                 1);
    }

    void rowsAloneKeepTheWebsitesStatusAndShowTheDoubt_data()
    {
        QTest::addColumn<QStringList>("rows");
        QTest::newRow("intermittent") << QStringList{pass, failure};
        QTest::newRow("matches-both") << QStringList{pass + "FAIL"};
        QTest::newRow("cut-output") << QStringList{pass + QString(1500, '.') + "\n[...]\n" + QString(4500, '.')};
        QTest::newRow("ran-on-host") << QStringList{pass + "ran_on_host=1"};
        QTest::newRow("killed") << QStringList{"RUN_FAIL rc=137\n"};
    }

    void rowsAloneKeepTheWebsitesStatusAndShowTheDoubt()
    {
        QFETCH(QStringList, rows);
        Scene scene;
        scene.row(older, failure);
        scene.row(newer, pass);
        for (const QString& row : std::as_const(rows)) {
            scene.row("GCC 13, MI300A unified", row);
        }
        QCOMPARE(scene.cautions("GCC 13, MI300A unified"), QTest::currentDataTag());
        QCOMPARE(scene.finding.status, (Status{Standing::Fixed, "12", StatusNote::Caution}));
        QCOMPARE(scene.followUp().comment, "");
    }

    void aProgramThatNeverBuiltWasNotRun()
    {
        const QString refused = "COMPILE_FAIL rc=1\nfatal error: absent.h";
        Scene scene;
        scene.run(older, refused);
        QCOMPARE(scene.status(), "Does not build");
        QCOMPARE(scene.finding.status.standing, Standing::NotRun);
        scene.run(newer, pass);
        QCOMPARE(scene.status(), "Not reproduced in current runs");

        Scene rows;
        rows.row(older, refused);
        QCOMPARE(rows.derived().status, (Status{Standing::NotReproduced, {}, StatusNote::Caution}));
    }
};

QTEST_GUILESS_MAIN(EvidenceRulesTest)
#include "tst_evidencerules.moc"
