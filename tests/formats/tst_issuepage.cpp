#include "models/domain/finding/derive.h"
#include "models/formats/issuepage/issuepage.h"
#include "models/formats/textfile.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"

#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

Finding findingOf(const QString& text)
{
    return withDetails(derive({.imported = must(parseIssuePage(text))}));
}

} // namespace

class IssuePageTest : public QObject
{
    Q_OBJECT

private slots:
    void readsTheHead()
    {
        const ImportedFinding imported = must(parseIssuePage(pageText()));
        QCOMPARE(imported.id, "demo/row-sum");
        QCOMPARE(imported.values.title, "Alpha 10: a <b>collapsed</b> reduction & its last row");
        QCOMPARE(imported.kind, Kind::Incorrect);
        QCOMPARE(imported.failure, "wrong answer");
        QCOMPARE(imported.legality.words, "independently confirmed");
        QCOMPARE(imported.legality.why, "2 independent readings find the program legal and the result required.");
        QVERIFY(imported.legality.isModelReading());
        QCOMPARE(imported.values.sameAs, "demo/root");
        QCOMPARE(imported.values.summary, "The sum lacks the last row.");
        QVERIFY(!imported.values.verdict);
    }

    void readsTheMatrixAndMessages()
    {
        const Finding finding = findingOf(pageText());
        QCOMPARE(finding.matrix.targets, (QList<Target>{{"Big unified", "Big", "gfx001", "unified memory (XNACK 1)"},
                                                        {"Big copy", "Big", "gfx001", "copy (XNACK 0)"},
                                                        {"Small", "Small", "sm_01", "separate memory"}}));
        QCOMPARE(finding.matrix.cells.size(), 12);
        QCOMPARE(stateOf(finding.matrix, "Alpha 9.5, Small"), "na: not applicable");
        QCOMPARE(stateOf(finding.matrix, "Alpha 10.10, Big copy"), "fails-differently");
        QCOMPARE(stateOf(finding.matrix, "Beta 2.0, Big copy"), "unknown: varies between runs");
        QCOMPARE(finding.status.label(), "Open");

        QCOMPARE(finding.messages.size(), 3);
        QCOMPARE(finding.messages[0].text, "total= 30");
        QCOMPARE(finding.messages[0].where,
                 (QList{cellKeyOf("Alpha 10.1, Big unified"), cellKeyOf("Alpha 10.1, Big copy")}));
        QCOMPARE(finding.messages[1].where, QList{cellKeyOf("Alpha 10.10, Big unified")});
        QCOMPARE(finding.messages[2].text,
                 "Memory access fault by GPU node-<n> on address <address>. 7 | total = 0 | ^");
        QCOMPARE(witnessesOf(finding.matrix), (QList<Toolchain>{{"Beta", "2.0"}}));
    }

    void splitsJoinedCommands()
    {
        const ImportedFinding imported = must(parseIssuePage(pageText()));
        QCOMPARE(imported.commands.size(), 2);
        QCOMPARE(imported.commands[0].lines,
                 (QStringList{"module load alpha/10.1 accel", "module unload mpi",
                              "afc -fopenmp -O2 -DROWS=4 repro.f90 -o repro", "HSA_XNACK=1 ./repro"}));
        QCOMPARE(imported.commands[1].lines,
                 (QStringList{"export PATH=/opt/small/bin:$PATH", "export LD_LIBRARY_PATH=$BETA/lib",
                              "$BETA/bin/bfc -mp -O2 repro.f90 -o repro", "./repro"}));
        QVERIFY(!imported.commands[0].runsCorrectly && imported.commands[1].runsCorrectly);
        QCOMPARE(imported.values.flags, "-O2 -DROWS=4");
    }

