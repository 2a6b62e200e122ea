#include "models/domain/finding/proposal.h"
#include "models/domain/matrix/messagegroups.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;

class MessagesTest : public QObject
{
    Q_OBJECT

private slots:
    void groups_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<int>("groups");
        const auto row = [](const char* name, const QString& form, const char* first, const char* second, int groups) {
            QTest::newRow(name) << form.arg(first) << form.arg(second) << groups;
        };
        row("address", "RUN_FAIL rc=134\nfault on address %1.", "0x6000", "(nil)", 1);
        row("node", "RUN_FAIL rc=134\nMemory access fault by GPU node-%1", "4", "17", 1);
        row("GPU", "RUN_FAIL rc=134\nfault by GPU %1 (agent 0x55)", "4", "7", 1);
        row("range", "RUN_FAIL rc=1\nlibgomp: [%1,32768] is not mapped", "0x8dfdd0", "0x12e37f40", 1);
        row("backtrace", "RUN_FAIL rc=139\nSIGSEGV\n#0  %1 in ???", "0x7f01", "0x7f99", 1);
        row("pointer", "RUN_FAIL rc=1\nlookup failed, HstPtr=%1", "0x10", "0x20", 1);
        row("size", "RUN_FAIL rc=1\nlibgomp: [0x10,%1] is not mapped", "32768", "16384", 2);
        row("reason", "RUN_FAIL rc=134\nfault on address 0x1. Reason: %1", "Unknown", "Read-only", 2);
        row("value", "RUN_OK rc=0\ns= %1", "2164663393401", "2164663393402", 2);
        row("hexadecimal value", "RUN_OK rc=0\nbits=%1", "0xdeadbeef", "0xdeadbeee", 2);
        row("bare hexadecimal value", "RUN_OK rc=0\n%1", "0xdeadbeef", "0xdeadbeee", 2);
        row("value beside a fault", "RUN_FAIL rc=1\nfault: got %1", "0x01", "0x02", 2);
        row("value of a default", "RUN_OK rc=0\ndefault mask %1", "0x01", "0x02", 2);
        row("value of something that ends in at", "RUN_OK rc=0\nfloat %1", "0x01", "0x02", 2);
        row("value named base", "RUN_OK rc=0\nbase=%1", "0x01", "0x02", 2);
        row("value named node", "RUN_OK rc=0\nnode=%1", "3", "4", 2);
        row("value on a late line", "RUN_OK rc=0\n" + QString("same\n").repeated(20) + "t= %1\ndone=1", "7", "8", 2);
        row("value far right", "RUN_OK rc=0\n" + QString(300, 'x') + " %1", "7", "8", 2);
        row("value before an abort", "RUN_FAIL rc=134\n" + QString("same\n").repeated(20) + "t= %1\nabort", "7", "8",
            2);
        const QString warnings = "COMPILE_FAIL rc=1\n" + QString("a.c:1:1: warning: unused\n").repeated(9);
        row("error on a late line", warnings + "a.c:9:1: error: %1", "one thing", "another thing", 2);
        row("one error on a late line", warnings + "a.c:9:1: error: one thing\n%1 errors generated.", "2", "3", 1);
        row("error far right", "COMPILE_FAIL rc=1\n/" + QString(300, 'x') + "/a.c:9:1: error: %1", "one", "another", 2);
    }

    void groups()
    {
        QFETCH(QString, first);
        QFETCH(QString, second);
        const Evidence evidence{.check = {.expect = "out:right", .symptoms = {"re:."}},
                                .runs = {runOf("A 1, CPU", first), runOf("A 2, CPU", second)}};
        QTEST(int(groupMessages(buildMatrix(evidence)).size()), "groups");
    }

    void aRunJoinsThePagesOneLineMessage()
    {
        const Evidence evidence{
            .check = {.symptoms = {"crash:fault"}},
            .reports = {{cellKeyOf("A 0, CPU"), CellState::FailsDifferently, "", "other"},
                        {cellKeyOf("A 1, CPU"), CellState::FailsLike, "", "fault at 0x1 Reason: none"}},
            .runs = {runOf("A 2, CPU", "RUN_FAIL rc=134\nfault at 0x2\n  Reason: none\n")}};
        const QList<MessageGroup> groups = groupMessages(buildMatrix(evidence));
        QCOMPARE(groups.size(), 2);
        QCOMPARE(groups[0].text, "fault at <address> Reason: none");
        QCOMPARE(groups[0].where, (QList{cellKeyOf("A 1, CPU"), cellKeyOf("A 2, CPU")}));
        QCOMPARE(groups[1].state, CellState::FailsDifferently);
    }

    void aMessageShowsTheAnswer()
    {
        QCOMPARE(messageOf(observed("RUN_OK rc=0\n" + QString("x\n\n").repeated(12) + "t= 7\nbye")),
                 QString("x\n").repeated(8) + "[...]\nt= 7");
        QCOMPARE(messageOf(observed("RUN_FAIL rc=139\n \n")), "RUN_FAIL rc=139 signal=11");
    }

    void aMessageShowsTheTellingLine()
    {
        const QString start = QString("a.c:1:1: warning: unused\n").repeated(8);
        QCOMPARE(messageOf(observed("COMPILE_FAIL rc=1\n" + start + "more\na.c:9:1: error: no\nend")),
                 start + "[...]\na.c:9:1: error: no");
        QCOMPARE(messageOf(observed("COMPILE_FAIL rc=1\na.c:9:1: error: no\n" + start)).count('\n'), 7);
        VERIFY_CONTAINS(
            messageOf(observed("COMPILE_FAIL rc=1\n" + start + "/" + QString(450, 'x') + "/a.c:9:1: error: no")),
            "\na.c:9:1: error: no");
    }

    void aMessageThatOverrulesNameStaysAsItWas()
    {
        const QString start = QString("1\n").repeated(8);
        QCOMPARE(messageOf(observed("RUN_FAIL rc=134\n" + start + "libgomp: not mapped")), start.trimmed());
    }

    void aProposedSymptomIsTheTellingLine_data()
    {
        QTest::addColumn<QString>("output");
        QTest::newRow("flang") << "error: Semantic errors in ./p.f90\n./p.f90:%1:5: error: %2 clause is not allowed\n"
                                  "  !$omp do a%1";
        QTest::newRow("CCE") << "ftn-7032 ftn: ERROR P%1, File = p.f90, Line = %1, Column = 3\n"
                                "  Unsupported construct %2\nCray Fortran : 1%1 source lines";
        QTest::newRow("gfortran") << "p.f90:%1:5:\n   %1 | x%1 = 1\n      |   1\nError: Unexpected %2 at (1)";
        QTest::newRow("clang") << "p.c:%1:5: error: unknown %2\n   %1 | int x%1;\n1 error generated.";
        QTest::newRow("NVHPC") << "NVFORTRAN-S-0155-Invalid %2 (p.f90: %1)\n"
                                  "nvfortran-Fatal-/opt/2%1/fort2 TERMINATED by signal 11";
        QTest::newRow("linker") << "ld.lld: error: undefined symbol: %2\n>>> referenced by a%1.o";
    }

    void aProposedSymptomIsTheTellingLine()
    {
        QFETCH(QString, output);
        for (const QString& shown : {output.arg("4", "ORDER"), output.arg("4", "ORDER").simplified()}) {
            ImportedFinding page;
            page.failure = "refused at compile time";
            page.observed = shown;
            const Check check = proposeCheck(page);
            const auto shows = [&](const char* word) {
                const Observation rerun = observed("COMPILE_FAIL rc=1\n" + output.arg("7", word));
                return Classifier(check).classify(rerun) == RunClass::Reproduces;
            };
            QVERIFY2(shows("ORDER") && !shows("LINEAR"), qPrintable(check.symptoms.join(' ')));
        }
    }
};

QTEST_APPLESS_MAIN(MessagesTest)
#include "tst_messages.moc"
