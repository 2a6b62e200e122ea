#include "tests/remote/rig.h"

using namespace faultline;
using namespace faultline::test;

namespace {

const Check passes{"out:PASS", {"crash:"}};
const SourceFile fortranMain{"m.f90", "!$omp barrier\nprint '(a)', 'PASS'\nend\n"};
const SourceFile helper{"h.c", "int h(void) { return 0; }\n"};

} // namespace

/// Tests what a run must prove about its compiler, its directives and its steps, with real compilers on this computer.
class ProofTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_jobs;

    QJsonObject here(QJsonObject changes = {}) const
    {
        if (!changes.contains("cc")) {
            changes["cc"] = "gcc-12";
        }
        return withToolchain({{"name", "here"},
                              {"workdir", m_jobs.path()},
                              {"poll_seconds", 0.02},
                              {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}}},
                             changes);
    }

    static QString outcomeOf(Rig& rig)
    {
        must(rig.run());
        const FindingPtr finding = rig.finding();
        const Cell& cell = finding->matrix.cells[0];
        if (finding->runs[0].isVoid()) {
            return finding->runs[0].voidText;
        }
        if (cell.state == CellState::Unknown) {
            return cell.reason;
        }
        return cell.hasDoubt() ? keyOf(cell.cautions.last()) : keyOf(cell.state);
    }

