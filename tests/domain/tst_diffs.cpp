#include "models/domain/base/linediff.h"
#include "models/domain/program/programdiff.h"

#include <QRandomGenerator>
#include <QTest>

using namespace faultline;

class DiffsTest : public QObject
{
    Q_OBJECT

private slots:
    void anAlignmentHoldsEveryLineOnceAndInOrder()
    {
        QRandomGenerator random(5);
        for (int round = 0; round < 300; ++round) {
            std::array<QStringList, 2> texts;
            for (QStringList& text : texts) {
                for (int count = random.bounded(12); count > 0; --count) {
                    text << QString::number(random.bounded(4));
                }
            }
            std::array<QStringList, 2> seen;
            for (const LinePair& pair : alignLines(texts[0], texts[1])) {
                seen[0] << texts[0].mid(pair.left, pair.left < 0 ? 0 : 1);
                seen[1] << texts[1].mid(pair.right, pair.right < 0 ? 0 : 1);
                QVERIFY(!pair.same || texts[0][pair.left] == texts[1][pair.right]);
            }
            QCOMPARE(seen, texts);
        }
    }

    void codeIsComparedWithoutCommentsAndWithItsStrings()
    {
        const Program left{"! header\nx = 1 ! one\n  print *, 'a b'\n!$omp barrier\n", Syntax::FreeFortran};
        const Program right{"x  = 1\nprint *, 'a  b'\n", Syntax::FreeFortran};
        const ProgramDiff diff = ProgramDiff::of(left, right, ProgramDiff::Scope::Code);
        QCOMPARE(diff.rows.size(), 3);
        QCOMPARE(diff.changes(), QList{1});
        QCOMPARE(diff.rows[1].left.number, 3);
        QCOMPARE(diff.rows[2].right.number, 0);
        QCOMPARE(ProgramDiff::of(left, right, ProgramDiff::Scope::Text).changes(), QList{0});
    }
};

QTEST_APPLESS_MAIN(DiffsTest)
#include "tst_diffs.moc"