    void readsTheRest()
    {
        const ImportedFinding imported = must(parseIssuePage(pageText()));
        QCOMPARE(imported.files[0].name, "repro.f90");
        QCOMPARE(imported.files[0].text.count('\n'), 13);
        QVERIFY(imported.files[0].text.startsWith("! Adds") &&
                imported.files[0].text.endsWith("end program row_sum\n"));
        QCOMPARE(imported.expected, "total= 50");
        QCOMPARE(imported.observed, "total= 30");
        QCOMPARE(imported.values.citations,
                 (QList<Citation>{{"OpenMP", "5.2", "4.4.3", "93", "7-9", "Words that stand for a quotation."},
                                  {"OpenMP", "5.2", "5.5.8", "134"}}));
        QCOMPARE(imported.values.citations[1].borrowedFrom, "demo/root");
        QCOMPARE(imported.controls, (QList<Control>{{"without collapse", "Alpha 10.1: correct; Alpha 10.10: correct",
                                                     "program control\nend program control\n"}}));
        QCOMPARE(imported.values.workaround, "Drop the collapse clause.");
        QCOMPARE(imported.foundIn, "A made-up program.");
        QCOMPARE(imported.members, (QStringList{"demo/root", "demo/row-sum"}));
    }

    void proposedCheck_data()
    {
        QTest::addColumn<QString>("runClass");
        QTest::newRow("RUN_OK rc=0\ntotal=    50") << "P";
        QTest::newRow("RUN_OK rc=0\ntotal= 500") << "X";
        QTest::newRow("RUN_OK rc=0\ntotal= 50.5") << "X";
        QTest::newRow("RUN_OK rc=0\ntotal= 50E3") << "X";
        QTest::newRow("RUN_OK rc=0\nsubtotal= 50") << "X";
        QTest::newRow("RUN_OK rc=0\ntotal= 31") << "R";
        QTest::newRow("RUN_OK rc=0\ntotal= 300") << "X";
        QTest::newRow("RUN_FAIL rc=134\nMemory access fault") << "X";
    }

    void proposedCheck()
    {
        QTEST(
            keyOf(
                Classifier(must(parseIssuePage(pageText())).values.check).classify(observed(QTest::currentDataTag()))),
            "runClass");
    }

    void noExpectationIsProposedThatTheFailureMeets()
    {
        QCOMPARE(must(parseIssuePage(pageText().replace("total= 31", "total= 31, not total= 50"))).values.check.expect,
                 "");
    }

    void aProposedSymptomSurvivesOtherNamesAndAddresses()
    {
        QString text = pageText().remove("Expected\ntotal= 50\n").remove(QRegularExpression("Appears to.*\n"));
        text.replace("total= 30", "case-17.f90:5:8: Error: bad thing at 0x10 in line 5 (a+b)");
        const Classifier classifier(must(parseIssuePage(text)).values.check);
        QCOMPARE(classifier.classify(
                     observed("COMPILE_FAIL rc=1\nrepro.f90:9:1:\n Error: bad thing at 0x99 in line 9 (a+b)")),
                 RunClass::Reproduces);
        QCOMPARE(classifier.classify(observed("COMPILE_FAIL rc=1\nrepro.f90:9:1: Error: another thing")),
                 RunClass::Other);
        QCOMPARE(classifier.classify(observed("RUN_OK rc=0\ntotal= 50")), RunClass::Unchecked);
    }

    void readsOtherKindsOfPage()
    {
        QString text = pageText().replace("Appears to behave incorrectlyWrong answer · Fortran · OpenMP · Open",
                                          "Mixed evidence\nRefused at compile time · C · OpenACC · Mixed evidence");
        text.replace("Affected variants", "Mixed evidence\nReaders differ.\nAffected variants");
        text.replace("| behaves incorrectly ", "| not supported ").replace("repro.f90", "repro.c");
        const Finding finding = findingOf(text.replace("total = 0\n!", "Evidence\n!"));
        QCOMPARE(finding.status.label(), "Mixed evidence");
        QCOMPARE(must(finding.values.disposition).why, "Readers differ.");
        QCOMPARE(finding.kind, Kind::Unsupported);
        QCOMPARE(finding.imported.language, Language::C);
        QCOMPARE(finding.imported.model, Model::OpenAcc);
        VERIFY_CONTAINS(finding.imported.files[0].text, "\nEvidence\n");
    }

