#include "models/workspace/ticketing.h"
#include "tests/remote/rig.h"
#include "tests/support/projects.h"

using namespace faultline;
using namespace faultline::test;

namespace {

const QByteArray emptyMain = "int main(void) { return 0; }\n";
const QByteArray offloading = "#include <stdio.h>\nint main(void) {\nint kept = 3;\n#pragma omp target map(to: kept)\n"
                              "kept = -1;\nprintf(\"kept=%d\\n\", kept);\nreturn 0;\n}\n";

enum class Where { Gcc, ClangDevice, ClangGpu };

} // namespace

/// Reruns each kind of bug and of program with real compilers on this computer.
class BugKindsTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_jobs;

    QJsonObject here(Where where) const
    {
        QJsonObject target{{"name", "T"}, {"device", where != Where::Gcc}};
        QJsonObject toolchain = gfortranToolchain(12);
        toolchain["cc"] = "gcc-12";
        toolchain["cxx"] = "g++-12";
        if (where != Where::Gcc) {
            target["flags"] = QJsonObject{{"LLVM", where == Where::ClangGpu ? "--offload-arch=gfx906 -nogpulib"
                                                                            : "-fopenmp-targets=x86_64-pc-linux-gnu"}};
            toolchain = {{"family", "LLVM"},
                         {"version", "19"},
                         {"cc", "clang-19"},
                         {"cxx", "clang++-19"},
                         {"flags", QJsonObject{{"omp", "-fopenmp"}}},
                         {"setup", "export LD_LIBRARY_PATH=/usr/lib/llvm-19/lib"}};
        }
        return {{"name", "here"},
                {"workdir", m_jobs.path()},
                {"poll_seconds", 0.02},
                {"targets", QJsonArray{target}},
                {"toolchains", QJsonArray{toolchain}}};
    }

    /// Returns the cell's state with the kind of failure, or why it has none.
    static QString outcomeOf(Rig& rig, NewFinding request, const Tree& files)
    {
        request.id = "it";
        request.paths = {writeTree(rig.sandbox.path("program"), files)};
        must(rig.workspace.create(must(readNewFinding(request, {}))));
        must(rig.run());
        const FindingPtr finding = rig.finding();
        const Cell& cell = finding->matrix.cells[0];
        if (finding->runs[0].isVoid()) {
            return "void: " + keyOf(finding->runs[0].voidCause);
        }
        const QString only = cell.lastStep() == LastStep::Run ? QString() : " (" + keyOf(cell.lastStep()) + ")";
        return (cell.state == CellState::Unknown ? cell.reason
                : cell.showsBug()                ? finding->failure
                                                 : keyOf(cell.state)) +
               only + (cell.hasDoubt() ? " with a caution" : "");
    }

