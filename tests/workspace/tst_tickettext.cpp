#include "models/domain/finding/derive.h"
#include "models/domain/tracking/publicticket.h"
#include "models/formats/specpdf.h"
#include "models/tickets/evidence/authornotes.h"
#include "models/tickets/text/argument.h"
#include "models/tickets/text/opening.h"
#include "models/workspace/ticketing.h"
#include "tests/support/checkout.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;
using namespace faultline::tickets;

namespace {

const QString kernelProgram =
    "program p\ninteger :: n\n!$omp target map(n)\nn = 1\n!$omp end target\nprint *, n\nend\n";

Section sectionOf(const Composition& ticket, const QString& name)
{
    const auto found = std::ranges::find(ticket.sections, name, &Section::name);
    return found == ticket.sections.end() ? Section() : *found;
}

QString checklistOf(const Composition& ticket)
{
    QStringList lines;
    for (const Shortfall& shortfall : ticket.shortfalls) {
        lines << (shortfall.forbids ? "! " : "- ") + shortfall.text;
    }
    return lines.join('\n');
}

/// Composes tickets for a finding whose runs are given as text, so that any compiler and GPU can be described.
struct Scene {
    StoredFinding stored;
    Options options;
    QString templateText;
    QString user;

    explicit Scene(const Check& check, const QString& text = kernelProgram, const QString& name = "p.f90")
    {
        stored.imported = {.id = "it", .values = {.title = "it", .check = check}, .files = {{name, text}}};
        stored.imported.language = compiledLanguage(name).value_or(Language::Fortran);
        stored.sourceRevision = stored.imported.program().revision();
    }

    Run& add(const QString& cellKey, const QString& observation)
    {
        Run run = runOf(cellKey, observation);
        run.revision = stored.sourceRevision;
        run.commands = "fc p.f90 -o repro\n./repro";
        stored.runs << run;
        return stored.runs.last();
    }

    Result<Composition> tryTicket(Tracker tracker)
    {
        options.tracker = tracker;
        return compose({.finding = std::make_shared<Finding>(withDetails(derive(stored))),
                        .options = options,
                        .templateText = templateText.isEmpty() ? Template::builtIn(tracker) : templateText,
                        .user = user});
    }

    Composition ticket(Tracker tracker = Tracker::Gcc) { return must(tryTicket(tracker)); }
    QString text(const QString& section, Tracker tracker = Tracker::Gcc)
    {
        return sectionOf(ticket(tracker), section).text;
    }
    void apply(const Edit& edit) { must(edit.apply(stored.imported.values, {Finding(), {}})); }
};

} // namespace

class TicketTextTest : public QObject
{
    Q_OBJECT

private slots:
    void theFirstParagraphSaysWhatWhereHowOftenAndSinceWhen()
    {
        Scene scene({"out:n=1", {"out:n=0"}});
        scene.add("GCC 12.1, MI250X", "RUN_OK rc=0\nn=1");
        for (const char* cell : {"GCC 13.1, MI250X", "GCC 14.1, CPU", "GCC 14.1, MI250X", "GCC 14.1, MI250X"}) {
            scene.add(cell, "RUN_OK rc=0\nn=0");
        }
        QCOMPARE(
            scene.text("symptom"),
            "Built with GCC 14.1, this Fortran OpenMP program gives a wrong answer on MI250X. It does so in 2 of 2 runs. "
            "This is a regression: GCC 12.1 is correct there, and GCC 13.1 is the first after it that is known to fail.");
        QVERIFY(scene.ticket().title.startsWith("[13/14 Regression] [OpenMP] "));

        // A pass on another target does not make it a regression.
        scene.options.cell = {.target = "CPU"};
        VERIFY_CONTAINS(scene.text("symptom"), "on the CPU. It was run once. No earlier release was tested there.");
        QVERIFY(!scene.ticket().title.contains("Regression"));
        scene.options.cell = {.toolchain = "GCC 12.1"};
        VERIFY_CONTAINS(errorOf(scene.tryTicket(Tracker::Gcc)), "there are: GCC 13.1, MI250X; GCC 14.1, ");

        scene.options.cell = {};
        scene.apply(edits::chooseTicketCell(Tracker::Gcc, cellKeyOf("GCC 13.1, MI250X")));
        QCOMPARE(scene.ticket().cellKey.label(), "GCC 13.1, MI250X");
        scene.apply(edits::chooseTicketCell(Tracker::Gcc, cellKeyOf("GCC 12.1, MI250X")));
        QCOMPARE(scene.ticket().cellKey.label(), "GCC 14.1, MI250X");
    }

