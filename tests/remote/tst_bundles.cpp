#include "models/domain/check/bashcondition.h"
#include "models/domain/finding/vendor.h"
#include "models/jobs/bundleplan.h"
#include "models/remote/log/systemnotes.h"
#include "models/tickets/bundle/commandsteps.h"
#include "models/tickets/bundle/neededvariables.h"
#include "models/workspace/import/inputs.h"
#include "models/workspace/ticketing.h"
#include "models/workspace/trustedcommands.h"
#include "tests/remote/rig.h"
#include "tests/support/modules.h"

#include <QDir>
#include <QStandardPaths>
#include <QSysInfo>

using namespace faultline;
using namespace faultline::test;
using tickets::Bundle;
using ProofState = tickets::Proof::State;

namespace {

const QString clangFolder = "/usr/lib/llvm-19";

QString gcc12(const QString& driver = "gcc")
{
    return QStandardPaths::findExecutable(driver + "-12");
}

QString inC(const QString& body)
{
    return "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(int argc, char** argv) {\n" + body +
           "\n}\n";
}

QJsonObject here(const QJsonObject& changes = {})
{
    QJsonObject toolchain = changes;
    toolchain["cc"] = changes["cc"].toString(gcc12());
    return withToolchain({{"name", "here"},
                          {"poll_seconds", 0.02},
                          {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}}},
                         toolchain);
}

/// Holds a bundle's files in a folder, as a vendor has them.
struct Unpacked {
    QTemporaryDir folder;
    QString output;

    explicit Unpacked(const Bundle& bundle)
    {
        for (const SourceFile& file : bundle.files) {
            writeFile(folder.filePath(file.name), file.bytes());
        }
    }

    void change(const QString& name, const QRegularExpression& what, const QString& by) const
    {
        writeFile(folder.filePath(name), readFile(folder.filePath(name)).replace(what, by).toUtf8());
    }

    /// Returns the exit status of run.sh in an empty environment.
    int run(const QStringList& variables = {}, const QStringList& arguments = {})
    {
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start("env", QStringList{"-i", "PATH=/usr/bin:/bin", "HOME=" + QDir::homePath()} + variables +
                                 QStringList{"bash", folder.filePath("run.sh")} + arguments);
        if (!process.waitForFinished(patienceMs)) {
            abandon("run.sh did not end");
        }
        output = QString::fromUtf8(process.readAll());
        return process.exitCode();
    }
};

struct Bundled : Rig {
    explicit Bundled(const QJsonObject& entry = here()) : Rig(entry)
    {
        if (machine.ssh.isEmpty()) {
            machine.workdir = sandbox.path("jobs");
        }
    }

    tickets::Composition ticket(Tracker tracker = Tracker::Gcc, const QString& id = "it")
    {
        return must(composeTicket(workspace, id, {tracker}, {machine}));
    }

    Bundle bundle(Tracker tracker = Tracker::Gcc) { return ticket(tracker).bundle; }

    Bundle tested(Tracker tracker = Tracker::Gcc)
    {
        jobs.launch(machine, must(planBundleTest(bundle(tracker), machine)), FollowMode::Wait);
        must(wait());
        return bundle(tracker);
    }
};

QString textOfFiles(const Bundle& bundle, const QString& prefix = {})
{
    QString text;
    for (const SourceFile& file : bundle.files) {
        text += file.name.startsWith(prefix) ? file.name + '\n' + file.text : QString();
    }
    return text;
}

} // namespace

