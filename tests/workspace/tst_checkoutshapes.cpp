#include "models/domain/finding/controls.h"
#include "models/domain/finding/sidematrix.h"
#include "models/domain/offtarget/rowhash.h"
#include "models/formats/offtarget/caseprogram.h"
#include "models/formats/offtarget/expectedoutput.h"
#include "models/store/keys/codec.h"
#include "tests/support/checkout.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;

namespace {

const QString failingCellKey = "Alpha 10.10, Big unified";
const QString sparePlace = "Alpha 9.5, Big copy";

QString shaOf(const QByteArray& bytes)
{
    return "\"sha\": \"" + rowHashOf(bytes) + '"';
}

/// Imports a row of sum that names these bytes, and returns whether it is taken for a run of an older program.
bool isOlder(Imported& store, const QByteArray& bytes)
{
    store.checkout.writeRows("b", Checkout::row("sum", "alpha9", 0, "b", "RUN_OK rc=0\nt= 9", shaOf(bytes)));
    store.refresh();
    return store.finding().runs.last().olderProgram;
}

/// Returns the states of one row of a side matrix, as "column: state".
QStringList statesAt(const SideMatrix& sideMatrix, const QString& cellKey)
{
    QStringList states;
    const qsizetype row = sideMatrix.rows.indexOf(cellKeyOf(cellKey));
    for (qsizetype column = 0; row >= 0 && column < sideMatrix.columns.size(); ++column) {
        states << sideMatrix.columns[column] + ": " + keyOf(sideMatrix.at(row, column).cell.state);
    }
    return states;
}

} // namespace

/// Covers the rare shapes that real checkouts have.
class CheckoutShapesTest : public QObject
{
    Q_OBJECT

private slots:
    void aRewrittenProgramIsTheOneThatRuns()
    {
        Imported store;
        const QByteArray own = readBytes(store.checkout.finding("sum.f90"));
        const QByteArray rewritten = "program p\n!$omp target parallel\n!$omp end target parallel\nend\n";
        store.checkout.setCaseProgram(rewritten);
        QCOMPARE(store.refresh().changes["sum"].last(), "program");

        const Finding finding = store.finding();
        QCOMPARE(finding.program.files, (QList<SourceFile>{{"sum.f90", rewritten}}));
        QCOMPARE(finding.revision, finding.program.revision());
        QCOMPARE(finding.imported.ownFiles().files[0].text, own);
        QCOMPARE(stateOf(finding.matrix, failingCellKey), "fails-like");
        VERIFY_CONTAINS(finding.imported.notices().join('\n'), "rewritten program");
        QVERIFY(!isOlder(store, rewritten));
        QVERIFY(isOlder(store, own));
        QCOMPARE(store.list("construct:\"target parallel\" construct:reduction paraphrase"), "sum");

        store.edit(edits::setTitle("mine"));
        must(store.workspace.writeBack(must(store.workspace.planWriteBack(store.checkout.root()))));
        VERIFY_CONTAINS(readBytes(store.checkout.finding("sum.f90")), "title: mine");
        QCOMPARE(store.finding().revision, finding.revision);
    }

    void aReplacedRewrittenProgramIsKept()
    {
        Imported store;
        store.checkout.setCaseProgram("program first\nend\n");
        store.refresh();
        writeFile(store.checkout.path("data/vendor/checks/src/sum.f90"), "program second\nend\n");
        store.refresh();
        must(store.workspace.exportTo(store.path("all.json"), Workspace::Export::Everything));
        VERIFY_CONTAINS(readBytes(store.path("all.json")), "program first");
    }

