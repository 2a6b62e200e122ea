#include "models/domain/matrix/status.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"

#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

const Check check{.expect = "out:t=9", .symptoms = {"wrong"}};
const QString here = "GCC 12, CPU";

/// Builds runs from words such as "Ra", each of which gives a run class and an environment. V is a void pass.
QList<Run> runsOf(const QString& words, const QString& cellKey = here)
{
    static const QHash<QChar, QString> observations{{'P', "RUN_OK rc=0\nt=9"}, {'V', "RUN_OK rc=0\nt=9"},
                                                    {'R', "RUN_OK rc=0\nt=7"}, {'X', "RUN_FAIL rc=139\n"},
                                                    {'N', "NOT_APPLICABLE"},   {'H', "HARNESS_ERROR"}};
    QList<Run> runs;
    for (const QString& word : words.split(' ', Qt::SkipEmptyParts)) {
        runs << runOf(cellKey, observations[word[0]], word.mid(1));
        runs.last().voidCause = word[0] == 'V' ? VoidCause::Device : VoidCause::None;
    }
    return runs;
}

/// Builds a matrix from rows such as "CCE 20: xo", with a letter for each target: x is this issue, d another failure, o
/// correct and ? unknown.
Matrix matrixOf(const QStringList& rows)
{
    Evidence evidence;
    for (const QString& row : rows) {
        const QString letters = row.section(": ", 1);
        for (qsizetype column = 0; column < letters.size(); ++column) {
            evidence.reports << ReportedCell{cellKeyOf(row.section(':', 0, 0) + ", T" + QString::number(column)),
                                             CellState(QString("xdo?-").indexOf(letters[column])), reasons::notRun};
        }
    }
    return buildMatrix(evidence);
}

} // namespace

class CellsTest : public QObject
{
    Q_OBJECT

private slots:
    void cells_data()
    {
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("gate");
        QTest::newRow("Na") << "na: not applicable" << "";
        QTest::newRow("Na Hb") << "unknown: no result" << "";
        QTest::newRow("Va") << "unknown: no result" << "";
        QTest::newRow("Pa") << "correct" << "not_reproduced";
        QTest::newRow("Xa Xb") << "fails-differently" << "not_reproduced";
        QTest::newRow("Ra") << "fails-like" << "confirmed_partial";
        QTest::newRow("Ra Va Hb") << "fails-like" << "confirmed_partial";
        QTest::newRow("Ra Rb Rd") << "fails-like" << "confirmed_partial";
        QTest::newRow("Ra Rb Rc Rd") << "fails-like" << "confirmed";
        QTest::newRow("Ra Ra Pa") << "unknown: varies between runs" << "nondeterministic";
        QTest::newRow("Ra Pd") << "unknown: varies between runs" << "nondeterministic";
        QTest::newRow("Ra Rb Pc Rd") << "unknown: varies between environments" << "environment";
        QTest::newRow("Pa Xd") << "unknown: varies between environments" << "not_reproduced";
    }

    void cells()
    {
        const Matrix matrix = buildMatrix({.check = check, .runs = runsOf(QTest::currentDataTag())});
        QTEST(stateOf(matrix, here), "state");
        QTEST(matrix.cells[0].gate.transform(keyOf<Gate>).value_or(""), "gate");
    }

    void exitingZeroIsNotCorrectWithoutAnExpectation()
    {
        const Matrix matrix = buildMatrix({.check = {.symptoms = {"crash:"}}, .runs = runsOf("Pa")});
        QCOMPARE(stateOf(matrix, here), "unknown: no check");
    }

    void unaffectedToolchainsNeedAMatchingSignature()
    {
        Evidence evidence{.check = check, .runs = runsOf("Ra")};
        evidence.runs << runOf("NVHPC 26, CPU", "RUN_OK rc=0\nt=8");
        QCOMPARE(stateOf(buildMatrix(evidence), "NVHPC 26, CPU"), "fails-like");

        evidence.check.affected = QList<Affected>();
        QCOMPARE(stateOf(buildMatrix(evidence), here), "unknown: " + reasons::noReference);

        // A reference may come from any target of an affected toolchain, and from a cell that varies.
        evidence.check.affected = QList<Affected>{{{"CCE", "21"}, {"GPU"}}};
        evidence.runs << runsOf("Ra Pa", "CCE 21, CPU");
        const Matrix matrix = buildMatrix(evidence);
        QCOMPARE(stateOf(matrix, here), "fails-like");
        QCOMPARE(stateOf(matrix, "NVHPC 26, CPU"), "fails-differently");
    }