    void theExpectationIsInWords_data()
    {
        QTest::addColumn<QString>("expect");
        QTest::addColumn<QString>("symptom");
        QTest::addColumn<QString>("failure");
        QTest::addColumn<QString>("pass");
        QTest::addColumn<QString>("words");
        const QString crash = "COMPILE_FAIL rc=1\np.f90:3:1: internal compiler error: in f, at a.cc:1";
        QTest::newRow("text") << "out:n=1" << "compile:internal" << crash << ""
                              << "The build succeeds. The program exits with status 0, and its output includes:\nn=1";
        QTest::newRow("tolerance")
            << "prints:x = 1.5 +- 0.1" << "wrong" << "RUN_OK rc=0\nx = 3" << ""
            << "The program exits with status 0, and its output includes this, with each number within 0.1:\nx = 1.5";
        QTest::newRow("regex") << R"(outre:n=(?!0)\d)" << "out:n=0" << "RUN_OK rc=0\nn=0" << "RUN_OK rc=0\nn=7"
                               << "The program prints the right answer.\n\nFor example, with LLVM 19.1:\nn=7";
        QTest::newRow("regex alone") << R"(outre:n=(?!0)\d)" << "out:n=0" << "RUN_OK rc=0\nn=0" << "" << "";
        QTest::newRow("refusal") << "refused:not.*allowed" << "compile:internal" << crash
                                 << "COMPILE_FAIL rc=1\nerror: it is not at all allowed\n1 error generated."
                                 << "The compiler rejects the program with an error message, and does not crash.\n\n"
                                    "For example, with LLVM 19.1:\nerror: it is not at all allowed";
        QTest::newRow("warning") << "warning:unused variable" << "built" << "RUN_OK rc=0\n"
                                 << ""
                                 << "The compiler accepts the program, and warns about it:\nunused variable";
        QTest::newRow("hang") << "ok" << "runhang" << "RUN_TIMEOUT rc=124\n"
                              << ""
                              << "The program runs to its end and exits with status 0.";
        QTest::newRow("no check") << "" << "compile:internal" << crash << ""
                                  << "The build succeeds. The program runs to its end and exits with status 0.";
    }

    void theExpectationIsInWords()
    {
        QFETCH(QString, expect);
        QFETCH(QString, symptom);
        QFETCH(QString, failure);
        QFETCH(QString, pass);
        QFETCH(QString, words);
        Scene scene({expect, {symptom}});
        scene.add("GCC 14.1, CPU", failure);
        if (!pass.isEmpty()) {
            scene.add("LLVM 19.1, CPU", pass);
        }
        QCOMPARE(scene.text("expected").section('\n', 1), words);
        QCOMPARE(checklistOf(scene.ticket()).contains("! Nothing says in words"), words.isEmpty());
        QVERIFY(!expect.startsWith("refused") ||
                scene.text("others").endsWith("LLVM 19.1: rejects it as it should on CPU"));
    }

    void otherFailuresAreNotHidden()
    {
        Scene scene({"out:n=1", {"crash:Memory access fault|libgomp"}});
        scene.add("CCE 19.0, MI300A", "RUN_OK rc=0\nn=5");
        scene.add(
            "CCE 21.0, MI300A",
            "RUN_FAIL rc=134\nMemory access fault by GPU node-7 (Agent handle: 0x4d5c50) on address 0x6000. Reason: Unknown.");
        scene.add("GCC 16.2, MI300A", "RUN_FAIL rc=1\nlibgomp: [0x8dfdd0,32768] is not mapped");
        scene.add("NVHPC 25.1, A100", "RUN_OK rc=0\nn=1");
        const Composition ticket = scene.ticket(Tracker::Hpe);
        QCOMPARE(ticket.title, "Compiler bug for HPE: \"Memory access fault by GPU. Reason: Unknown.\" with target");
        VERIFY_CONTAINS(
            ticket.body,
            "- CCE 19.0: fails in another way on MI300A (the answer is wrong)\n- CCE 21.0: fails on MI300A\n");
        VERIFY_CONTAINS(ticket.body, "CCE 19.0 on MI300A:\nn=5\n");
        VERIFY_CONTAINS(ticket.body, "- GCC 16.2: fails on MI300A (");
        VERIFY_CONTAINS(ticket.body, "- NVHPC 25.1: correct on A100\n");
        VERIFY_CONTAINS(errorOf(scene.tryTicket(Tracker::Llvm)), "nothing to report");
    }

