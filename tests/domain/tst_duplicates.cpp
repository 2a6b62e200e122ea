#include "models/domain/duplicates/likelyduplicates.h"
#include "models/domain/duplicates/mergeadvice.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"

#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Makes a summary from words such as "family=GCC message=ice". Its title and program are its own unless they are
/// given.
Summary summaryOf(const QString& id, const QString& words)
{
    Summary summary{.id = id, .title = "title of " + id, .revision = "program of " + id};
    for (const QString& word : words.split(' ', Qt::SkipEmptyParts)) {
        const QString key = word.section('=', 0, 0);
        const QString value = word.section('=', 1);
        if (key == "title") {
            summary.title = value;
        } else if (key == "program") {
            summary.revision = value;
        } else if (key == "message") {
            summary.signatures << value;
        } else if (key == "of") {
            summary.sameAs = value;
        } else if (key == "not") {
            summary.distinctFrom << value;
        } else {
            summary.facets << Facet{must(fromKey<FacetKind>(key)), value};
        }
    }
    return summary;
}

QStringList pairsIn(const QList<Summary>& all)
{
    QStringList texts;
    for (const DuplicatePair& pair : likelyPairs(all)) {
        texts << pair.kept.id + pair.duplicate.id;
    }
    return texts;
}

/// `results` has an x for each release of GCC that fails, and a c for each that passes, from release 11 on.
DerivedFinding findingOf(const QString& results)
{
    DerivedFinding finding;
    finding.matrix.targets << targetNamed("CPU");
    for (int release = 11; const QChar result : results) {
        const CellKey cellKey = cellKeyOf(QString("GCC %1, CPU").arg(release++));
        finding.matrix.toolchains << cellKey.toolchain;
        finding.matrix.cells << Cell{
            .cellKey = cellKey, .state = result == 'x' ? CellState::FailsLike : CellState::Correct, .reason = {}};
    }
    finding.families = familyStatuses(finding.matrix, {});
    return finding;
}

} // namespace

class DuplicatesTest : public QObject
{
    Q_OBJECT

private slots:
    void bothListsFollowOneRule_data()
    {
        QTest::addColumn<QString>("one");
        QTest::addColumn<QString>("other");
        QTest::addColumn<QString>("reason");
        const auto alike = [](const char* name, const QString& both, const QString& reason) {
            QTest::newRow(name) << both << both << reason;
        };
        alike("never run", "program=p title=t", "the same program and title");
        alike("everything", "family=GCC program=p title=t message=m construct=map",
              "the same program, message and title");
        alike("message", "family=GCC message=m construct=map", "the same message; both use map");
        alike("constructs", "family=GCC construct=map construct=simd", "both use map, simd");
        alike("no programs", "family=GCC program=", "");
        QTest::newRow("title") << "family=GCC title=Crash" << "title=crash" << "the same title";
        QTest::newRow("two vendors") << "family=GCC program=p message=m" << "family=CCE program=p message=m" << "";
        QTest::newRow("two vendors, one title") << "family=GCC program=p title=t" << "family=CCE program=p title=t"
                                                << "the same program and title";
        QTest::newRow("two messages") << "family=GCC construct=map message=m" << "family=GCC construct=map message=n"
                                      << "";
        QTest::newRow("few constructs") << "family=GCC construct=map" << "family=GCC construct=map construct=simd"
                                        << "";
        QTest::newRow("two languages") << "family=GCC construct=map language=c"
                                       << "family=GCC construct=map language=fortran" << "";
        QTest::newRow("linked") << "program=p" << "program=p of=a" << "";
        QTest::newRow("linked to a missing finding") << "program=p of=z" << "program=p of=z" << "";
        QTest::newRow("told apart") << "program=p not=b" << "program=p" << "";
    }

    void bothListsFollowOneRule()
    {
        QFETCH(QString, one);
        QFETCH(QString, other);
        QFETCH(QString, reason);
        const QList<Summary> all{summaryOf("a", one), summaryOf("b", other)};
        const auto reasonIn = [](const auto& list) {
            return list.isEmpty() ? QString() : list.first().likeness.reason();
        };
        QCOMPARE(reasonIn(likelyPairs(all)), reason);
        QCOMPARE(reasonIn(likelyDuplicates(all[0], all)), reason);
        QCOMPARE(reasonIn(likelyDuplicates(all[1], all)), reason);
    }

