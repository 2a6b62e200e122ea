#include "buildtools.h"
#include "models/jobs/capture.h"
#include "models/jobs/capturedfinding.h"
#include "tests/remote/rig.h"
#include "tests/support/projects.h"
#include "tests/support/runs.h"

#include <QDir>
#include <QDirIterator>

using namespace faultline;
using namespace faultline::test;

namespace {

Result<CapturedFinding> capture(Rig& rig, const QString& folder, const QString& command, int seconds = 600)
{
    Capture job(rig.jobs.queueFor(rig.machine), {rig.machine, folder, command, seconds});
    std::optional<Result<CapturedFinding>> found;
    QObject::connect(&job, &Capture::done, &job, [&](const Result<CapturedFinding>& result) { found = result; });
    QObject::connect(&job, &Capture::transcript, &job, [&](const QString& text) { rig.transcript += text; });
    job.start();
    return QTest::qWaitFor([&] { return found.has_value(); }, patienceMs) ? must(found) : fail("no end");
}

/// Stores the finding as "it", and reruns it once.
Confirmation keep(Rig& rig, const CapturedFinding& captured)
{
    NewFinding request = newFindingFrom(captured);
    request.id = "it";
    rig.jobs.launch(captured.fit.machine, must(storeCaptured(rig.workspace, request, captured)), FollowMode::Wait);
    must(rig.wait());
    return must(confirmCaptured(rig.workspace, "it", captured));
}

QStringList namesIn(const CapturedFinding& captured)
{
    QStringList names;
    std::ranges::transform(captured.variant.program.files, std::back_inserter(names), &SourceFile::name);
    return names;
}

QStringList sorted(QStringList list)
{
    list.sort();
    return list;
}

QMap<QString, QDateTime> filesUnder(const QString& folder)
{
    QMap<QString, QDateTime> files;
    for (QDirIterator each(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); each.hasNext();) {
        const QFileInfo file = each.nextFileInfo();
        files[file.filePath()] = file.lastModified();
    }
    return files;
}

void runByHand(const QString& folder, const QString& command)
{
    outputOf("bash", {"-c", "cd \"$0\" && { " + command + "; true; } >/dev/null 2>&1", folder});
}

} // namespace

/// Captures real builds over a real sshd.
class CaptureTest : public QObject
{
    Q_OBJECT

    Lab m_lab;

    QJsonObject machine() const
    {
        QJsonObject entry = m_lab.machine();
        QJsonArray toolchains;
        for (const int major : {11, 12}) {
            QJsonObject toolchain = gfortranToolchain(major);
            toolchain["cc"] = gfortran(major).replace("gfortran", "gcc");
            toolchains << toolchain;
        }
        entry["toolchains"] = toolchains;
        return entry;
    }

    static QString cell(int major) { return "GCC " + gfortranVersion(major) + ", CPU"; }

private slots:
    void aCompilerCrashInAMakefileProject_data()
    {
        QTest::addColumn<bool>("wasBuiltBefore");
        QTest::addColumn<QString>("command");
        QTest::newRow("from nothing") << false << "make";
        QTest::newRow("with its modules built already") << true << "make";
        QTest::newRow("with a compiler named by its path") << true << "make FC=$(command -v gfortran-12)";
    }