    void llvmTakesCrashesOfCompilersBuiltOnIt()
    {
        Scene scene({"ok", {"compile:."}});
        scene.add("Intel 2025.1, PVC",
                  "COMPILE_FAIL rc=1\np.f90(3): error #5623: **Internal compiler error: internal abort**");
        VERIFY_CONTAINS(errorOf(scene.tryTicket(Tracker::Llvm)), "nothing to report");
        VERIFY_CONTAINS(scene.ticket(Tracker::Intel).link.url, "community.intel.com/t5/Intel-Fortran-Compiler/");

        Run& run = scene.add("AFAR 24.3.0, MI300A", "COMPILE_FAIL rc=1\nLLVM ERROR: aborting");
        run.compilerBanner = "AMD flang version 24.0.0git (https://github.com/ROCm/llvm-project.git 3ba19712e9fb)";
        run.environment = {.system = "SLES 15", .cpu = "EPYC", .rocm = "7.2.0"};
        VERIFY_CONTAINS(scene.ticket(Tracker::Llvm).body, "3ba19712e9fb");
        VERIFY_CONTAINS(checklistOf(scene.ticket(Tracker::Llvm)), "LLVM's own compiler has not shown this crash");
        QVERIFY(scene.ticket(Tracker::Amd).link.url.startsWith("https://github.com/ROCm/llvm-project/issues/new?"));

        QStringList fields;
        for (const FormField& field : scene.ticket(Tracker::TheRock).fields) {
            fields << field.label + ": " + field.text.section('\n', 0, 0).left(12);
        }
        QCOMPARE(fields.join('|'),
                 "Title: [Issue]: \"LL|Problem Description: AFAR 24.3.0 |Operating System: SLES 15|CPU: EPYC|"
                 "GPU: MI300A|ROCm Version: 7.2.0|ROCm Component: AFAR 24.3.0|"
                 "Steps to Reproduce: #### Program|Additional Information: #### Results");
    }

    void editsSurviveNewEvidenceAndAreMarked()
    {
        Scene scene({"out:n=1", {"out:n=0"}});
        scene.add("GCC 14.1, CPU", "RUN_OK rc=0\nn=0");
        const auto edit = [&](const QString& name, const QString& text) {
            scene.apply(edits::setSection(Tracker::Gcc, sectionOf(scene.ticket(), name), text));
        };
        edit("symptom", "Mine, in /home/ada/x.");
        edit("workaround", "Workaround:\nNone.");
        edit("environment", "");
        edit("title", "My\ntitle");
        Composition ticket = scene.ticket();
        QVERIFY(ticket.whole().startsWith("My title\n\nMine, in $HOME/x.\n\n"));
        QVERIFY(ticket.body.endsWith("Workaround:\nNone.\n"));
        QVERIFY(!checklistOf(ticket).contains("have changed"));

        scene.add("GCC 14.1, CPU", "RUN_OK rc=0\nn=0");
        edit("symptom", "Mine still.");
        ticket = scene.ticket();
        QVERIFY(ticket.body.startsWith("Mine still."));
        VERIFY_CONTAINS(sectionOf(ticket, "symptom").outdatedBasis.value_or(QString()), "It was run once.");
        QVERIFY(!sectionOf(ticket, "workaround").outdatedBasis);
        QVERIFY(checklistOf(ticket).startsWith("! The facts under “First paragraph” have changed"));
        scene.apply(edits::acceptSection(Tracker::Gcc, sectionOf(ticket, "symptom")));
        QVERIFY(!checklistOf(scene.ticket()).contains("have changed"));

        scene.templateText = "title: x\n\n{{version}}";
        QCOMPARE(scene.ticket().body, "14.1\n\nMine still.\n\nWorkaround:\nNone.\n");
        scene.templateText.clear();
        scene.apply(edits::restoreSection(Tracker::Gcc, "symptom"));
        VERIFY_CONTAINS(scene.text("symptom"), "2 of 2 runs");
    }

