#include "models/domain/compare/comparison.h"
#include "models/domain/compare/releases.h"
#include "models/domain/matrix/fixrule.h"
#include "models/domain/planning/bisection.h"
#include "tests/support/files.h"

#include <QRandomGenerator>

using namespace faultline;

namespace {

/// Builds a matrix with a row of tiles for each release of the family A, from version 1. `rest` gives the bytes that
/// follow each tile.
PackedMatrix packedMatrixOf(const QStringList& rows, const QByteArray& rest = ".1r")
{
    PackedMatrix::Layout layout{.targets = QStringList{"T", "U"}.first(rows.first().size())};
    QByteArray cells;
    for (const QString& row : rows) {
        layout.toolchains << Toolchain{"A", QString::number(layout.toolchains.size() + 1)};
        for (const QChar tile : row) {
            cells += tile.toLatin1() + rest + "..";
        }
    }
    return {"it", {}, std::make_shared<const PackedMatrix::Layout>(layout), cells};
}

QString changeOf(const PackedMatrix& packedMatrix, const Pairing& pairing = {{"A", "1"}, {"A", "2"}})
{
    QStringList changes;
    for (const Difference& pair : Comparison::of({{packedMatrix}}, pairing).differences) {
        changes << keyOf(pair.change);
    }
    return changes.join(' ');
}

/// Runs the search on releases that are good (c), bad (x) or fail another way (d). Returns the number of runs.
int search(Bisection& bisection, const QString& truth)
{
    using enum Bisection::Release::State;
    for (int index = 0; index < truth.size(); ++index) {
        bisection.releases << Bisection::Release{{"A", QString::number(index + 1)}};
    }
    int runs = 0;
    while (const std::optional<Toolchain> next = bisection.next()) {
        const int index = next->version.toInt() - 1;
        bisection.releases[index] = {*next,
                                     truth[index] == 'c'   ? Good
                                     : truth[index] == 'x' ? Bad
                                                           : Skipped,
                                     "another way"};
        ++runs;
    }
    return runs;
}

} // namespace

class ComparisonTest : public QObject
{
    Q_OBJECT

private slots:
    void theTableOfChanges()
    {
        const QString tiles = "cxd?.-";
        const QMap<QString, QString> decided{{"cc", "still-correct"},
                                             {"cx", "regressed"},
                                             {"cd", "regressed"},
                                             {"xc", "fixed"},
                                             {"dc", "fixed"},
                                             {"xx", "still-failing"},
                                             {"dd", "still-failing"},
                                             {"xd", "changed"},
                                             {"dx", "changed"},
                                             {"--", ""},
                                             {"..", ""},
                                             {".-", ""},
                                             {"-.", ""}};
        for (const QString before : tiles) {
            for (const QString after : tiles) {
                QCOMPARE(changeOf(packedMatrixOf({before, after})), decided.value(before + after, "not-comparable"));
            }
        }
    }

    void likeIsComparedWithLike()
    {
        PackedMatrix packedMatrix = packedMatrixOf({"x-", "-c"});
        QCOMPARE(changeOf(packedMatrix), "not-comparable not-comparable");
        QCOMPARE(changeOf(packedMatrix, {{"A", "1"}, {"A", "2"}, "T", "U"}), "fixed");
        QCOMPARE(changeOf(packedMatrix, {{"A", "1"}, {"A", "9"}}), "not-comparable");
        packedMatrix = packedMatrixOf({"x", "x"});
        for (const auto& [cells, change] : {std::pair("xa1r..xb1r..", "changed"),
                                            {"xa1r..x.0u..", "still-failing"},
                                            {"xa1o..c.1r..", "not-comparable"},
                                            {"x.0u..c.1r..", "fixed"}}) {
            packedMatrix.cells = cells;
            QCOMPARE(changeOf(packedMatrix), change);
        }
    }

    void aRowSumsUpItsTargets_data()
    {
        QTest::addColumn<QString>("change");
        QTest::newRow("xc cx") << "regressed";
        QTest::newRow("xx cc") << "fixed";
        QTest::newRow("xc c.") << "fixed";
        QTest::newRow("xx cd") << "changed";
        QTest::newRow("xx cx") << "still-failing";
        QTest::newRow("x. cx") << "still-failing";
        QTest::newRow("xx c.") << "not-comparable";
        QTest::newRow("xx c?") << "not-comparable";
        QTest::newRow("xx c-") << "not-comparable";
        QTest::newRow("c. cx") << "not-comparable";
        QTest::newRow("cc c?") << "not-comparable";
        QTest::newRow("c. cc") << "still-correct";
    }

    void aRowSumsUpItsTargets()
    {
        const Comparison comparison =
            Comparison::of({{packedMatrixOf(QString(QTest::currentDataTag()).split(' '))}}, {{"A", "1"}, {"A", "2"}});
        QCOMPARE(comparison.rows.size(), 1);
        QTEST(keyOf(comparison.rows[0].change), "change");
        QCOMPARE(comparison.tally.all(), (Count{1, 0}));
    }

    void aRunThatMayHideTheBugPreventsAFix()
    {
        PackedMatrix packedMatrix = packedMatrixOf({"x.", "c?"});
        packedMatrix.cells.back() = char(PackedCell::Doubt::MayHideBug);
        QCOMPARE(Comparison::of({{packedMatrix}}, {{"A", "1"}, {"A", "2"}}).count(Change::Fixed), 0);
    }

    void whatIsRuledOutStandsApart()
    {
        PackedMatrix illegal = packedMatrixOf({"c", "x"});
        illegal.apart = PackedMatrix::Apart::Illegal;
        const Comparison comparison = Comparison::of({{illegal, packedMatrixOf({"x", "c"})}}, {{"A", "1"}, {"A", "2"}});
        QCOMPARE(comparison.tally.summary(),
                 "nothing regressed; 1 finding fixed. Not counted: 1 finding ruled illegal or set aside.");
        QVERIFY(comparison.rows.last().isApart);
    }