private slots:
    void aPassWithFlagsThatTheReporterLackedHasACaution()
    {
        Rig rig(here(Where::Gcc));
        const ReportedFailure seen{{{"GCC", "9.1"}, "T"}, "gcc -O2 a.c && ./a.out", "Aborted (core dumped)\n"};
        const QString folder = writeTree(rig.sandbox.path("program"), {{"a.c", emptyMain}});
        must(rig.workspace.create(must(readNewFinding({.id = "it",
                                                       .paths = {folder},
                                                       .flags = "-O2",
                                                       .extras = {.flags = {{"GCC", "-O0"}}},
                                                       .reportedFailures = {seen}},
                                                      {}))));
        must(rig.run());
        const FindingPtr finding = rig.finding();
        QVERIFY(finding->matrix.cells.last().cautions.contains(Caution::OtherFlags));
    }

    void isDecidedAsByHand_data()
    {
        QTest::addColumn<Where>("where");
        QTest::addColumn<NewFinding>("request");
        QTest::addColumn<Tree>("files");
        QTest::addColumn<QString>("outcome");
        const auto row = [](const char* name, Where where, const NewFinding& request, const Tree& files,
                            const char* outcome) { QTest::newRow(name) << where << request << files << outcome; };
        using enum Where;
        const Check builds{"ok", {"compile:"}};
        const Tree noMain{{"lib.f90", "subroutine s\n!$omp declare target\nend\n"}};
        row("-c", Gcc, {.check = builds, .flags = "-c"}, noMain, "correct (compile)");
        row("-fsyntax-only", Gcc, {.check = builds, .flags = "-fsyntax-only"}, noMain, "correct (compile)");
        row("-S to the output", Gcc, {.check = {"out:.globl", {"wrong"}}, .flags = "-S -o -"}, noMain,
            "correct (compile)");
        row("link only", Gcc, {.check = builds, .stopAfter = LastStep::Link}, noMain, "refused at link time (link)");
        row("linked and not run", Gcc, {.check = builds, .stopAfter = LastStep::Link},
            {{"a.c", "int main(void) { return 1; }\n"}}, "correct (link)");
        row("own steps that only compile", Gcc,
            {.check = builds, .build = "$FC -fsyntax-only lib.f90", .stopAfter = LastStep::Compile}, noMain,
            "correct (compile)");
        row("own steps that compile nothing", Gcc, {.check = builds, .build = "true", .stopAfter = LastStep::Compile},
            noMain, "void: own-steps");
        row("compiled with the directives off", Gcc, {.check = builds, .flags = "-c -fno-openmp"}, noMain,
            "void: flags");
        row("compiled for a GPU that is not there", ClangGpu, {.check = builds, .flags = "-c"}, {{"a.c", offloading}},
            "correct (compile)");
        const Tree refused{{"a.c", "int main(void) {\n#pragma omp target map(missing)\n;\n}\n"}};
        row("refused where nothing links", ClangGpu, {.check = {"ok", {"compile:missing"}}}, refused,
            "refused at compile time");
        row("only the probe's own failure", ClangGpu, {.check = builds}, {{"a.c", offloading}}, "void: device");

        const Tree unused{{"a.c", "int main(void) { int unused; return 0; }\n"}};
        row("no OpenMP header", Gcc, {.check = builds, .flags = "-c"}, {{"a.c", "#include <x/omp.h>\n"}},
            "void: compiler");
        row("false warning", Gcc, {.check = {"ok", {"warning:unused"}}, .flags = "-Wall"}, unused, "false warning");
        row("no false warning", Gcc, {.check = {"ok", {"warning:unused"}}}, unused, "correct");
        row("missing warning", Gcc, {.check = {"warning:unused", {"built"}}}, unused, "missing warning");
        row("warning that is due", Gcc, {.check = {"warning:unused", {"built"}}, .flags = "-Wall"}, unused, "correct");
        row("accepted though invalid", Gcc, {.check = {"refused", {"built"}}}, unused, "accepts an invalid program");
        row("refused as it must be", Gcc, {.check = {"refused", {"built"}}}, refused, "correct");
        row("a crash is no refusal", Gcc, {.check = {"refused", {"built"}}},
            {{"a.f90", readBytes(SOURCE_DIR "/resources/demo/programs/acc-private-allocatable.f90")}},
            "fails-differently");

        const Tree pi{{"a.f90", "print *, 'pi =', 4 * atan(1.0)\nend\n"}};
        row("within a tolerance", Gcc, {.check = {"prints:pi = 3.14159 +- 1e-5", {"wrong"}}}, pi, "correct");
        row("outside it", Gcc, {.check = {"prints:pi = 3.14159 +- 1e-7", {"wrong"}}}, pi, "wrong answer");
        const Tree timed{{"a.f90", "print *, 'time =', 2.5, ' sum =', 10\nend\n"}};
        row("too slow", Gcc, {.check = {"prints:sum = 10", {"slow:time > 2"}}}, timed, "too slow");
        row("fast enough", Gcc, {.check = {"prints:sum = 10", {"slow:time > 3"}}}, timed, "correct");
        row("slow and wrong", Gcc, {.check = {"prints:sum = 11", {"slow:time > 2"}}}, timed, "fails-differently");
        row("no such value", Gcc, {.check = {"ok", {"slow:elapsed > 2"}}}, timed,
            "the measured value is not in the output");
        row("no control", Gcc, {.check = {"ok", {"slow:time > 2 x control"}}}, timed,
            "no timed control to compare with");

        row("arguments, input, variables and a family's flags", Gcc,
            {.check = {"out:a b/7/x y/2", {"wrong"}},
             .arguments = "'a b'",
             .input = "data/in.txt",
             .runFolder = "data",
             .extras = {{{"gcc", "-DN=2"}, {"LLVM", "-DN=3"}}, {"V=x y"}}},
            {{"a.c",
              "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char** v) {\n"
              "return !fopen(\"in.txt\", \"r\") || printf(\"%s/%c/%s/%d\", v[c - 1], getchar(), getenv(\"V\"), N) < 0; }\n"},
             {"data/in.txt", "7"}},
            "correct");

        const Check ends{"ok", {"crash:"}};
        row("modules in any order", Gcc, {.check = ends},
            {{"a.f90", "use z\ncall s\nend\n"},
             {"b/sub.f90", "submodule (z) y\ncontains\nmodule procedure s\nend procedure\nend submodule\n"},
             {"z.f90", "module z\ninterface\nmodule subroutine s\nend subroutine\nend interface\nend module\n"}},
            "correct");
        row("a source that is included", Gcc, {.check = ends},
            {{"a.c", "#include \"parts/b.c\"\n"}, {"parts/b.c", emptyMain}}, "correct");
        row("Fortran with C++", Gcc, {.check = ends},
            {{"a.f90", "call f\nend\n"},
             {"f.cpp", "#include <string>\nextern \"C\" void f_() { std::string s(99, 1); }\n"}},
            "correct");
        row("every byte", Gcc, {.check = {"out:13 10 0 255 246", {"wrong"}}},
            {{"a.c",
              "\xEF\xBB\xBF#include <stdio.h>\r\n#include \"empty.h\"\r\nint main(void) { FILE* f = fopen(\"d\", \"rb\");\r\n"
              "for (int c; (c = getc(f)) != EOF;) printf(\"%d \", c); printf(\"%d\", 255 & *\"\xf6\"); }\r\n"},
             {"empty.h", ""},
             {"d", QByteArray("\r\n\0\377", 4)}},
            "correct");
        row("preprocessed", Gcc, {.check = ends}, {{"a.ii", "# 1 \"a.cpp\"\nint main() {}\n"}}, "correct");
        row("LLVM IR", ClangGpu, {.check = builds, .flags = "-c"}, {{"a.ll", "define i32 @f() {\nret i32 0\n}\n"}},
            "correct (compile)");
        row("HIP", ClangGpu, {.check = builds, .flags = "-S -emit-llvm -nogpuinc --offload-device-only"},
            {{"a.hip", "__attribute__((device)) int f() { return 1; }\n"}}, "correct (compile)");
        row("a front end's line", ClangDevice,
            {.check = builds, .flags = "-cc1 -fopenmp -fopenmp-targets=x86_64-pc-linux-gnu -emit-llvm -o -"},
            {{"a.c", "void f(void) {\n#pragma omp parallel\n;\n}\n"}}, "correct (compile)");

        const Check keeps{"out:kept=3", {"wrong"}};
        row("probes under OpenMP 4.5", ClangDevice, {.check = keeps, .flags = "-fopenmp-version=45"},
            {{"a.c", offloading}}, "correct");
        row("the host under OpenMP 4.5", ClangDevice,
            {.check = keeps, .flags = "-fopenmp-version=45", .extras = {{}, {"OMP_TARGET_OFFLOAD=disabled"}}},
            {{"a.c", offloading}}, "void: device");
        row("probes under the program's own options", ClangDevice,
            {.check = keeps,
             .flags = "-include config.h @more -Werror -Weverything -Wno-unused-macros -Dputs=missing -std=c89 -o app"},
            {{"a.c", offloading}, {"config.h", "#include <stdio.h>\n"}, {"more", "-Wno-everything\n"}}, "correct");
    }

    void isDecidedAsByHand()
    {
        QFETCH(Where, where);
        QFETCH(NewFinding, request);
        QFETCH(Tree, files);
        Rig rig(here(where));
        QTEST(outcomeOf(rig, request, files), "outcome");
    }

    void speedIsComparedWithTheControlOfTheSameJob()
    {
        Rig rig(here(Where::Gcc));
        const QString control = rig.sandbox.write("main.f90", "print *, 'time =', 0.5\nend\n");
        QCOMPARE(outcomeOf(rig,
                           {.check = {"ok", {"slow:time > 3 x control"}},
                            .build = "$FC -c other.f90 && $FC main.f90 other.o -o repro",
                            .controls = {{"without the clause", control}}},
                           {{"main.f90", "print *, 'time =', 2.0\nend\n"}, {"other.f90", "subroutine s\nend\n"}}),
                 "too slow");
        QCOMPARE(rig.finding()->matrix.cells[0].message,
                 "time has a median of 2 over 5 runs, and the bound is 3 times the control's 0.5");
        VERIFY_CONTAINS(rig.finding()->controls[0].results, ": correct");
        const QString ticket = must(composeTicket(rig.workspace, "it", {Tracker::Gcc}, {})).whole();
        VERIFY_CONTAINS(ticket, "too slow");
        QVERIFY(!ticket.contains("wrong"));

        must(rig.workspace.edit("it", edits::setSymptoms("slow:time > 5 x control")));
        QCOMPARE(rig.finding()->matrix.cells[0].state, CellState::Correct);
    }

    void aBuildForTheHostDoesNotColourADevicesCell()
    {
        QJsonObject machine = here(Where::ClangGpu);
        machine["targets"] = QJsonArray{QJsonObject{{"name", "T"}, {"device", true}}};
        Rig rig(machine);
        rig.create({{"a.c", offloading}}, {"ok"}, "-c");
        VERIFY_CONTAINS(errorOf(planJob(rig.machine, {{rig.finding(), rig.machine.cellsFor(rig.finding()->program)}})),
                        "no flag makes this compiler build for that device");
    }
};

QTEST_GUILESS_MAIN(BugKindsTest)
#include "tst_bugkinds.moc"