    void theWordsAndTemplatesOfTheFirstReleaseStillWork()
    {
        Scene scene({"out:n=1", {"out:n=0"}});
        scene.add("LLVM 19.1, CPU", "RUN_OK rc=0\nn=0");
        scene.stored.imported.values.wordings = {{Tracker::Llvm, "Old title", "Old *words*."}};
        QCOMPARE(scene.ticket(Tracker::Llvm).title, "[Flang][OpenMP] Old title");
        QCOMPARE(scene.text("description", Tracker::Llvm), "Old *words*.");
        QVERIFY(sectionOf(scene.ticket(Tracker::Llvm), "description").isEdited);
        scene.templateText = "asks: a; b\nneeds: job_ids\n\n{{toolchain}}";
        for (const QString& name :
             QString("title description symptom version gpu model program commands expected observed "
                     "line_note results releases specification depends control witnesses workaround "
                     "modules host job_ids rocm_version driver_version regression_tag gcc_component "
                     "gcc_keywords llvm_frontend")
                 .split(' ')) {
            scene.templateText += "\n\n{{" + name + "}}";
        }
        QVERIFY(scene.ticket(Tracker::Llvm).body.startsWith("LLVM 19.1\n\nOld title\n\nOld *words*."));
    }

    void whatForbidsSendingComesFirst()
    {
        Scene scene({"out:n=1", {"out:n=0"}});
        scene.add("LLVM 19.1, CPU", "RUN_OK rc=0\nn=0");
        Verdict verdict{Legality::Legal, "a*b <T> in `c*d`, says @ada at p.f90:3", {}, {}, scene.stored.sourceRevision};
        scene.stored.imported.values.verdict = verdict;
        scene.stored.imported.values.citations = must(parseCitations("OpenMP 5.2 §5.8.3 p.150"));
        QCOMPARE(scene.text("argument", Tracker::Llvm),
                 "### Why the program is legal\na\\*b \\<T\\> in `c*d`, says `@ada` at p.f90:3\n\n"
                 "- OpenMP 5.2 §5.8.3 p.150 (map Clause)");
        QVERIFY(!checklistOf(scene.ticket(Tracker::Llvm)).contains('!'));

        verdict.value = Legality::Illegal;
        scene.stored.imported.values.verdict = verdict;
        const Composition ticket = scene.ticket(Tracker::Llvm);
        QVERIFY(checklistOf(ticket).startsWith("! The verdict is “illegal”"));
        QVERIFY(!ticket.body.contains("ada") && !ticket.body.contains("is legal"));
    }

    void lineNumbersFitTheProgram_data()
    {
        QTest::addColumn<QString>("printed");
        QTest::addColumn<QString>("fitted");
        QTest::addColumn<bool>("isWhatRan");
        const auto row = [](const char* name, const QString& form, bool isWhatRan = true) {
            QTest::newRow(name) << form.arg(13) << form.arg(3) << isWhatRan;
        };
        row("GCC", "/tmp/b/p.f90:%1:7: Error\nin f, at omp-low.cc:13");
        row("gfortran's runtime", "At line %1 of file p.f90");
        row("CCE", "ftn-1 ftn: ERROR P, File = p.f90, Line = %1, Column = 13");
        row("NVHPC", "NVFORTRAN-S-0155-Bad (p.f90: %1)");
        row("NVHPC's runtime", " File: /a/p.f90\n Function: p:1\n Line: %1");
        row("EDG", "\"p.f90\", line %1: error");
        row("Intel", "p.f90(%1): error #13");
        row("MLIR", "error: loc(\"/a/p.f90\":%1:1): no");
        row("a kernel", "Kernel 'omp target in _QQmain @ %1 (__omp_offloading_14_2a2f__QQmain_l%1)'");
        row("another copy's kernel", "p_$ck_L%1_1", false);
        QTest::newRow("quoted line") << "p.f90:24:1:\n   24 | n = 1\n      | 1"
                                     << "p.f90:4:1:\n    4 | n = 1\n      | 1" << false;
        QTest::newRow("the program's own words") << "line=13 sum=9 @ 13 (x)" << "line=13 sum=9 @ 13 (x)" << true;
        QTest::newRow("a crash's own source")
            << "p.f90:14:1: internal compiler error: in f, at a.cc:9\n   14 | x"
            << "p.f90:4:1: internal compiler error: in f, at a.cc:9\n    4 | x" << true;
        QTest::newRow("other file") << "omp.h:13:1:\n   13 | n = 1" << "omp.h:13:1:\n   13 | n = 1" << true;
        QTest::newRow("only kernel") << "__omp_offloading_1_2_p_l20 " << "__omp_offloading_1_2_p_l3 " << false;
        QTest::newRow("unknown") << "p.f90:40: error" << "p.f90:40: error" << false;
    }