    void aCompilerCrashInAMakefileProject()
    {
        QFETCH(bool, wasBuiltBefore);
        QFETCH(QString, command);
        Rig rig(machine());
        const QString project = writeTree(rig.sandbox.path("my project"), crashingProject());
        if (wasBuiltBefore) {
            runByHand(project, "make");
        }
        const auto before = filesUnder(project);
        const CapturedFinding found = must(capture(rig, project, command));
        if (wasBuiltBefore) {
            QCOMPARE(filesUnder(project), before);
        }

        QCOMPARE(namesIn(found), (QStringList{"src/kinds.F90", "src/grid.F90", "src/solver.F90", "include/sizes.h"}));
        QCOMPARE(found.variant.program.files[1].flags, "-DWIDTH=3");
        QCOMPARE(found.variant.flags, "-O1 -Iinclude -DSTEPS=4");
        QCOMPARE(found.variant.extras.flagsText(), "GCC=-fno-inline");
        QCOMPARE(found.variant.program.model, Model::OpenAcc);
        QCOMPARE(found.variant.program.stopAfter, LastStep::Compile);
        QCOMPARE(found.fit.cellKey.label(), cell(12));
        QCOMPARE(found.fit.additions, QStringList());
        QCOMPARE(found.notes.filter("did not compile these").size(), wasBuiltBefore ? 1 : 0);
        QCOMPARE(found.notes.size(), wasBuiltBefore ? 1 : 0);
        VERIFY_CONTAINS(found.title, "Compiler crash (solver.F90): in ");
        VERIFY_CONTAINS(found.variant.check.symptoms.value(0), "internal compiler error");
        VERIFY_CONTAINS(rig.transcript, "internal compiler error");
        QVERIFY(!rig.transcript.contains('\036'));

        QVERIFY(QDir(project).removeRecursively());
        QVERIFY(keep(rig, found).reproduces);
        must(rig.run());
        QCOMPARE(stateOf(rig.finding()->matrix, cell(11)), "fails-like");
        QCOMPARE(QDir(m_lab.workdir()).entryList(QDir::Dirs | QDir::NoDotAndDotDot), QStringList());
    }