    void theLikeliestComeFirstAndTheFindingWithATicketIsKept()
    {
        QCOMPARE(pairsIn({summaryOf("a", "family=GCC construct=map"), summaryOf("b", "family=GCC construct=map"),
                          summaryOf("c", "family=GCC message=m"), summaryOf("d", "family=GCC message=m ticket=yes"),
                          summaryOf("e", "program=p"), summaryOf("f", "program=p")}),
                 (QStringList{"ef", "dc", "ab"}));
    }

    void aDecisionHoldsForAWholeGroup()
    {
        QList<Summary> all{summaryOf("a", "program=p"), summaryOf("b", "program=p of=a"),
                           summaryOf("c", "program=p of=b"), summaryOf("d", "program=p")};
        QCOMPARE(pairsIn(all), QStringList{"ad"});
        QCOMPARE(likelyDuplicates(all[2], all).size(), 1);
        QVERIFY(undecidedPair("c", "d", all) && !undecidedPair("a", "c", all) && !undecidedPair("a", "z", all));
        all[3].distinctFrom << "a";
        QCOMPARE(pairsIn(all), QStringList());
        all[0].sameAs = "c"; // Imported links can form a ring.
        QCOMPARE(pairsIn(all), QStringList());
    }

    void aLargeCatalogGivesFewerPairsThanFindings()
    {
        QRandomGenerator random(1);
        QList<Summary> all;
        for (int index = 0; index < 35000; ++index) {
            const QString message = index % 2 == 0 ? QString("message=%1").arg(index % 50) : QString();
            all << summaryOf(QString::number(index), QString("family=GCC construct=%1 construct=x%2 %3")
                                                         .arg(random.bounded(30))
                                                         .arg(random.bounded(30))
                                                         .arg(message));
        }
        const QList<DuplicatePair> pairs = likelyPairs(all);
        QCOMPARE_LT(pairs.size(), all.size());
        QCOMPARE(std::ranges::count_if(pairs, [](const DuplicatePair& pair) { return pair.likeness.sameSignature; }),
                 17500 - 25);
        QCOMPARE(likelyDuplicates(all[0], all).size(), 699);
    }

    void releasesThatDisagreeAreNamed()
    {
        QCOMPARE(mergeWarnings(findingOf("xxc"), findingOf("xxcc")), QStringList());
        QCOMPARE(mergeWarnings(findingOf("xxc"), findingOf("xcc")),
                 (QStringList{"The kept finding fails where the duplicate passes: GCC 12 on CPU.",
                              "In GCC, the kept finding is fixed in 13, but the duplicate is fixed in 12."}));
        QCOMPARE(
            mergeWarnings(findingOf("xccccc"), findingOf("xxxxxx")),
            (QStringList{"The duplicate fails where the kept finding passes: GCC 12, GCC 13, GCC 14 and 2 more on CPU.",
                         "In GCC, the kept finding is fixed in 12, but the duplicate is not fixed."}));
        QCOMPARE(disagreeingCells(findingOf("cxx").matrix, findingOf("xcx").matrix).size(), 2);
    }

    void aTicketCountsMoreThanAVerdictAndAVerdictMoreThanSize()
    {
        DerivedFinding small;
        small.program.files << SourceFile{"a.c", "int i;\n"};
        DerivedFinding large;
        large.program.files << SourceFile{"a.c", "int i;\nint j;\n"};
        QVERIFY(isBetterToKeep(small, large) && !isBetterToKeep(small, small));
        large.values.verdict = Verdict();
        QVERIFY(isBetterToKeep(large, small));
        small.values.tickets << Ticket{"PR1"};
        QVERIFY(isBetterToKeep(small, large));
    }
};

QTEST_APPLESS_MAIN(DuplicatesTest)
#include "tst_duplicates.moc"