    void lineNumbersFitTheProgram()
    {
        QFETCH(QString, printed);
        QFETCH(QString, fitted);
        QFETCH(bool, isWhatRan);
        const auto fileAt = [](const QString& path) {
            return path.endsWith("p.f90")
                       ? std::optional(NumberedFile{{"p.f90", kernelProgram}, Syntax::FreeFortran, 10})
                       : std::nullopt;
        };
        const FittedOutput output = withFittedLines(printed, {fileAt, "p.f90", isWhatRan});
        QCOMPARE(output.text, fitted);
        QCOMPARE(output.lines == FittedOutput::Lines::Unknown, QTest::currentDataTag() == QString("unknown"));
    }

    void aHeaderGoesOnlyWhereTheProgramStaysTheSame()
    {
        for (const auto& [text, shown] :
             {std::pair("// a\n/* b\n c */ int main() {}\n", "/* b\n c */ int main() {}"),
              {"// a\n// b\nint main() { return __LINE__; }\n", "\n\nint main() { return __LINE__; }"}}) {
            Scene scene({"ok", {"crash:."}}, text, "p.c");
            scene.add("GCC 14.1, CPU", "RUN_FAIL rc=3\n");
            VERIFY_CONTAINS(scene.text("program"), "----- begin -----\n" + QString(shown) + "\n----- end -----");
        }
    }

    void namesAndCommentsAreSeparateChoices()
    {
        Scene scene({"ok", {"crash:."}}, "! From /home/ada/x.\n! Needs 80 GB.\n" + kernelProgram);
        scene.add("GCC 14.1, CPU", "RUN_FAIL rc=3\nsee /home/ada/log");
        QVERIFY(!scene.ticket().body.contains("From") && !scene.ticket().body.contains("ada"));
        VERIFY_CONTAINS(scene.text("needs"), "It needs 80 GB of free memory.");
        scene.options.keepsComments = true;
        VERIFY_CONTAINS(scene.ticket().body, "! From $HOME/x.");
        scene.options = {.keepsNames = true};
        QVERIFY(!scene.ticket().body.contains("From") && scene.ticket().body.contains("see /home/ada/log"));
    }

    void whatIsWrittenKeepsItsMeaning()
    {
        Scene scene({"out:max = 10", {"out:max = 0"}}, "! It no longer needs 64 GiB.\nprint *, 'max = ', 0\nend\n");
        scene.stored.imported.values.title = "1:1 loop of 0x100000000 trips faults at address 0x6000";
        scene.add("GCC 12.1, CPU", "RUN_OK rc=0\nmax = 10");
        scene.add("GCC 12.1, CPU", "RUN_OK rc=0\nmax = 3");
        scene.add("GCC 14.1, CPU", "RUN_OK rc=0\nmax = 0").commands = "export A_TOKEN=abc P=http://bo:pw@h\nfc p.f90";
        scene.user = "max";
        const Composition ticket = scene.ticket();
        QCOMPARE(ticket.title, "[OpenMP] 1:1 loop of 0x100000000 trips faults");
        VERIFY_CONTAINS(ticket.body, "the results of earlier releases are inconclusive");
        VERIFY_CONTAINS(ticket.body, "includes:\nmax = 10");
        VERIFY_CONTAINS(ticket.body, "export A_TOKEN=\"$PRIVATE\" P=http://\"$PRIVATE2\"@h");
        VERIFY_CONTAINS(checklistOf(ticket), "may be private, so that is not removed: max.");
        QCOMPARE(scene.text("needs"), "");
    }