    void aWrongAnswerInACMakeProject_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<bool>("wasBuiltBefore");
        const QString ninja = "-G Ninja -DCMAKE_MAKE_PROGRAM=" NINJA_PROGRAM;
        QTest::newRow("make, from nothing") << "" << false;
        QTest::newRow("make, built already") << "" << true;
        QTest::newRow("make with a database, built already") << "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON" << true;
        QTest::newRow("ninja, from nothing") << ninja << false;
        QTest::newRow("ninja, built already") << ninja << true;
    }

    void aWrongAnswerInACMakeProject()
    {
        QFETCH(QString, options);
        QFETCH(bool, wasBuiltBefore);
        QJsonObject entry = machine();
        entry["setup"] = "PATH=$PATH:" + QFileInfo(NINJA_PROGRAM).path();
        Rig rig(entry);
        const QString project = writeTree(rig.sandbox.path("app"), miscomputingProject());
        runByHand(project, "FC=gfortran-12 CC=gcc-12 " CMAKE_PROGRAM " -B build " + options +
                               (wasBuiltBefore ? " && " CMAKE_PROGRAM " --build build" : ""));
        const CapturedFinding found =
            must(capture(rig, project + "/build", CMAKE_PROGRAM " --build . && OMP_NUM_THREADS=2 ./app 100"));

        QCOMPARE(sorted(namesIn(found)), (QStringList{"core/kernel.f90", "core/offset.c", "core/shapes.f90",
                                                      "data/start.txt", "include/app/offset.h", "main.f90"}));
        const Reproducer& program = found.variant.program;
        QCOMPARE(program.arguments, "100");
        QCOMPARE(program.runFolder, "build");
        QCOMPARE(std::ranges::find(program.files, "data/start.txt", &SourceFile::name)->bytes(), "7\r\n");
        QCOMPARE(found.variant.extras.variables, QStringList{"OMP_NUM_THREADS=2"});
        QCOMPARE(found.variant.check.patterns(), "\nprints:first=100");
        VERIFY_CONTAINS(found.notes.join('\n'), "came from outside the folder: " + project + "/core/kernel.f90");

        QVERIFY(QDir(project).removeRecursively());
        QVERIFY(keep(rig, found).reproduces);
        must(rig.run());
        QCOMPARE(stateOf(rig.finding()->matrix, cell(11)), "fails-like");
    }

    void aProgramThatAScriptStarts()
    {
        Rig rig(machine());
        const QString folder = writeTree(
            rig.sandbox.path("p"),
            {{"go.sh",
              "#!/bin/bash\ngcc-12 -O2 -c lib.c && ar rcs libhelp.a lib.o && gcc-12 main.c -L. -lhelp -lm -o app\n"
              "mkdir -p out; SCALE=3 API_TOKEN=x taskset -c 0 ./app \"$PWD/in.bin\" 'a b' <typed.txt\n"},
             {"lib.c", "int help(int n) { return n; }\n"},
             {"main.c",
              "#include <stdio.h>\n#include <stdlib.h>\nint help(int);\nint main(int c, char** v) {\n"
              "int n = 0; scanf(\"%d\", &n); getenv(\"API_TOKEN\"); fclose(fopen(\"out/log\", \"w\"));\n"
              "printf(\"n=%d\\n\", help(n) * atoi(getenv(\"SCALE\")) + getc(fopen(v[1], \"rb\"))); return c; }\n"},
             {"in.bin", QByteArray("\1\0\377", 3)},
             {"typed.txt", "5\n"}});
        const CapturedFinding found = must(capture(rig, folder, "bash go.sh"));
        QCOMPARE(sorted(namesIn(found)), (QStringList{"in.bin", "lib.c", "main.c", "out/.keep", "typed.txt"}));
        QCOMPARE(
            settingsOf(found.variant).join('\n'),
            "Flags: -lm\nVariables: SCALE=3\nLauncher: taskset -c 0\nArguments: ./in.bin 'a b'\nStandard input: typed.txt");
        QCOMPARE(found.variant.check.patterns(), "ok\nprints:n=16");
        QVERIFY(QDir(folder).removeRecursively());
        QVERIFY(keep(rig, found).reproduces);
    }

    void aCompilerAndADeviceThatTheMachineLacks()
    {
        Rig rig(machine());
        const QString folder =
            writeTree(rig.sandbox.path("p"),
                      {{"last.c", readBytes(SOURCE_DIR "/resources/demo/programs/lastprivate-conditional.c")}});
        const CapturedFinding found =
            must(capture(rig, folder,
                         "export LD_LIBRARY_PATH=/usr/lib/llvm-19/lib; "
                         "clang-19 -fopenmp -fopenmp-targets=x86_64-pc-linux-gnu last.c && ./a.out"));
        QCOMPARE(found.fit.cellKey.target, "x86_64 device");
        QCOMPARE(found.fit.cellKey.toolchain.family, "LLVM");
        QCOMPARE(found.fit.additions.size(), 2);
        QCOMPARE(found.variant.flags, "");
        // GCC must not come to build for the new device, for which it has no flags.
        QCOMPARE(found.fit.machine.cellsFor(found.variant.program).size(), 3);
        QVERIFY(keep(rig, found).reproduces);
        QVERIFY(must(rig.finding()->runs[0].setup).device);
    }

    void otherKindsOfFailure_data()
    {
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("note");
        const QByteArray broken = "int main(void) { return missing; }\n";
        QTest::newRow("link") << QByteArray("int f(void);\nint main(void) { return f(); }\n")
                              << "gcc-12 -c a.c && gcc-12 a.o -o app" << "Refused at link time" << "";
        QTest::newRow("warning") << QByteArray("int f(void) { int unused; return 0; }\n") << "gcc-12 -Wall -c a.c"
                                 << "False warning (a.c): unused variable" << "";
        QTest::newRow("crash") << QByteArray("int main(void) { return *(volatile int*)0; }\n")
                               << "gcc-12 a.c && ./a.out" << "Crashes or aborts" << "";
        QTest::newRow("hang") << QByteArray("#include <unistd.h>\nint main(void) { pause(); }\n")
                              << "gcc-12 a.c && ./a.out" << "Hangs at run time" << "";
        QTest::newRow("front end") << broken << "clang-19 -cc1 -triple x86_64-linux-gnu -emit-obj -o a.o a.c"
                                   << "Refused at compile time" << "";
        QTest::newRow("not traced") << broken << "env -u LD_PRELOAD gcc-12 -DA=1 -c a.c" << "Refused at compile time"
                                    << "could not see inside";
    }

    void otherKindsOfFailure()
    {
        QFETCH(QByteArray, source);
        QFETCH(QString, command);
        Rig rig(machine());
        const bool hangs = source.contains("pause");
        const CapturedFinding found =
            must(capture(rig, writeTree(rig.sandbox.path("p"), {{"a.c", source}}), command, hangs ? 3 : 600));
        QFETCH(QString, title);
        QFETCH(QString, note);
        VERIFY_CONTAINS(found.title, title);
        VERIFY_CONTAINS(found.notes.join('\n'), note);
        VERIFY_CONTAINS(keep(rig, found).text, "It reproduces");
    }

    void buildsAsPeopleWriteThem_data()
    {
        QTest::addColumn<Tree>("files");
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("patterns");
        QTest::addColumn<QString>("onLlvm");
        const auto row = [](const char* name, const Tree& files, const QString& command, const char* patterns,
                            const char* onLlvm) { QTest::newRow(name) << files << command << patterns << onLlvm; };
        const auto failingIf = [](const QByteArray& condition, const QByteArray& before = {}) {
            return "#include <stdio.h>\n" + before + "\nint main(int c, char** v) { if (!(" + condition +
                   ")) return 0;\nputs(\"sum=0\"); return 1; }\n";
        };
        const char* const wrong = "ok\nprints:sum=0";
        row("a macro that is defined again", {{"a.c", failingIf("1", "#ifndef X\n#error\n#endif")}},
            "gcc-12 -DX -UX -DX a.c && ./a.out", wrong, "fails-like");
        row("a flag that LLVM shares", {{"a.c", failingIf("(char)-1 > 0")}}, "gcc-12 -funsigned-char a.c && ./a.out",
            wrong, "fails-like");
        row("a flag that LLVM lacks", {{"a.c", failingIf("sizeof(L'a') == 2")}}, "gcc-12 -fshort-wchar a.c && ./a.out",
            wrong, "correct with a caution");
        row("one file's flag that LLVM lacks", {{"a.c", failingIf("1")}, {"b.c", "int b;\n"}},
            "gcc-12 -fno-tree-pre -c b.c && gcc-12 a.c b.o && ./a.out", wrong, "fails-like");
        row("a library with a member that is not needed",
            {{"a.c", failingIf("1")}, {"b.c", "int gone(void); int b(void) { return gone(); }\n"}},
            "gcc-12 -c b.c && ar rcs libb.a b.o && gcc-12 a.c libb.a && ./a.out", wrong, "fails-like");
        row("a compiler that is only tried out", {{"a.c", failingIf("1")}, {"try.c", "no"}},
            "gcc-12 -c try.c 2>/dev/null; gcc-12 a.c && ./a.out", wrong, "fails-like");
        row("directives that are left off", {{"a.c", failingIf("1", "int t;\n#pragma omp threadprivate(t)")}},
            "gcc-12 a.c && ./a.out", wrong, "fails-like");
        row("a comparison with a reference",
            {{"a.c", "#include <stdio.h>\nint main(void) { puts(\"sum=0\"); }\n"}, {"ref", "sum=45\n"}},
            "gcc-12 a.c && ./a.out >out && diff out ref", "prints-only:sum=45\nwrong", "fails-like");
        row("a result outside the folder", {{"a.c", failingIf("fputs(\"x\", fopen(v[1], \"a\"))")}},
            "gcc-12 a.c && ./a.out \"${PWD%/*}/log\"", wrong, "fails-like");
        row("CMake's OpenMP and ctest",
            {{"a.c",
              failingIf(
                  "threads() == 2",
                  "int threads(void) { int n = 0;\n#pragma omp parallel num_threads(2) reduction(+:n)\n++n;\nreturn n; }")},
             {"CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.20)\nproject(a C)\nfind_package(OpenMP)\nadd_executable(a a.c)\n"
              "target_link_libraries(a OpenMP::OpenMP_C)\nenable_testing()\nadd_test(a a)\n"}},
            "PATH=" + QFileInfo(CMAKE_PROGRAM).path() +
                ":$PATH; CC=gcc-12 cmake -B b . && make -C b && ctest --test-dir b --output-on-failure",
            wrong, "fails-like");
    }

    void buildsAsPeopleWriteThem()
    {
        QFETCH(Tree, files);
        QFETCH(QString, command);
        QJsonObject entry = machine();
        entry["toolchains"] =
            QJsonArray{entry["toolchains"][1], QJsonObject{{"family", "LLVM"},
                                                           {"version", "19"},
                                                           {"cc", "clang-19"},
                                                           {"flags", QJsonObject{{"omp", "-fopenmp"}}}}};
        Rig rig(entry);
        const CapturedFinding found = must(capture(rig, writeTree(rig.sandbox.path("work/a$b"), files), command));
        QTEST(found.variant.check.patterns(), "patterns");
        VERIFY_CONTAINS(keep(rig, found).text, "It reproduces");
        must(rig.run());
        const FindingPtr finding = rig.finding();
        const Cell& other = *finding->matrix.find(cellKeyOf("LLVM 19, CPU"));
        QTEST(keyOf(other.state) + (other.hasDoubt() ? " with a caution" : ""), "onLlvm");
        QCOMPARE_LE(QFileInfo(rig.sandbox.path("work/log")).size(), 1);
    }

    void aFailureThatStaysInItsFolderLeavesNoGreenCell()
    {
        Rig rig(machine());
        const QString folder = writeTree(
            rig.sandbox.path("p"),
            {{"a.c", "#include <unistd.h>\nint main(void) { return !access(\"flag\", F_OK); }\n"}, {"flag", ""}});
        const CapturedFinding found = must(capture(rig, folder, "gcc-12 a.c && ./a.out"));
        const Confirmation confirmation = keep(rig, found);
        QVERIFY(!confirmation.reproduces);
        VERIFY_CONTAINS(confirmation.text, "does not reproduce");
        must(rig.run());
        QCOMPARE(stateOf(rig.finding()->matrix, cell(12)), "unknown: runs disagree with the report");
        QCOMPARE(stateOf(rig.finding()->matrix, cell(11)), "unknown: passes, as it also does where the bug was seen");
    }

    void whatCannotBeCapturedIsExplained()
    {
        Rig rig(machine());
        const QString folder = writeTree(rig.sandbox.path("p"), {{"a.c", "int main(void) { return 1; }\n"}});
        VERIFY_CONTAINS(errorOf(capture(rig, folder + "/none", "make")), "has no folder");
        VERIFY_CONTAINS(errorOf(capture(rig, folder, "make")), "No targets specified");
        runByHand(folder, "gcc-12 a.c");
        VERIFY_CONTAINS(errorOf(capture(rig, folder, "./a.out")), "cannot tell how that was built");
        runByHand(folder, "echo '#include \"huge.h\"' >b.c; truncate -s 201M huge.h");
        VERIFY_CONTAINS(errorOf(capture(rig, folder, "gcc-12 -c -fno-such-option b.c")),
                        "above the limit of 200 MiB. The largest is " + folder + "/huge.h");
        QCOMPARE(QDir(m_lab.workdir()).entryList(QDir::Dirs | QDir::NoDotAndDotDot), QStringList());
    }

    void askingMakeRunsNoRecipe()
    {
        Rig rig(machine());
        const QString folder = writeTree(
            rig.sandbox.path("p"),
            {{"a.c", "int main(void) { return 1; }\n"},
             {"Makefile", "app: a.o stamp\n\tgcc-12 a.o -o app\na.o: a.c\n\tgcc-12 -c a.c\nstamp:\n\t+date +%N >stamp\n"
                          "a.d: a.c\n\tdate '+# %N' >a.d\n-include a.d\n"}});
        runByHand(folder, "make");
        const auto before = filesUnder(folder);
        QCOMPARE(namesIn(must(capture(rig, folder, "make && ./app"))), QStringList{"a.c"});
        VERIFY_CONTAINS(errorOf(capture(rig, folder, "./app")), "cannot tell how that was built");
        QCOMPARE(filesUnder(folder), before);

        runByHand(folder, "echo 'X := $(shell echo read >>count)' >>Makefile");
        VERIFY_CONTAINS(errorOf(capture(rig, folder, "make && ./app")), "cannot tell how that was built");
        QCOMPARE(readBytes(folder + "/count"), "read\n");
    }

    void cancellingStopsTheCommand()
    {
        Rig rig(machine());
        const QString folder = writeTree(rig.sandbox.path("p"), {{"a.c", ""}});
        Capture job(rig.jobs.queueFor(rig.machine), {rig.machine, folder, "echo started; echo; sleep 600"});
        std::optional<Result<CapturedFinding>> found;
        connect(&job, &Capture::done, this, [&](const Result<CapturedFinding>& result) { found = result; });
        connect(&job, &Capture::transcript, &job, &Capture::cancel);
        job.start();
        QTRY_VERIFY_WITH_TIMEOUT(found, patienceMs);
        VERIFY_CONTAINS(errorOf(must(found)), "cancelled");
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(folder), settlingMs);
    }
};

QTEST_GUILESS_MAIN(CaptureTest)
#include "tst_capture.moc"