    void onlyTheCasesControlIsRunBesideARewrittenProgram()
    {
        Imported store;
        store.checkout.setCaseProgram("program p\nend\n");
        writeFile(store.checkout.path("data/vendor/checks/src/control.f90"), "program q\nend\n");
        replaceIn(store.checkout.cases(), "../../findings/controls/sum.f90", "src/control.f90");
        store.refresh();
        const QList<Control> controls = store.finding().controls;
        QVERIFY(!controls.value(0).variant);
        VERIFY_CONTAINS(controls.value(0).results, "the finding's own file");
        QCOMPARE(controls.value(1).variant.value_or(Variant()).program.files.value(0).text, "program q\nend\n");
        QCOMPARE(controls.value(1).results, "Alpha 10.10: correct");
    }

    void aRenamedHostLabelLeavesTheProgramAndTheExpectedOutput()
    {
        Imported store;
        replaceIn(store.checkout.finding("sum.f90"), "'t='", "'ran_on_host='");
        replaceIn(store.checkout.finding("index.yaml"), "t= 9", "ran_on_host=0");
        store.checkout.setCaseProgram(readBytes(store.checkout.finding("sum.f90")).replace("ran_on_host", "t"));
        QCOMPARE(store.refresh().warnings, QStringList());
        QVERIFY(!store.finding().program.files[0].text.contains("ran_on_host"));
        QCOMPARE(store.finding().imported.expected, "");
    }

    void aCopyWithoutCommentsIsTheSameSingleFile()
    {
        Imported store;
        const QByteArray code = "module m\nend module\nprogram p\nend\n";
        const QByteArray own = "! See fuzz/*.f90 and \\n.\n!@file m.f90\n" +
                               QByteArray(code).replace("program p", "!@file p.f90\nprogram p");
        writeFile(store.checkout.finding("sum.f90"), own);
        store.checkout.setCaseProgram(code);
        store.refresh();
        QCOMPARE(store.finding().program.files, (QList<SourceFile>{{"sum.f90", own}}));
        QCOMPARE(store.finding().imported.notices(), QStringList());
        QVERIFY(!isOlder(store, code));

        replaceIn(store.checkout.finding("sum.f90"), "program p\n", "program p\n!dir$ ivdep\n");
        store.refresh();
        QVERIFY(store.finding().imported.hasRewrittenProgram());
    }

    void onlyPlainCommentsAfterTheProgramAreIgnored()
    {
        Imported store;
        const QByteArray code = "program p\nend\n";
        store.checkout.setCaseProgram(code);
        writeFile(store.checkout.finding("sum.f90"), "! Before.\n" + code + "\n! After.\n");
        store.refresh();
        QVERIFY(!store.finding().imported.hasRewrittenProgram());

        writeFile(store.checkout.finding("sum.f90"), code + "! After.\n!$ subroutine s; end\n");
        store.refresh();
        QVERIFY(store.finding().imported.hasRewrittenProgram());
    }

    void codeAfterTheEndOfABlockCommentIsNoComment()
    {
        const Sandbox sandbox;
        const QString code = "int main(void) { return 0; }\n/*\n// */ int last";
        const Reproducer known{{{"p.c", code + " = 1;\n"}}, Language::C};
        const auto rewritten = [&](const QString& text) {
            offtarget::Files files(QFileInfo(sandbox.write("case.c", text)).canonicalPath());
            return must(offtarget::readCaseProgram(files, "case.c", known, known.revision())).rewritten;
        };
        QCOMPARE(rewritten(code + " = 1;\n// After.\n"), "");
        QCOMPARE(rewritten(code + " = 2;\n"), code + " = 2;\n");
    }