    void whatHappensElsewhereAndLaterIsInTheFirstParagraph()
    {
        Scene scene({"out:n=1", {"out:n=0"}});
        scene.add("GCC 12.1, CPU", "RUN_OK rc=0\nn=0");
        scene.add("GCC 13.1, MI250X", "RUN_OK rc=0\nn=0");
        scene.add("GCC 14.1, MI250X", "RUN_OK rc=0\nn=5");
        scene.add("GCC 14.1, CPU", "RUN_OK rc=0\nn=1");
        QVERIFY(scene.text("symptom").endsWith(
            "GCC 14.1 fails in another way. On CPU, it fails with GCC 12.1, and GCC 14.1 is correct."));
    }

    void wordsAboutAnotherVendorAreLeftOutOpenly()
    {
        Scene scene({"out:n=1", {"out:n=0"}});
        scene.add("GCC 12.1, CPU", "RUN_OK rc=0\nn=0");
        scene.add("LLVM 19.1, CPU", "RUN_OK rc=0\nn=1");
        FindingFields& values = scene.stored.imported.values;
        values.title = "GCC is wrong where ftn is not";
        values.workaround = "Use flang.";
        values.summary = "ftn loses the value.";
        const Composition ticket = scene.ticket();
        QVERIFY(ticket.title.endsWith(values.title) && ticket.body.contains(values.workaround) &&
                !ticket.body.contains("loses"));
        VERIFY_CONTAINS(ticket.removed.value(0), "the finding's summary");
    }

    void anEditThatDepartsFromTheBundleIsPointedOut()
    {
        Scene scene({"out:n=1", {"out:n=0"}});
        scene.add("GCC 12.1, CPU", "RUN_OK rc=0\nn=0");
        const Section program = sectionOf(scene.ticket(), "program");
        scene.apply(edits::setSection(Tracker::Gcc, program, program.text + "\nSee line 4."));
        QVERIFY(!checklistOf(scene.ticket()).contains('!'));
        scene.apply(edits::setSection(Tracker::Gcc, program, QString(program.text).replace("n = 1", "n = 2")));
        scene.apply(edits::setSection(Tracker::Gcc, sectionOf(scene.ticket(), "observed"), ""));
        VERIFY_CONTAINS(checklistOf(scene.ticket()), "! “Program” now differs from the bundle");
        VERIFY_CONTAINS(checklistOf(scene.ticket()), "! You have left out “Observed”.");
    }

    void eachTrackerKeepsWhatWasSent()
    {
        Scene scene({"ok", {"crash:."}});
        scene.add("AFAR 24.3.0, MI300A", "RUN_FAIL rc=3\n");
        const QList<Filing>& filings = scene.stored.imported.values.filings;
        for (const Tracker tracker : {Tracker::Amd, Tracker::TheRock, Tracker::Amd}) {
            scene.apply(edits::noteSent(draftOf(scene.ticket(tracker))));
        }
        QCOMPARE(filings.size(), 2);
        Filing filed = filings[1];
        QCOMPARE(filed.sent, scene.ticket(Tracker::TheRock).whole());
        filed.reference = "12";
        filed.state = Filing::State::Filed;
        scene.apply(edits::setFiling(filings[1], filed));
        QCOMPARE(addressOf(filings[1]), "https://github.com/ROCm/TheRock/issues/12");
        scene.apply(edits::noteSent(draftOf(scene.ticket(Tracker::TheRock))));
        QCOMPARE(filings.size(), 2);
        scene.apply(edits::setFiling({}, {.reference = "12", .vendor = Vendor::Amd, .sent = "later words"}));
        QCOMPARE(filings[1].sent, filed.sent);
    }