class BundlesTest : public QObject
{
    Q_OBJECT

private slots:
    void conditionsAgreeWithPatterns()
    {
        const QStringList patterns =
            QString("ok;built;hang;runhang;wrong;wrong:n=2;crash:;crash:bad$;out:n=1;outre:^n=1$;outre:n=1\\Z;outre:^$;"
                    "re:rc=3;compile:.;compile:‘x’;refused;refused:no such;warning;warning:unused;warning:a.c:1;"
                    "prints:n=1;prints:n = 1.0;prints:n=1.04 +- 5%;prints:n=1.2 +- 0.1;prints:n=<any>;prints:1;"
                    "prints-only:n=1;prints-only:;prints-only:n=2 n=1;prints-only:n=2 n=1 (in any order)")
                .split(';');
        QList<Observation> observations;
        for (const QString text :
             {"RUN_OK rc=0\nn=1\n", "RUN_OK rc=0\n", "RUN_OK rc=0\n n = 0.1D+01\n", "RUN_OK rc=0\nn=1\nn=2\n",
              "RUN_OK rc=0\nn=1 n=NaN check=fail", "RUN_OK rc=0\nn=11 nn=1", "RUN_FAIL rc=3\nn=1 bad\n",
              "RUN_FAIL rc=134 signal=6\nn=2\n", "RUN_TIMEOUT rc=124\nn=1\n", "COMPILE_TIMEOUT rc=124\n",
              "COMPILE_FAIL rc=1\na.c:1:1: error: ‘x’ undeclared\n",
              "COMPILE_FAIL rc=1\na.c:1:1: internal compiler error: in f\n",
              "COMPILE_FAIL rc=1\na.c:1:1: fatal error: b.h: no such file or directory\n"}) {
            observations << observed(text);
        }
        observations[0].buildLog = "a.c:1:5: warning: unused variable\n";
        observations[1].buildLog = "unused.c:2:5: note: here\n    2 | int unused;\n      |     ^\n";
        for (const Observation& seen : std::as_const(observations)) {
            const Sandbox sandbox;
            sandbox.write("output", seen.body());
            sandbox.write("whole", seen.whole());
            sandbox.write("build-log", seen.buildLog);
            QString code;
            QStringList expected;
            for (const QString& text : patterns) {
                for (const Pattern::Role role : {Pattern::Role::Symptom, Pattern::Role::Expectation}) {
                    const Result<Pattern> pattern = Pattern::parse(text, role);
                    if (pattern && (role == Pattern::Role::Symptom || text.startsWith("prints:"))) {
                        code += QString("if %1; then echo '%2 yes'; else echo '%2 no'; fi\n")
                                    .arg(bashcondition::of(*pattern), text);
                        expected << text + (pattern->matches(seen) ? " yes" : " no");
                    }
                }
            }
            const QString state =
                QString("cd \"$0\"; stage=%1 status=%2 built=%3\n")
                    .arg(keyOf(seen.stage), QString::number(seen.exitCode), seen.wasBuilt() ? "yes" : "");
            const QStringList got =
                outputOf("bash", {"-c", state + bashcondition::functionsFor(code) + code, sandbox.path("")})
                    .split('\n');
            for (qsizetype index = 0; index < expected.size(); ++index) {
                QCOMPARE(seen.whole() + got.value(index), seen.whole() + expected[index]);
            }
        }
    }

    void theScriptJudgesAsTheCheckDoes_data()
    {
        QTest::addColumn<Check>("check");
        QTest::addColumn<QString>("failing");
        QTest::addColumn<QString>("correct");
        const QString one = "puts(\"n=1\");";
        const auto row = [](const char* name, const Check& check, const QString& failing, const QString& correct) {
            QTest::newRow(name) << check << failing << correct;
        };
        row("refusal", {"out:n=1", {"compile:a.c:5:.*‘x’|'x'"}}, "x;", one);
        row("no symptom", {"out:n=1", {}}, "x;", one);
        row("accepts", {"refused:undeclared", {"built"}}, one, "x;");
        row("false warning", {"out:n=1", {"warning:unused"}}, "int idle;" + one, one);
        row("missing warning", {"warning:unused", {"built"}}, one, "int idle;");
        row("crash without an expectation", {"", {"crash:"}}, "abort();", one);
        row("hang", {.expect = "out:n=1", .symptoms = {"runhang"}, .runSeconds = 1}, "pause();", one);
        row("tolerance", {"prints:n = 1.01 +- 2%", {"wrong"}}, "puts(\"n=1.04\");", one);
        row("timing", {"prints:n=1", {"slow:time > 2"}}, one + "puts(\"time: 2.5\");", one + "puts(\"time: 1.5\");");
    }

    void theScriptJudgesAsTheCheckDoes()
    {
        QFETCH(Check, check);
        QFETCH(QString, failing);
        QFETCH(QString, correct);
        Bundled rig;
        rig.create({{"a.c", inC(failing)}}, check, "-Wunused-variable");
        must(rig.run());
        if (check.symptoms.isEmpty()) {
            must(rig.workspace.edit("it", edits::moveCell(rig.finding()->matrix.cells[0].cellKey, "It is this bug.")));
        }
        Unpacked bundle(rig.bundle());
        QVERIFY2(bundle.run() == 1, qPrintable(bundle.output));
        VERIFY_CONTAINS(bundle.output.trimmed().section('\n', -1), "The bug shows");
        writeFile(bundle.folder.filePath("a.c"), inC(correct).toUtf8());
        QVERIFY2(bundle.run() == 0, qPrintable(bundle.output));
        writeFile(bundle.folder.filePath("a.c"), "#include <missing.h>\n");
        QVERIFY2(bundle.run() == 125, qPrintable(bundle.output));
    }