    void aCommentThatACompilerActsOnRewritesTheProgram_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("ofFinding");
        QTest::addColumn<QString>("ofCase");
        QTest::addColumn<bool>("isRewritten");
        QTest::newRow("a sentinel") << "p.f90" << "end\n" << "!@cuf use m\nend\n" << true;
        QTest::newRow("a backslash") << "p.c" << "// a\nint x;\nint y;\n" << "// a \\\nint x;\nint y;\n" << true;
        QTest::newRow("a backslash after code") << "p.c" << "int x; // a\nint y;\n"
                                                << "int x; // a \\\nint y;\n"
                                                << true;
        QTest::newRow("a fall-through after code") << "p.c" << "x();\n" << "x(); /* fallthrough */\n" << true;
        QTest::newRow("prose after code") << "p.f90" << "!one\nx = 1 ! a\nend\n" << "x = 1 ! b\nend\n" << false;
        QTest::newRow("a line number") << "p.c" << "// a\nint x = __LINE__;\n" << "int x = __LINE__;\n" << true;
        QTest::newRow("comments left out") << "p.f90" << "!one\n!two\nend\n" << "! Copied.\n!two\nend\n" << false;
    }

    void aCommentThatACompilerActsOnRewritesTheProgram()
    {
        QFETCH(QString, name);
        QFETCH(QString, ofFinding);
        QFETCH(QString, ofCase);
        const Sandbox sandbox;
        const Reproducer known{{{name, ofFinding}}, name == "p.c" ? Language::C : Language::Fortran};
        offtarget::Files files(QFileInfo(sandbox.write(name, ofCase)).canonicalPath());
        QTEST(must(offtarget::readCaseProgram(files, name, known, known.revision())).rewritten == ofCase,
              "isRewritten");
    }

    void aMissingCaseProgramIsNamed()
    {
        Imported store;
        replaceIn(store.checkout.cases(), "../../findings/sum.f90", "src/lost.f90");
        VERIFY_CONTAINS(store.refresh().warnings.value(0), "lost.f90: no such file");
        VERIFY_CONTAINS(store.finding().imported.notices().value(0), "cannot be read");
    }

    void factsOfFormat1NameTheirRewrittenProgram()
    {
        const auto imported = decode<ImportedFinding>(R"({"files": [{"name": "a.c", "text": "own"}],
                                             "checkout": {"case_program": "other", "case_hashes": ["0123"]}})");
        QCOMPARE(imported.program().files, (QList<SourceFile>{{"a.c", "other"}}));
        QCOMPARE(imported.checkout.value_or(CheckoutLink()).caseHashes, QStringList{rowHashOf("other")});
    }

    void commentsWrittenAfterTheRunsMakeNoOlderProgram_data()
    {
        QTest::addColumn<QByteArray>("ran");
        QTest::addColumn<bool>("older");
        const auto row = [](const char* name, const char* text, bool older) {
            QTest::newRow(name) << QByteArray(text) << older;
        };
        row("releases and the site block", "! T\n! - a: 1\n! - b: 2\n! - c: 3\nend\n! spec (x): y\n", false);
        row("the closing comments", "! T\n! - a: 1\n! - b: 2\n! - c: 3\nend\n", false);
        row("a bullet in the middle", "! T\n! - a: 1\n! - c: 3\nend\n", false);
        row("the last bullets", "! T\n! - a: 1\nend\n", false);
        row("the whole header", "end\n", false);
        row("a reworded bullet", "! T\n! - a: 0\n! - b: 2\n! - c: 3\nend\n", true);
        row("other code", "! T\n! - a: 1\n! - b: 2\n! - c: 3\nstop\nend\n", true);
    }

    void commentsWrittenAfterTheRunsMakeNoOlderProgram()
    {
        QFETCH(QByteArray, ran);
        Imported store;
        writeFile(store.checkout.finding("sum.f90"), "! T\n! - a: 1\n! - b: 2\n! - releases: one\n!   fails\n! - c: 3\n"
                                                     "end\n! spec (x): y\n\n! site:\n! title: t\n! end site\n");
        QTEST(isOlder(store, ran), "older");
    }

    void aControlNamesItsTargetsWhereTheyDisagree()
    {
        Imported store;
        const QString control = "\"variant\": \"control\"";
        store.checkout.writeRows("a", Checkout::row("sum", "alpha10", 0, "a", "RUN_FAIL rc=1", control) +
                                          Checkout::row("sum", "alpha10", 1, "a", "COMPILE_FAIL rc=1\nE-2", control));
        store.checkout.addToCase(R"("control_expect": "compile:E-2")");
        store.refresh();
        const QStringList results = store.finding().controls.value(0).results.split("; ");
        QCOMPARE(results.size(), 2);
        for (const QString& result : results) {
            VERIFY_CONTAINS(result, "Alpha 10.10 on ");
        }
    }

    void aControlThatIsExpectedToFailIsNeverCorrect_data()
    {
        QTest::addColumn<QByteArray>("expect");
        QTest::addColumn<QString>("observation");
        QTest::addColumn<QString>("results");
        const QString refusal = "COMPILE_FAIL rc=1\nE-2";
        QTest::newRow("refused") << QByteArray("compile:E-2") << refusal << "fails as expected";
        QTest::newRow("any text") << QByteArray("re:E-2") << refusal << "fails as expected";
        QTest::newRow("aborts") << QByteArray("re:^RUN_FAIL") << "RUN_FAIL rc=1" << "fails as expected";
        QTest::newRow("another error") << QByteArray("compile:E-3") << refusal << "does not give the expected failure";
    }

    void aControlThatIsExpectedToFailIsNeverCorrect()
    {
        QFETCH(QByteArray, expect);
        QFETCH(QString, observation);
        QFETCH(QString, results);
        Imported store;
        QVERIFY(isExpectedToRun(store.finding().controls.value(0)));
        store.checkout.addToCase("\"control_expect\": \"" + expect + '"');
        store.checkout.writeRows("a", Checkout::row("sum", "alpha10", 1, "a", observation, "\"variant\": \"control\""));
        store.refresh();
        const Finding finding = store.finding();
        QVERIFY(!isExpectedToRun(finding.controls.value(0)));
        QCOMPARE(finding.controls.value(0).results, "Alpha 10.10: " + results);
        QCOMPARE(statesAt(sideMatrixOf(SideMatrixKind::Gate, finding), failingCellKey).last(),
                 "control 1: fails-differently");
    }

    void furtherCasesLieBesideTheMatrix()
    {
        Imported store;
        const Summary before = summarise(store.finding());
        store.checkout.addFurtherCase();
        QCOMPARE(store.refresh().warnings, QStringList());
        const auto statesIn = [](Store& where) {
            return statesAt(sideMatrixOf(SideMatrixKind::Cases, where.finding()), failingCellKey).join(", ");
        };
        QCOMPARE(statesIn(store), "matrix: fails-like, sum-O0: correct, sum-O0 (control): unknown");
        QCOMPARE(summarise(store.finding()), before);
        QCOMPARE(store.finding().sideRuns.value(0).flags, "-O0");
        QCOMPARE(sideMatrixOf(SideMatrixKind::Sweep, store.finding()).rows.size(), 0);

        store.checkout.writeRows("further", Checkout::row("sum-O0", "alpha10", 1, "a", "RUN_OK rc=0\nt= 9"));
        QCOMPARE(store.refresh().changes["sum"], QStringList{"runs of a further case"});
        const QString loose = store.write(
            "loose.jsonl", Checkout::row("sum-O0", "alpha10", 1, "a", "RUN_OK rc=0\nu= 1", "\"variant\": \"control\""));
        QCOMPARE(store.import(loose).warnings, QStringList());
        QCOMPARE(statesIn(store), "matrix: fails-like, sum-O0: fails-like, sum-O0 (control): correct");

        must(store.workspace.exportTo(store.path("all.json"), Workspace::Export::Everything));
        Store other(store.path("other.faultline"));
        other.import(store.path("all.json"));
        QCOMPARE(other.finding().sideRuns, store.finding().sideRuns);
        QCOMPARE(statesIn(other), statesIn(store));
    }

    void aBadFurtherCaseIsNamedAndLeftOut()
    {
        Imported store;
        store.checkout.addFurtherCase();
        replaceIn(store.checkout.cases(), "out:u= 1", "nonsense");
        VERIFY_CONTAINS(store.refresh().warnings.value(0), "case “sum-O0”");
        QCOMPARE(store.finding().sideRuns.size(), 0);
        QCOMPARE(stateOf(store.finding().matrix, failingCellKey), "fails-like");
    }

    void buildFoldersAreReadForTheCaseAndItsControl()
    {
        Imported store;
        store.checkout.addToCase(R"("build_dir": {"repro": {"a": "/x/1", "b": "/y/1"}, "control": {"a": "/x/2"}})");
        store.refresh();
        const Finding finding = store.finding();
        QCOMPARE(finding.variant().extras.buildFolders,
                 (QList<BuildFolder>{{"a", "/x/1"}, {"b", "/y/1"}, {"c", "/x/1"}, {"d", "/x/1"}}));
        QCOMPARE(finding.controls.value(0).variant.value_or(Variant()).extras.buildFolderFor("b"), "/x/2");
    }

    void contradictions_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<bool>("contradicts");
        QTest::newRow("another value") << "n= 200" << "out:n= 128" << true;
        QTest::newRow("among others") << "a= 1 n= 200" << "out:n= 128 dev= 1" << true;
        QTest::newRow("a word") << "check=pass" << "out:check=fail" << true;
        QTest::newRow("an expression") << "n= 200" << R"(outre:n=\s+128\s*$)" << true;
        QTest::newRow("no label") << "64 of 64" << "out:32 of 32" << true;
        QTest::newRow("other blanks") << "n=9" << "out:n= 9" << true;
        QTest::newRow("more") << "RESULT dev=1 check=pass" << "out:check=pass" << false;
        QTest::newRow("less") << "check=pass" << "out:RESULT check=pass" << false;
        QTest::newRow("another part") << "n= 200" << "out:check=pass" << false;
        QTest::newRow("a choice") << "v= 1" << R"(outre:b=\s+3\s+v=\s+[17])" << false;
        QTest::newRow("any output") << "n= 200" << "re:^RUN_OK" << false;
    }

    void contradictions()
    {
        QFETCH(QString, expected);
        QFETCH(QString, pattern);
        QTEST(offtarget::contradicts(expected, pattern), "contradicts");
    }

    void anIndexThatContradictsItsCaseWarns()
    {
        Imported store;
        replaceIn(store.checkout.finding("index.yaml"), "t= 9", "t= 8");
        const QString said = "The index expects “t= 8”, but the case expects “out:t= 9”";
        VERIFY_CONTAINS(store.refresh().warnings.value(0), said);
        VERIFY_CONTAINS(store.finding().imported.notices().value(0), said);
        QCOMPARE(stateOf(store.finding().matrix, sparePlace), "correct");
    }

    void aSearchFindsListedAndParsedConstructs()
    {
        Imported store;
        replaceIn(store.checkout.finding("index.yaml"), "    lang: c\n", "    constructs: [\"feature:vla\"]\n");
        store.refresh();
        QCOMPARE(store.list("construct:vla construct:map"), "ports/loop");
    }

    void aMadeUpTitleNamesOnlyTheListedConstructs()
    {
        Imported store;
        replaceIn(store.checkout.finding("index.yaml"), "    lang: c\n", "    constructs: [\"feature:vla\"]\n");
        store.refresh();
        QCOMPARE(store.finding("ports/loop").values.title, "Appears not to support: vla (Alpha 9.5)");
    }

    void aRulingIsAVerdictWithCitations()
    {
        Imported store;
        store.checkout.addRuling();
        QCOMPARE(store.refresh().warnings, QStringList());
        const Finding finding = store.finding();
        const Verdict verdict = finding.values.verdict.value_or(Verdict());
        QCOMPARE(describeField(Field::Verdict, finding.values), "Legal: The rule allows it.");
        QCOMPARE(verdict.author, "maintainer");
        QCOMPARE(verdict.date.date(), QDate(2026, 3, 4));
        QCOMPARE(finding.values.citations.value(0).line(), "OpenMP 5.2 §7.7 “invented words”");
        QVERIFY(isFromRuling(finding.values.citations.value(0)));
        QCOMPARE(store.list("verdict:legal"), "sum");

        replaceIn(store.checkout.finding("sum.f90"), "t = 0", "t = 1");
        store.refresh();
        QCOMPARE(store.list("verdict:stale"), "sum");
    }

    void aRulingWithAQuoteThatWasNotFoundIsNoVerdict()
    {
        Imported store;
        store.checkout.addRuling();
        replaceIn(store.checkout.finding("reviews/sum.json"), "\"not_found\": 0", "\"not_found\": 1");
        replaceIn(store.checkout.finding("reviews/sum.json"), "\"ruled\"", "\"open\"");
        store.refresh();
        QVERIFY(!store.finding().values.verdict);
    }

    void aRulingsPassagesAreNotWrittenBack()
    {
        Imported store;
        store.checkout.addRuling();
        store.refresh();
        store.edit(edits::addCitations({{"OpenMP", "5.2", "1.1", "1", "1"}}));
        const WriteBack plan = must(store.workspace.planWriteBack(store.checkout.root()));
        QCOMPARE(plan.kept + plan.refused, QStringList());
        VERIFY_CONTAINS(plan.diff(), "§1.1");
        QVERIFY(!plan.diff().contains("invented words"));
        must(store.workspace.writeBack(plan));
        QCOMPARE(store.finding().values.citations.size(), 3);
    }

    void aRulingNeverHidesTheTriagersVerdict()
    {
        for (const bool triagerIsFirst : {true, false}) {
            Imported store;
            const QByteArray unruled = readBytes(store.checkout.finding("reviews/sum.json"));
            store.checkout.addRuling();
            if (!triagerIsFirst) {
                store.refresh();
            }
            store.edit(edits::setVerdict(Legality::Illegal, "a race"));
            store.refresh();
            QCOMPARE(describeField(Field::Verdict, store.finding().values), "Illegal: a race");
            QCOMPARE(store.finding().conflictingFields().contains(Field::Verdict), triagerIsFirst);

            writeFile(store.checkout.finding("reviews/sum.json"), unruled);
            store.refresh();
            QCOMPARE(describeField(Field::Verdict, store.finding().values), "Illegal: a race");
        }
    }

    void aRefutedOrContestedRecordWarns_data()
    {
        QTest::addColumn<QByteArray>("verdict");
        QTest::addColumn<QString>("warning");
        QTest::newRow("refuted") << QByteArray("\"refuted\"") << "rules engine refutes this program. 2";
        QTest::newRow("contested") << QByteArray("\"contested\"") << "reading contests this program. 2";
        QTest::newRow("advisory") << QByteArray(R"("checked", "advisory": "contested", "advisory_why": "A race.")")
                                  << "reading contests this program. A race.";
    }

    void aRefutedOrContestedRecordWarns()
    {
        QFETCH(QByteArray, verdict);
        QFETCH(QString, warning);
        Imported store;
        QCOMPARE(store.finding().imported.legality.warning(), "");
        replaceIn(store.checkout.finding("reviews/sum.json"), "\"confirmed\"", verdict);
        store.refresh();
        VERIFY_CONTAINS(store.finding().imported.notices().value(0), warning);

        replaceIn(store.checkout.finding("sum.f90"), "t = 0", "t = 1");
        store.refresh();
        QCOMPARE(store.finding().imported.legality.warning(), "");
    }
};

QTEST_GUILESS_MAIN(CheckoutShapesTest)
#include "tst_checkoutshapes.moc"