    void theAuthorsNotesLoseWhatIsPrivate()
    {
        const SourceFile file{"p.c", "/* CCE drops the tail (seen by tools/scan.py). It is late.\n"
                                     " * - source: ticket ABC-123\n"
                                     " * - expected: \"n=1\" (one thread writes it)\n"
                                     " * - rule: n is mapped (5.2 §5.8.3); checker.rules accepts it; nothing races\n"
                                     " * - control (same compiler): n = 2 passes (small.c), both in data/runs/\n"
                                     " *   and so does\n"
                                     " *   short: a loop; GCC passes too\n"
                                     " * - needs: none\n */\nint main() {}\n"};
        const AuthorNotes notes = AuthorNotes::of(file, Language::C, Vendor::Hpe, true);
        QCOMPARE(notes.expected + '|' + notes.whyExpected, "n=1|one thread writes it");
        QCOMPARE(notes.reasons, QStringList{"n is mapped (5.2 §5.8.3); nothing races"});
        QCOMPARE(notes.analysis,
                 QStringList({"CCE drops the tail. It is late.", "control: n = 2 passes and so does short: a loop"}));
        QCOMPARE(notes.needs, QStringList());
        QCOMPARE(AuthorNotes::of(file, Language::C, Vendor::Hpe, false).analysis.size(), 1);
        QCOMPARE(AuthorNotes::of(file, Language::C, Vendor::Gcc, true).analysis, QStringList());
    }

    void theKnownTitlesAreThoseOfTheSpecifications()
    {
        const QString folder = SOURCE_DIR "/../shared/samples/spec/";
        if (!QFile::exists(folder)) {
            QSKIP("The samples are not beside this checkout.");
        }
        for (const char* name : {"OpenMP-API-Specification-5.0.pdf", "OpenMP-API-Specification-5-2.pdf"}) {
            const Specification real(must(specpdf::read(folder + name)));
            int known = 0;
            for (const Specification::Section& section : real.contents().sections) {
                const Citation citation{real.contents().name, real.contents().version, section.number};
                if (const QString title = sectionTitleOf(citation, {}); !title.isEmpty() && !title.startsWith("in ")) {
                    QCOMPARE(title, CitationCheck::of(citation, real).sectionTitle);
                    ++known;
                }
            }
            QCOMPARE_GT(known, 45);
        }
    }

    void theSamplePagesLeaveNoQuestion()
    {
        const QString pages = SOURCE_DIR "/../shared/samples/pages";
        if (!QFile::exists(pages)) {
            QSKIP("The samples are not beside this checkout.");
        }
        const Sandbox sandbox;
        Store store(sandbox.workspace());
        store.import(pages);
        const auto check = [&](const QString& word, Tracker tracker, const QStringList& wanted,
                               const QStringList& unwanted) {
            const QString text =
                must(composeTicket(store.workspace, must(store.workspace.list(word)).value(0).id, {tracker}, {}))
                    .whole();
            for (const QString& part : wanted) {
                VERIFY_CONTAINS(text, part);
            }
            for (const QString& part : unwanted + QStringList{"data/", "results/", "Tuolumne", "MFC", "site-"}) {
                QVERIFY2(!text.contains(part), qPrintable(part + " in " + text));
            }
        };
        check("fuzz_prog", Tracker::Amd,
              {"crashes at run time on MI300A (gfx942), unified memory (XNACK 1): \"OFFLOAD ERROR", "RESULT checksum=0",
               "(atomic Construct)", "_QQmain @ 22 ", "### Other compilers"},
              {"offload.engine"});
        check("2**32", Tracker::Hpe,
              {"64 GiB", "within 300 s", "s= 2164663393401", "(distribute Construct)",
               "the last 256 iterations of the fill loop did not run",
               "fails in another way on MI300A unified, MI300A copy (the program crashes)"},
              {".f90)"});
        check("v008", Tracker::Hpe,
              {"GCC 16.2.0: fails on MI300A unified, MI300A copy, MI250X, MI300X, MI350X, A100 separate",
               "Write access to a read-only page", "NVHPC 25.11, 26.9: correct", "HSA_XNACK=0 passes",
               "(the parallel loop)", "related: PE-53844"},
              {"thornado"});
        check("v008", Tracker::Gcc, {"gfortran -fopenacc", "CCE 21.0.3, 21.0.4: fails"},
              {"ftn", "HSA_XNACK=0 passes", "OLCFHELP"});
    }
};

QTEST_GUILESS_MAIN(TicketTextTest)
#include "tst_tickettext.moc"