    void vendorsNeitherRegressNorFix()
    {
        ChangeTally tally{{{"CCE", "21"}, {"GCC", "16"}}};
        tally.changes[0] = {3, 1200};
        QCOMPARE(tally.summary(), "3 findings and 1,200 tests failing only in GCC; nothing failing only in CCE.");
    }

    void theLikelyPairIsTwoNeighbouringReleases()
    {
        QCOMPARE(likelyPairing({{"A", "9"}, {"B", "1"}, {"B", "2"}, {"B", "3"}}).title(), "From B 2 to B 3");
        QVERIFY(!likelyPairing({{"A", "9"}, {"B", "1"}}).hasOlder());
        QVERIFY(!likelyPairing({{"A", "9"}, {"A", "9 (A100)"}}).hasOlder());
        QCOMPARE(releaseBefore({"A", "9 (A100)"}, {{"A", "8"}, {"A", "8 (A100)"}, {"A", "9"}}).version, "8 (A100)");
    }

    void eachReleaseIsCountedAgainstTheTestedOneBefore()
    {
        const QList<ChangeTally> tallies = talliesOf({{packedMatrixOf({"cc", "..", "xx", "cc"})}}, "A");
        QStringList lines;
        for (const ChangeTally& tally : tallies) {
            lines << tally.pairing.title() + ": " + tally.summary();
        }
        QCOMPARE(lines, (QStringList{"A 1: nothing earlier to compare with; nothing failing; 1 finding correct.",
                                     "From A 1 to A 3: 1 finding regressed; nothing fixed.",
                                     "From A 3 to A 4: nothing regressed; 1 finding fixed."}));
    }

    void theStoredLettersOfFailuresDoNotChange()
    {
        QStringList letters;
        for (const EnumName<SignatureKind>& kind : enumNames(SignatureKind{})) {
            const char letter = failureClass(kind.value);
            letters << QString(QChar(letter)) + '=' + failureKind(letter);
        }
        QCOMPARE(letters.join(' '),
                 "a=ice b=link c=reject d=crash e=wrong f=timeout g=compile_timeout h=run_timeout i=diagnostic j=slow");
        QCOMPARE(failureKind('.'), "");
    }

    void onlyWhatIsMissingIsRerun()
    {
        const Comparison comparison = Comparison::of({{packedMatrixOf({"x.", ".."})}}, {{"A", "1"}, {"A", "2"}});
        QCOMPARE(comparison.unsettled()["it"], (QList<CellKey>{{{"A", "2"}, "T"}}));
    }

    void aFixComesAfterTheLastRunThatMayHideTheBug()
    {
        const LaterRelease notRun;
        const LaterRelease passes{.passes = true};
        const LaterRelease hides{.mayHideBug = true};
        const LaterRelease passesButHides{.passes = true, .mayHideBug = true};
        QCOMPARE(indexOfFix({notRun, passes, notRun, passes}).value_or(-1), 1);
        QCOMPARE(indexOfFix({passes, hides, passes}).value_or(-1), 2);
        QVERIFY(!indexOfFix({passes, hides}));
        QVERIFY(!indexOfFix({passesButHides, notRun}));
        QVERIFY(!indexOfFix({}));
    }

    void strips_data()
    {
        QTest::addColumn<QString>("events");
        QTest::addColumn<bool>("open");
        QTest::newRow("c c . x x c d x") << ",last-good,,first-bad,,fixed,,came-back" << true;
        QTest::newRow("x ? c") << "oldest-tested,,fixed" << false;
        QTest::newRow("xx c. .c") << "oldest-tested,," << true;
        QTest::newRow("xc cd") << "oldest-tested,fixed" << false;
        QTest::newRow("x d") << "oldest-tested," << true;
    }

    void strips()
    {
        const Releases releases = Releases::of({packedMatrixOf(QString(QTest::currentDataTag()).split(' '))}, "A");
        QStringList events;
        for (const Releases::Step& step : releases.strips[0].steps) {
            events << keyOf(step.event);
        }
        QTEST(events.join(','), "events");
        QTEST(releases.strips[0].isOpen(), "open");
    }

    void bisections_data()
    {
        QTest::addColumn<QString>("conclusion");
        QTest::newRow("cccxx") << "Broke in A 4; A 3 is the last good.";
        QTest::newRow("xxcccd") << "Fixed in A 3; A 2 is the last bad.";
        QTest::newRow("ccddx") << "Broke after A 2, and no later than A 5. Skipped: 3 (another way), 4 (another way).";
        QTest::newRow("cxcc") << "Broke in A 2; A 1 is the last good. Fixed in A 3; A 2 is the last bad.";
        QTest::newRow("dd") << "No release either shows it or runs it correctly.";
    }

    void bisections()
    {
        Bisection bisection;
        search(bisection, QTest::currentDataTag());
        QTEST(bisection.conclusions().join(' '), "conclusion");
    }

    void aBisectionIsShortAndRight()
    {
        QRandomGenerator random(5);
        for (int round = 0; round < 100; ++round) {
            const int good = random.bounded(1, 64);
            Bisection bisection;
            QCOMPARE_LE(search(bisection, QString(good, 'c') + QString(64 - good, 'x')), 8);
            VERIFY_CONTAINS(bisection.conclusions()[0], QString("Broke in A %1;").arg(good + 1));
        }
    }
};

QTEST_GUILESS_MAIN(ComparisonTest)
#include "tst_comparison.moc"