    void reports_data()
    {
        QTest::addColumn<CellState>("reported");
        QTest::addColumn<QString>("reason");
        QTest::addColumn<QString>("runs");
        QTest::addColumn<QString>("state");
        const QString disagree = "unknown: runs disagree with the report";
        QTest::newRow("alone") << CellState::FailsLike << "" << "" << "fails-like";
        QTest::newRow("confirmed") << CellState::FailsLike << "" << "Ra" << "fails-like";
        QTest::newRow("one lucky pass") << CellState::FailsLike << "" << "Pa" << disagree;
        QTest::newRow("a pass contradicted") << CellState::Correct << "" << "Ra" << disagree;
        QTest::newRow("a void pass") << CellState::FailsLike << "" << "Va" << "fails-like";
        QTest::newRow("runs vary") << CellState::Correct << "" << "Pa Ra" << "unknown: varies between runs";
        QTest::newRow("it varied") << CellState::Unknown << "varies between runs" << "Pa" << disagree;
        QTest::newRow("a gap filled") << CellState::Unknown << "not run" << "Pa" << "correct";
        QTest::newRow("it does apply") << CellState::NotApplicable << "not applicable" << "Ra" << "fails-like";
    }

    void reports()
    {
        QFETCH(CellState, reported);
        QFETCH(QString, reason);
        QFETCH(QString, runs);
        QTEST(stateOf(
                  buildMatrix({.check = check, .reports = {{cellKeyOf(here), reported, reason}}, .runs = runsOf(runs)}),
                  here),
              "state");
    }

    void voidedEvidenceNoLongerCounts()
    {
        Evidence evidence{
            .check = check, .reports = {{cellKeyOf(here), CellState::FailsLike}}, .runs = runsOf("Ra Pa")};
        evidence.voidings = {{cellKeyOf(here), evidence.runs[0].id}, {cellKeyOf(here), "", CellState::FailsLike}};
        QCOMPARE(stateOf(buildMatrix(evidence), here), "correct");
        QVERIFY(buildMatrix(evidence).cells[0].overruled);

        evidence.reports[0].state = CellState::FailsDifferently; // A new report is not the one that was voided.
        QCOMPARE(stateOf(buildMatrix(evidence), here), "unknown: runs disagree with the report");
    }

    void greenNeedsEveryRunThatCountsToPass()
    {
        QRandomGenerator random(2);
        for (int round = 0; round < 2000; ++round) {
            QString words;
            for (int count = random.bounded(1, 6); count > 0; --count) {
                words += QString("PPPVRXNH")[random.bounded(8)] + QString("abcd").mid(random.bounded(4), 1) + ' ';
            }
            QList<Run> runs = runsOf(words);
            const QString state = stateOf(buildMatrix({.check = check, .runs = runs}), here);
            QVERIFY2((state == "correct") == (words.contains('P') && !words.contains('R') && !words.contains('X')),
                     qPrintable(words));
            std::ranges::shuffle(runs, random);
            QCOMPARE(stateOf(buildMatrix({.check = check, .runs = runs}), here), state);
        }
    }

    void statuses_data()
    {
        QTest::addColumn<QString>("status");
        QTest::newRow("A 1: xo") << "Open";
        QTest::newRow("A 1: xx; A 2: oo; A 3: oo") << "Fixed in 2";
        QTest::newRow("A 12.10: o; A 9.5: x; A 12.2: x") << "Fixed in 12.10";
        QTest::newRow("A 1: xx; A 2: o?") << "Open";
        QTest::newRow("A 12: x; A 12.2.0: o") << "Open";
        QTest::newRow("A 1: xx; A 2: o?; A 3: oo") << "Fixed in 3";
        QTest::newRow("A 1: xo; A 2: od") << "Fixed in 2";
        QTest::newRow("A 1: x; A 2: d; A 3: o") << "Changed in 2";
        QTest::newRow("A 1: x; A 2: o; A 3: d") << "Changed in 3";
        QTest::newRow("A 1: x; A 2: o; A 3: x") << "Open";
        QTest::newRow("A 1: x; A 2: o; B 1: x") << "Open";
        QTest::newRow("A 1: x; B 2: o") << "Open";
        QTest::newRow("B 1: x; B 2: o; A 5: x; A 6: o") << "Fixed in 2";
        QTest::newRow("A 1 (one GPU): x; A 1 (another): o") << "Open";
        QTest::newRow("A 1: d?; B 1: ??") << "Not reproduced in current runs";
        QTest::newRow("A 1: ?-") << "Not yet run";
    }

    void statuses()
    {
        QTEST(overallStatus(familyStatuses(matrixOf(QString(QTest::currentDataTag()).split("; ")), {})).label(),
              "status");
    }

    void onlyAffectedCellsSayNotReproduced()
    {
        const Matrix matrix = matrixOf({"A 1: ?o", "B 1: oo"});
        const Check onFirstTarget{.affected = QList<Affected>{{{"A", "1"}, {"T0"}}}};
        QCOMPARE(familyStatuses(matrix, onFirstTarget), (QList<FamilyStatus>{{"A", {Standing::NotRun}}}));
    }

    void regressionsAndWitnesses()
    {
        const Matrix matrix = matrixOf({"A 1: o?", "A 2: xx", "B 1: do", "C 1: xo", "D 1: d?"});
        QStringList regressions;
        for (const Cell& cell : matrix.cells) {
            if (cell.regression) {
                regressions << cell.cellKey.label();
            }
        }
        QCOMPARE(regressions, QStringList{"A 2, T0"});
        QCOMPARE(witnessesOf(matrix), (QList<Toolchain>{{"B", "1"}}));
    }
};

QTEST_APPLESS_MAIN(CellsTest)
#include "tst_cells.moc"