private slots:
    void ownStepsMustUseTheCellsCompilerAlone_data()
    {
        QTest::addColumn<QString>("build");
        QTest::addColumn<QString>("run");
        QTest::addColumn<QString>("outcome");
        const auto row = [](const char* what, const QString& build, const char* run, const char* outcome) {
            QTest::newRow(what) << build << run << outcome;
        };
        const QString c = "$CC -c h.c\n";
        row("both", c + "$FC m.f90 h.o -o repro", "", "correct");
        row("a generated source", c + "cp m.f90 g.f90; $FC g.f90 h.o -o repro", "", "correct");
        row("another preprocesses", "gcc-11 -E h.c >/dev/null; gcc --version; " + c + "$FC m.f90 h.o -o repro", "",
            "correct");
        row("another compiles", c + "gfortran-11 m.f90 h.o -o repro", "", "built with gfortran-11");
        row("another compiles a copy", c + "$FC -c m.f90; cp m.f90 z.f90; gfortran-11 z.f90 -o other", "./other",
            "built with gfortran-11");
        row("another after env", c + "$FC -c m.f90; env A=1 /usr/bin/gfortran-11 m.f90 -o repro", "",
            "built with /usr/bin");
        row("directives off", c + "$FC -fno-openmp m.f90 h.o -o repro", "", "switch the directives off");
        row("off where there are none", "$CC -fno-openmp -c h.c; $FC m.f90 h.o -o repro", "", "correct");
        row("off in a file of options", c + "echo -fno-openmp >o; $FC @o m.f90 h.o -o repro", "", "own-steps");
        row("another after timeout", c + "$FC -c m.f90; timeout 60 /usr/bin/gfortran-11 m.f90 -o repro", "",
            "built with /usr/bin/gfortran-11");
        row("a crash before &&", "", "./repro; sh -c 'kill -ABRT $$' && echo done\ntrue", "own-steps");
        row("another links", c + "$FC -c m.f90; gfortran-11 m.o h.o -o repro", "", "built with gfortran-11");
        row("another by a variable", c + "F=$(PATH=/usr/bin type -P gfortran-11); $F m.f90 h.o -o repro", "",
            "did not compile m.f90");
        row("another by its path", c + "$FC -c m.f90; /usr/bin/gfortran-11 m.f90 -o repro", "",
            "built with /usr/bin/gfortran-11");
        row("another in the run steps", "", "gfortran-11 m.f90 -o other; ./other", "built with gfortran-11");
        row("a build fails behind a pipe", c + "$FC m.f90 -o repro; $FC absent.f90 | tee log", "", "fails-differently");
        row("a run fails behind a pipe", "", "{ ./repro; exit 3; } | tee log", "fails-like");
        row("a pipe is closed early", "", "./repro; yes | head -1", "closed before its writer had finished");
    }

    void ownStepsMustUseTheCellsCompilerAlone()
    {
        QFETCH(QString, build);
        QFETCH(QString, run);
        QFETCH(QString, outcome);
        Rig rig(here());
        rig.createFrom({.id = "it", .check = passes, .build = build, .run = run}, {fortranMain, helper});
        VERIFY_CONTAINS(outcomeOf(rig), outcome);
    }

    void aFailureBehindAPipeInAMakefileCounts()
    {
        for (const auto& [ending, outcome] : {std::pair("true", "correct"), {"exit 3", "fails-like"}}) {
            Rig rig(here());
            rig.createFrom({.id = "it", .check = passes, .run = "make check"},
                           {fortranMain, {"Makefile", QString("check:\n\t{ ./repro; %1; } | tee log\n").arg(ending)}});
            QCOMPARE(outcomeOf(rig), outcome);
        }
    }

    void directivesInAHeaderAreProbedWithItsIncludersFlags()
    {
        for (const auto& [flags, outcome] : {std::pair("-O1", "correct"), {"-fno-openmp", "do not switch"}}) {
            Rig rig(here());
            ImportedFinding imported{.id = "it", .values = {.check = {"ok", {"crash:"}}}, .language = Language::C};
            imported.files = {{"p.c", "int main(void) {\n#include \"k.h\"\n}\n", flags},
                              {"k.h", "#pragma omp barrier\n"}};
            must(rig.workspace.create(imported));
            VERIFY_CONTAINS(outcomeOf(rig), outcome);
        }
    }

    void aDirectiveThatGccDropsInSilenceGivesNoPass()
    {
        for (const auto& [directive, outcome] :
             {std::pair("scope", QString("correct")), {"dispatch", reasons::ignoredDirective}}) {
            Rig rig(here());
            rig.create(
                {{"p.c", QString("void f(void) {}\nint main(void) {\n#pragma omp %1\nf();\n}\n").arg(directive)}},
                {"ok", {"crash:"}});
            QCOMPARE(outcomeOf(rig), outcome);
        }
    }

    void aCompilerCrashCountsWhereNoMacroIsDefined()
    {
        for (const auto& [symptom, outcome] :
             {std::pair("compile:internal", "fails-like"), {"wrong", "do not switch"}}) {
            Rig rig(here({{"flags", QJsonObject{{"omp", "-fopenmp-simd"}}}}));
            rig.create({{"p.c", "#pragma omp declare simd\n#error internal compiler error: in f\n"}},
                       {"ok", {symptom}});
            VERIFY_CONTAINS(outcomeOf(rig), outcome);
        }
    }

    void aVariableInTheFlagsIsRecorded()
    {
        Rig rig(here({{"setup", "export LEVEL=-O1"}}));
        rig.create({fortranMain}, passes, "$LEVEL");
        QCOMPARE(outcomeOf(rig), "correct");
        QVERIFY(rig.finding()->runs[0].environment.variables.contains("LEVEL=-O1"));
    }

    void linkerOptionsStayAroundTheirLibraries_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::newRow("-Wl") << "-Wl,--whole-archive '%1' -Wl,--no-whole-archive";
        QTest::newRow("-Xlinker") << "-Xlinker --whole-archive '%1' -Xlinker --no-whole-archive";
    }

    void linkerOptionsStayAroundTheirLibraries()
    {
        QFETCH(QString, flags);
        Rig rig(here());
        const QString source = rig.sandbox.write(
            "a.c", "#include <stdio.h>\n__attribute__((constructor)) static void f(void) { puts(\"PASS\"); }\n");
        outputOf("gcc-12", {"-c", source, "-o", rig.sandbox.path("a.o")});
        outputOf("ar", {"rc", rig.sandbox.path("liba.a"), rig.sandbox.path("a.o")});
        rig.create({{"p.c", "int main(void) { return 0; }\n"}, helper}, passes, flags.arg(rig.sandbox.path("liba.a")));
        QCOMPARE(outcomeOf(rig), "correct");
    }

    void directivesThatAreOffGiveNoResult_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("flags");
        const QString rest = "      print '(a)', 'PASS'\n      end\n";
        QTest::newRow("free form") << "p.f90" << "  !$acc bogus\n" + rest << "";
        QTest::newRow("free form in .F") << "p.F" << "  !$acc bogus\n" + rest << "-ffree-form";
        QTest::newRow("fixed form in .fpp") << "p.fpp" << "C$ACC BOGUS\n" + rest << "";
    }

    void directivesThatAreOffGiveNoResult()
    {
        QFETCH(QString, file);
        QFETCH(QString, text);
        QFETCH(QString, flags);
        QCOMPARE(modelOf({{file, text}}, Language::Fortran), Model::OpenAcc);
        Rig rig(here());
        rig.createFrom({.id = "it", .check = passes, .flags = flags, .model = Model::OpenMp}, {{file, text}});
        VERIFY_CONTAINS(outcomeOf(rig), "do not switch the program's directives on");
    }

    void eachLanguageWithDirectivesIsProbedOnTheDevice()
    {
        Rig rig(withDevice(here()));
        rig.create({fortranMain, {"k.c", "void k(void) {\n#pragma omp target\n;\n}\n"}}, passes);
        const FindingPtr finding = rig.finding();
        const QString script = must(planJob(rig.machine, {{finding, rig.machine.cellsFor(finding->program)}})).script;
        QCOMPARE(script.count("step probe-run"), 2);
        VERIFY_CONTAINS(script, "gcc-12 -fopenmp ../probe-omp.c");
    }

    void aVersionCommandDoesNotHideAnotherVendor()
    {
        Rig rig(here({{"cc", "clang-19"}, {"version_command", "echo " + gfortranVersion(12)}}));
        rig.create({fortranMain, helper}, passes);
        must(rig.run());
        const Run run = rig.finding()->runs[0];
        QCOMPARE(run.voidCause, VoidCause::Compiler);
        VERIFY_CONTAINS(run.compilerBanner, "GNU Fortran");
        VERIFY_CONTAINS(run.compilerBanner, "InstalledDir");
    }

    void aNamedBuildFolderIsMadeAndRemoved()
    {
        Rig rig(here());
        const QString folder = rig.sandbox.path("the/folder");
        ImportedFinding imported{.id = "it", .values = {.check = {"out:the/folder", {"wrong"}}}};
        imported.files = {{"p.f90", "character(999) :: here\ncall getcwd(here)\nprint '(a)', trim(here)\nend\n"}};
        imported.checkout = CheckoutLink{.extras = {.buildFolders = {{"a", folder}}}};
        must(rig.workspace.create(imported));
        QCOMPARE(outcomeOf(rig), "correct");
        QVERIFY(!QFile::exists(folder));

        rig.sandbox.write("the/folder/theirs", "kept");
        must(rig.run());
        VERIFY_CONTAINS(rig.finding()->runs[1].voidText, "build folder that it needs could not be made");
        QCOMPARE(QDir(folder).entryList(QDir::Files), QStringList{"theirs"});
    }

    void anEditOfTheMachinesFileReachesTheList()
    {
        Rig rig(here());
        rig.create({fortranMain}, passes);
        QCOMPARE(outcomeOf(rig), "correct");
        QCOMPARE(must(rig.workspace.list())[0].tiles, "c");
        writeMachines({here({{"flags", QJsonObject{{"omp", "-fopenmp -O2"}}}})});
        QCOMPARE(must(must(Workspace::open(rig.sandbox.workspace(), Workspace::Missing::Fail)).list())[0].tiles, ".");
        writeFile(machines::filePath(), "{,");
        QCOMPARE(must(must(Workspace::open(rig.sandbox.workspace(), Workspace::Missing::Fail)).list())[0].tiles, ".");
        writeMachines({here()});
        QCOMPARE(must(must(Workspace::open(rig.sandbox.workspace(), Workspace::Missing::Fail)).list())[0].tiles, "c");
    }
};

QTEST_GUILESS_MAIN(ProofTest)
#include "tst_proof.moc"