    void savedOtherwise_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("CRLF") << pageText().replace("\n", "\r\n");
        QTest::newRow("CR") << pageText().replace("\n", "\r");
        QTest::newRow("byte-order mark") << QChar(0xfeff) + pageText();
        QTest::newRow("trailing blanks") << pageText().replace("\n", " \t\n");
        QTest::newRow("no-break spaces") << pageText().replace(" ", "\u00a0");
        QTest::newRow("no last newline") << pageText().trimmed();
        QTest::newRow("the site's frame")
            << "OffTarget\nIssues Compilers\n\n" + pageText() + "\nBy Someone, with assistance from AI tools.\n";
        QTest::newRow("blank lines") << pageText().replace("|\n", "|\n\n").replace("\nExpected", "\n\nExpected");
    }

    void savedOtherwise()
    {
        QFETCH(QString, text);
        const Sandbox sandbox;
        QCOMPARE(must(readTextFile(sandbox.write("page.txt", text)).and_then(parseIssuePage)),
                 must(parseIssuePage(pageText())));
    }

    void everyCutBeforeTheWitnessesIsRefused()
    {
        const QString text = pageText();
        const qsizetype whole = text.indexOf("\nWorkaround");
        for (qsizetype length = text.indexOf("demo/") + 1; length < whole; ++length) {
            VERIFY_CONTAINS(errorOf(parseIssuePage(text.first(length))), "truncated");
        }
    }

    void damage_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("two pages") << pageText() + pageText() << "more than one page";
        QTest::newRow("something else") << "Dear vendor,\n" << "not a format that Faultline recognises";
        QTest::newRow("unknown word") << pageText().replace("| correct | fails", "| incorrect | fails")
                                      << "line 10: “incorrect”";
        QTest::newRow("qualified word") << pageText().replace("| correct | fails", "| correct? | fails")
                                        << "line 10: “correct?”";
        QTest::newRow("short row") << pageText().replace("| correct | fails", "| fails")
                                   << "line 10: the matrix row has 2 cells";
        QTest::newRow("row twice") << pageText().replace("| Alpha 9.5 |", "| Alpha 10.1 |") << "twice";
        QTest::newRow("unknown place") << pageText().replace("| Alpha 9.5, Big", "| Alpha 9.6, Big")
                                       << "“Alpha 9.6, Big copy”";
        QTest::newRow("tabs for bars") << pageText().replace("|", "\t") << "line 8: expected a table row";
        QTest::newRow("program folded") << pageText().remove(QRegularExpression("(?s)! Adds.*row_sum\n(?=Some)"))
                                        << "Unfold";
    }

    void damage()
    {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(errorOf(parseIssuePage(text)), cause);
    }

    void noMutationBreaksTheMatrixOrTheCheck()
    {
        QRandomGenerator random(5);
        const QString clean = pageText();
        for (int round = 0; round < 500; ++round) {
            QString text = clean;
            for (int edits = 0; edits < 3; ++edits) {
                text.replace(random.bounded(text.size()), random.bounded(12),
                             QString("|\n :(\\").mid(random.bounded(7), 1));
            }
            if (const Result<ImportedFinding> imported = parseIssuePage(text)) {
                const Matrix matrix = findingOf(text).matrix;
                QCOMPARE(matrix.cells.size(), imported->reports.size());
                QCOMPARE(errorOf(validate(imported->values.check)), "");
            }
        }
    }

    void unreadableFilesAreNamed()
    {
        const Sandbox sandbox;
        VERIFY_CONTAINS(errorOf(readTextFile(sandbox.path("absent.txt"))), "absent.txt: No such file");
        VERIFY_CONTAINS(errorOf(readTextFile(sandbox.write("empty.txt", " \n"))), "empty.txt: the file is empty");
        VERIFY_CONTAINS(errorOf(readTextFile(writeFile(sandbox.path("latin.txt"), "caf\xe9"))), "latin.txt: not UTF-8");
        VERIFY_CONTAINS(errorOf(readTextFile("/dev/zero")), "larger than the limit");
    }
};

QTEST_APPLESS_MAIN(IssuePageTest)
#include "tst_issuepage.moc"