    void aHangingCompilerIsStoppedAndAMissingOneDecidesNothing()
    {
        Bundled rig;
        const QString pipe = rig.sandbox.path("pipe");
        outputOf("mkfifo", {pipe});
        rig.create({{"a.c", "#include \"" + pipe + "\"\n"}},
                   {.expect = "ok", .symptoms = {"hang"}, .compileSeconds = 1});
        must(rig.run());
        Unpacked bundle(rig.bundle());
        QVERIFY2(bundle.run() == 1, qPrintable(bundle.output));
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(bundle.folder.path()), settlingMs);
        bundle.change("run.sh", QRegularExpression("gcc-12"), "gcc-0");
        QCOMPARE(bundle.run(), 125);
        VERIFY_CONTAINS(bundle.output, "gcc-0 was not found");
    }

    void aRaceIsRepeated()
    {
        Bundled rig;
        const QString counter = rig.sandbox.path("counter");
        rig.create({{"a.c", inC("FILE* f = fopen(\"" + counter +
                                "\", \"a\"); fputc('x', f);\n"
                                "puts(ftell(f) % 3 ? \"n=1\" : \"n=2\");")}},
                   {"out:n=1", {"out:n=2"}});
        rig.machine.parallel = 1;
        must(rig.run({.repeats = 3}));
        Unpacked bundle(rig.bundle());
        QCOMPARE(bundle.run(), 1);
        VERIFY_CONTAINS(bundle.output, "The bug shows (try 3 of 20).");
    }

    void aTimingIsComparedWithItsControl()
    {
        Bundled rig;
        rig.createFrom({.id = "it",
                        .check = {"ok", {"slow:rate < 0.5 x control"}},
                        .controls = {{"faster", rig.sandbox.write("control/a.c", inC("puts(\"rate=30\");"))}}},
                       {{"a.c", inC("puts(\"rate=10\");")}});
        must(rig.run());
        Unpacked bundle(rig.bundle());
        QVERIFY2(bundle.run() == 1, qPrintable(bundle.output));
        VERIFY_CONTAINS(bundle.output, "the median of 5 runs is 10, and the bound is 15.");
        QCOMPARE(bundle.run({}, {"controls/1"}), 0);
        QCOMPARE(bundle.run({}, {"controls/2"}), 125);
        outputOf("shellcheck", {bundle.folder.filePath("run.sh")});
    }

    void ownStepsDataAndInheritedVariablesAreCarried()
    {
        Bundled rig(here({{"cc", "mycc"}, {"setup", "export OMP_STACKSIZE=$STACK"}}));
        const QByteArray path = qgetenv("PATH");
        const QByteArrayList names{"OMP_NUM_THREADS", "STACK", "CUDA_VISIBLE_DEVICES", "WORD"};
        const auto restore = qScopeGuard([&] {
            qputenv("PATH", path);
            std::ranges::for_each(names, [](const QByteArray& name) { qunsetenv(name); });
        });
        QDir().mkpath(rig.sandbox.path("tools"));
        QFile::link(gcc12(), rig.sandbox.path("tools/mycc"));
        qputenv("PATH", rig.sandbox.path("tools").toUtf8() + ":/unrelated:" + path);
        std::ranges::for_each(names, [](const QByteArray& name) { qputenv(name, "77"); });
        const QByteArray data("! /home/ada\r\n\0\xff", 15);
        SourceFile step{"step.sh", "#!/bin/sh\nexec ../repro \"$@\"\n"};
        step.executable = true;
        rig.createFrom(
            {.id = "it",
             .check = {"out:n=1", {"out:77 77 77 33 a b"}},
             .build = "mkdir -p obj\n$CC -c a.c -o obj/a.o # It's one file.\n$CC obj/a.o -o repro",
             .run = "W=$WORD ../step.sh \"$@\"",
             .files = {step, SourceFile::of("data/in.inc", data)},
             .arguments = "'a b'",
             .input = "data/in.inc",
             .runFolder = "data"},
            {{"a.c", inC("printf(\"%s %s %s %d %s\", getenv(\"OMP_NUM_THREADS\"), getenv(\"OMP_STACKSIZE\"), "
                         "getenv(\"W\"), getchar(), argv[1]);")}});
        must(rig.run());
        const Bundle bundle = rig.tested();
        QVERIFY2(bundle.proof.state == ProofState::ShowsBug, qPrintable(bundle.proof.output + bundle.commands));
        VERIFY_CONTAINS(bundle.commands, "export OMP_NUM_THREADS=77\n");
        QVERIFY(!bundle.commands.contains(QRegularExpression("CUDA|unrelated|OMP_STACKSIZE=77")));
        QCOMPARE(std::ranges::find(bundle.files, "data/in.inc", &SourceFile::name)->bytes(), data);
        VERIFY_CONTAINS(textOfFiles(bundle, "attachments/"), "getenv(\"W\")");
    }

    void aSetUpKeepsItsSecretsAndItsVariables()
    {
        const QTemporaryDir mine;
        Bundled rig(here({{"setup", "work=" + mine.path() + " tries=0\ndeclare -x BUGGY=1\nexport VIA=$SITE_ROUTE"}}));
        qputenv("SITE_ROUTE", "http://ada:hunter2@gate");
        const auto restore = qScopeGuard([] { qunsetenv("SITE_ROUTE"); });
        rig.create({{"a.c", inC("puts(getenv(\"BUGGY\") ? \"n=2\" : \"n=1\");")}}, {"out:n=1", {"out:n=2"}});
        must(rig.run());
        QVERIFY(must(rig.finding()->runs[0].environment.inherited).contains("SITE_ROUTE"));
        const Bundle bundle = rig.tested();
        QVERIFY2(bundle.proof.state == ProofState::ShowsBug, qPrintable(bundle.proof.output));
        QVERIFY(!textOfFiles(bundle).contains("hunter2") && !rig.ticket().whole().contains("hunter2"));
        QVERIFY(QDir(mine.path()).isEmpty());
    }

    void aRuntimeThatCannotStartIsNotTheBug()
    {
        for (const QString symptom : {"wrong", "crash:"}) {
            Bundled rig;
            const QString failure = symptom == "wrong" ? "puts(\"n=2\");" : "return 3;";
            rig.create({{"a.c", inC("#pragma omp parallel num_threads(2)\ngetenv(\"A\") && putchar(0);\n" + failure)}},
                       {"out:n=1", {symptom}});
            must(rig.run());
            Unpacked bundle(rig.bundle());
            QVERIFY2(bundle.run() == 1, qPrintable(bundle.output));
            QVERIFY2(bundle.run({"OMP_STACKSIZE=999999G"}) == 125, qPrintable(bundle.output));
        }
    }

    void inheritedSettingsThatChooseToolsMustBeSeen()
    {
        for (const char* harmless :
             {"export OMP_PLACES='{0},{1}'", "export PATH='/opt/a b/bin:/b':\"$PATH\"", "export ROCM_PATH=/opt/rocm"}) {
            QVERIFY2(!tickets::mayRedirectTools(harmless), harmless);
        }
        for (const char* odd : {"export PATH=.:\"$PATH\"", "export PATH=/a:bin:\"$PATH\"", "export LD_PRELOAD=x",
                                "export CFLAGS=-fplugin=./a.so", "export PATH=/proc/self/cwd:\"$PATH\""}) {
            QVERIFY2(tickets::mayRedirectTools(odd), odd);
        }
    }

    void aTestOverSshIsRecordedAndGoesStale()
    {
        const Lab lab;
        Bundled rig(withToolchain(lab.machine(), {{"cc", gcc12()}}));
        rig.create({{"a.c", inC("puts(\"n=2\");")}}, {"out:n=1", {"out:n=2"}});
        must(rig.run());
        const RunEnvironment recorded = rig.finding()->runs[0].environment;
        VERIFY_CONTAINS(recorded.system, QSysInfo::prettyProductName() + ", Linux " + QSysInfo::kernelVersion());
        VERIFY_CONTAINS(recorded.compilerDetails, "Configured with: ");
        QVERIFY(!recorded.cpu.isEmpty());
        QCOMPARE(rig.bundle().shortfalls.size(), 2);

        const JobPlan plan = must(planBundleTest(rig.bundle(), rig.machine));
        QVERIFY(plan.ownCommands.isEmpty());
        rig.jobs.launch(rig.machine, plan, FollowMode::Leave);
        if (must(rig.wait()) == Outcome::LeftRunning) {
            must(rig.collect());
        }
        const Bundle bundle = rig.bundle();
        QVERIFY2(bundle.shortfalls.isEmpty(), qPrintable(bundle.proof.text + bundle.proof.output));
        VERIFY_CONTAINS(bundle.description, "tested in a clean environment");
        VERIFY_CONTAINS(textOfFiles(bundle, "attachments/"), "extern int puts");
        QVERIFY(!textOfFiles(bundle).contains("job-"));
        QCOMPARE(rig.finding()->matrix.cells[0].runs, 1);
        QVERIFY(QDir(lab.workdir()).isEmpty());
        const Unpacked unpacked(bundle);
        outputOf("shellcheck", {unpacked.folder.filePath("run.sh")});

        must(rig.workspace.edit("it", edits::setSummary("In /scratch/ada/x, it is wrong.")));
        QCOMPARE(rig.bundle().proof.state, ProofState::ShowsBug);
        must(rig.workspace.edit("it", edits::setSymptoms("wrong")));
        QCOMPARE(rig.bundle().proof.state, ProofState::Stale);
    }

    void aBugThatNeedsTheUsersLoginForbidsSending()
    {
        const Lab lab;
        writeFile(lab.path("home/.bash_profile"), "export HIDDEN=1\n");
        Bundled rig(withToolchain(lab.machine(), {{"cc", gcc12()}}));
        rig.create({{"a.c", inC("puts(getenv(\"HIDDEN\") ? \"n=2\" : \"n=1\");")}}, {"out:n=1", {"out:n=2"}});
        must(rig.run());
        const Bundle bundle = rig.tested();
        QCOMPARE(bundle.proof.state, ProofState::LacksBug);
        QVERIFY(bundle.shortfalls.value(0).forbids);
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::FailsLike);
    }

    void modulesAreLoadedByAShellThatLacksThem()
    {
        const Lab lab;
        addGccModule(lab, "gcc/12", 12);
        const QString setup = "module use '" + lab.path("modules") + "'\nmodule load gcc/12";
        Bundled rig(withToolchain(lab.machine(), {{"cc", "gcc"}, {"setup", setup}}));
        rig.create({{"a.c", inC("puts(\"n=2\");")}}, {"out:n=1", {"out:n=2"}});
        must(rig.run());
        QCOMPARE(rig.bundle().commands, setup + "\ngcc -fopenmp a.c -o repro\n./repro");
        Unpacked bundle(rig.bundle());
        QVERIFY2(bundle.run() == 1, qPrintable(bundle.output));
        bundle.change("run.sh", QRegularExpression("gcc/12"), "gcc/0");
        QCOMPARE(bundle.run(), 125);
        VERIFY_CONTAINS(bundle.output, "a command of set_up in run.sh failed.");
    }

    void clangsCrashFilesAreAttached()
    {
        Bundled rig(here({{"family", "LLVM"}, {"version", "19"}, {"cc", clangFolder + "/bin/clang"}}));
        rig.create({{"a.c", "#pragma clang __debug crash\nint main(void) {}\n"}}, {"ok", {"compile:PLEASE"}});
        must(rig.run());
        VERIFY_CONTAINS(rig.bundle(Tracker::Llvm).shortfalls.value(1).text, "clang's crash files");
        const Bundle bundle = rig.tested(Tracker::Llvm);
        QVERIFY2(bundle.shortfalls.isEmpty(), qPrintable(bundle.proof.text + bundle.proof.output));
        VERIFY_CONTAINS(textOfFiles(bundle, "attachments/"), "\"-cc1\"");
        VERIFY_CONTAINS(textOfFiles(bundle, "attachments/"), "__debug crash");
        QVERIFY(!textOfFiles(bundle).contains("job-"));
    }

    void aReportsCommandsAreCompletedAndMustBeSeen()
    {
        Bundled rig(here({{"setup", "TOOLS=" + QFileInfo(gcc12()).path()}}));
        const CellKey cellKey{rig.machine.installs[0].toolchain, "CPU"};
        const QString commands = "$TOOLS/gcc-12 -O1 test.c -o t";
        rig.createFrom({.id = "it", .check = {"prints:n=1"}, .reportedFailures = {{cellKey, commands, "n=2"}}},
                       {{"a.c", inC("puts(\"n=2\");")}});
        QCOMPARE(rig.bundle().commands, "$TOOLS/gcc-12 -O1 a.c -o t\n./t");
        Unpacked bundle(rig.bundle());
        QCOMPARE(bundle.run(), 125);
        VERIFY_CONTAINS(bundle.output, "set the variable TOOLS");
        VERIFY_CONTAINS(errorOf(trustedcommands::check(must(planBundleTest(rig.bundle(), rig.machine)))),
                        "$TOOLS/gcc-12 -O1 a.c -o t\n./t");
        QCOMPARE(rig.tested().proof.state, ProofState::ShowsBug);
    }

    void anotherCompilerProvesNothing()
    {
        Bundled rig(here({{"version", "15.2.0"}}));
        rig.createFrom({.id = "it",
                        .check = {"prints:n=1"},
                        .reportedFailures = {{cellKeyOf("GCC 15.2.0, CPU"), gcc12() + " a.c", "n=2"}}},
                       {{"a.c", inC("puts(\"n=2\");")}});
        const Bundle bundle = rig.tested();
        QCOMPARE(bundle.proof.state, ProofState::Undecided);
        VERIFY_CONTAINS(bundle.proof.text, "do not start GCC 15.2.0");
        QVERIFY(bundle.shortfalls.value(0).forbids && !bundle.description.contains("tested"));
    }

    void aPageIsJudgedByItsMessage()
    {
        Bundled rig;
        const QString page = pageText()
                                 .replace("Reproduce\nAlpha 10.1,", "Reproduce\nAlpha 10.10,")
                                 .replace("Alpha", "GCC")
                                 .replace("module load alpha/10.1 accel module unload mpi afc", "$ROOT/gfortran");
        must(rig.workspace.import(readInputs({rig.sandbox.write("page.txt", page)}, {})));
        Unpacked bundle(rig.ticket(Tracker::Gcc, must(rig.workspace.list()).value(0).id).bundle);
        QFile::link(gcc12("gfortran"), rig.sandbox.path("gfortran"));
        bundle.change("run.sh", QRegularExpression("\\$ROOT/"), "\"$ROOT\"/"); // The sandbox's name has a blank.
        const QString name = QDir(bundle.folder.path()).entryList({"*.f90"}).value(0);
        for (const auto& [total, status] : {std::pair("50", 0), {"30", 1}}) {
            writeFile(bundle.folder.filePath(name), program(QString("print *, 'total=', ") + total).toUtf8());
            QVERIFY2(bundle.run({"ROOT=" + rig.sandbox.path("")}) == status, qPrintable(bundle.output));
        }
    }

    void reportedCommandsAreDivided()
    {
        const Reproducer program{.files = {{"a.c", ""}}, .arguments = "7"};
        const auto divided = [&](const QString& commands) {
            const auto steps = tickets::CommandSteps::ofReport(commands, program);
            return QStringList{steps.setup.join(','), steps.build.join(','), steps.run.join(',')}.join('|');
        };
        QCOMPARE(divided("module load x\n$ gcc a.c && X=1 srun ./a.out"), "module load x|gcc a.c|X=1 srun ./a.out");
        QCOMPARE(divided("gcc b.c\nexport X=1"), "|gcc a.c|export X=1,./a.out 7");
        QCOMPARE(divided("gcc -c a.c"), "|gcc -c a.c|");
        QCOMPARE(divided("./configure; make\n./app 'a;b'"), "|./configure,make|./app 'a;b'");
        QCOMPARE(tickets::unsetVariablesIn({"A=1 PATH=$B/bin:$PATH", "cc $A ${C} ${D:-1} '$E' $HOME"}),
                 (QStringList{"B", "C"}));
    }

    void scrubbedCommandsDoWhatTheyDid()
    {
        tickets::Scrubber scrubber({"ada"}, {"big"});
        const QString code =
            "echo /scratch/p1/gcc/bin/gcc -I/scratch/p2/x '/scratch/p1/gcc/lib a' \"/home/bob/x\" $HOME "
            "/opt/ada-tools/lib /work/q/in.dat ada.c big07 -mbig";
        scrubber.keep({"ada.c"});
        scrubber.reserveVariablesOf(code);
        const QString scrubbed = scrubber.commands(code);
        QCOMPARE(scrubbed, "echo \"$PROJECT\"/bin/gcc -I\"$PROJECT2\" ''\"$PROJECT\"'/lib a' \"${HOME2}/x\" $HOME "
                           "\"$PROJECT3\"/lib \"$PROJECT4\"/in.dat ada.c \"$PRIVATE\" -mbig");
        QStringList variables;
        for (const auto& [name, value] : scrubber.variables().asKeyValueRange()) {
            variables << name + '=' + value;
        }
        QCOMPARE(outputOf("env", variables + QStringList{"bash", "-c", scrubbed}), outputOf("bash", {"-c", code}));
        QCOMPARE(scrubber.text("/home/ada/jobs/job-0123456789ab/build-3/ada.c:1: ada in /scratch/p2/x"),
                 "ada.c:1: USER in $PROJECT2");
    }

    void aGpuNodesNotesAreRead()
    {
        RunEnvironment environment{
            .variables = {"HSA_XNACK=1", "ROCM_PATH=/opt/new", "LD_LIBRARY_PATH=/opt/new/lib:/x"}};
        addSystemNotes(environment,
                       "os PRETTY_NAME=\"SLES 15\"\nkernel 5.14\ncpu CPU implementer\t: 0x41\n"
                       "cpu CPU part\t: 0xd4f\namdgpu 6.10.5\nrocm 6.4.3-1\narchitecture aarch64\n"
                       "login HSA_XNACK=1\nlogin ROCM_PATH=/opt/old\nlogin LD_LIBRARY_PATH=/opt/old/lib:/x\n");
        QCOMPARE(
            (QStringList{environment.system, environment.cpu, environment.driver, environment.rocm}),
            (QStringList{"SLES 15, Linux 5.14, aarch64", "Arm, implementer 0x41, part 0xd4f", "6.10.5", "6.4.3-1"}));
        QCOMPARE(must(environment.inherited), (QStringList{"HSA_XNACK=1", "LD_LIBRARY_PATH=/x"}));
    }

    void aProjectIsKeptOrTakenFromTheScheduler()
    {
        for (const QString options :
             {"-p x -A abc", "-Aabc", "--account=abc", "--bank abc", "--setattr=system.bank=abc"}) {
            QCOMPARE(projectOf({.schedulerOptions = options.split(' ')}), "abc");
        }
        QCOMPARE(projectOf({.schedulerOptions = {"-A", "{project}"}}), "");
        QJsonObject entry = here();
        entry["project"] = "CFD1";
        const Bundled rig(entry);
        must(machines::change(machines::to("here", [](Machine& machine) { machine.schedulerOptions = {"-Aabc"}; })));
        QCOMPARE(projectOf(must(machines::load())[0]), "CFD1");
    }

    /// The demo's compilers are replaced by the nearest ones here, which must give what the demo recorded for those.
    void theDemosBundlesJudgeOtherInstalls()
    {
        Bundled rig;
        must(rig.workspace.import(readInputs({SOURCE_DIR "/resources/demo/demo.json"}, {})));
        const QTemporaryDir gcc;
        QDir(gcc.path()).mkdir("bin");
        for (const QString driver : {"gcc", "g++", "gfortran"}) {
            QFile::link(gcc12(driver), gcc.filePath("bin/" + driver));
        }
        int judged = 0;
        for (const Summary& summary : must(rig.workspace.list())) {
            const bool isClang = summary.title.startsWith("clang");
            const tickets::Composition ticket = rig.ticket(isClang ? Tracker::Llvm : Tracker::Gcc, summary.id);
            const FindingPtr finding = must(rig.workspace.finding(summary.id));
            const auto cell = std::ranges::find_if(finding->matrix.cells, [&](const Cell& each) {
                return each.cellKey.target == ticket.cellKey.target &&
                       each.cellKey.toolchain.label().startsWith(isClang ? "LLVM 19" : "GCC 12");
            });
            if (cell->state == CellState::FailsDifferently) {
                continue;
            }
            Unpacked bundle(ticket.bundle);
            bundle.change("run.sh", QRegularExpression("/var/tmp/faultline-demo/[\\w.-]+"),
                          isClang ? clangFolder : gcc.path());
            QVERIFY2(bundle.run() == int(cell->showsBug()), qPrintable(summary.id + '\n' + bundle.output));
            ++judged;
        }
        QVERIFY(judged >= 12);
    }
};

QTEST_GUILESS_MAIN(BundlesTest)
#include "tst_bundles.moc"
