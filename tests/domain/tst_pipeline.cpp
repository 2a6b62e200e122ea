#include "models/domain/base/pipeline.h"
#include "tests/support/files.h"

#include <numeric>

using namespace faultline;

constexpr auto indexItself = [](qsizetype index) { return index; };

class PipelineTest : public QObject
{
    Q_OBJECT

private slots:
    void itemsAreFinishedInOrderOnTheCallersThread_data()
    {
        QTest::addColumn<int>("count");
        for (const int count : {0, 1, 8, 9, 1000}) {
            QTest::addRow("%d items", count) << count;
        }
    }

    void itemsAreFinishedInOrderOnTheCallersThread()
    {
        QFETCH(int, count);
        QList<qsizetype> finished;
        QVERIFY(pipeline(
            count, 8, indexItself, [](qsizetype index) { return 2 * index; },
            [&](qsizetype, qsizetype doubled) {
                finished << doubled / 2;
                return QThread::isMainThread();
            }));
        QList<qsizetype> expected(count);
        std::ranges::iota(expected, 0);
        QCOMPARE(finished, expected);
    }

    void aStoppedPipelineLeavesMostItemsUntouched()
    {
        std::atomic<int> worked = 0;
        QVERIFY(!pipeline(
            100000, 8, indexItself, [&](qsizetype) { return ++worked; },
            [](qsizetype index, int) { return index < 20; }));
        QCOMPARE_LT(worked.load(), 200);
    }

    void anErrorInTheWorkReachesTheCaller()
    {
        qsizetype finished = 0;
        const auto work = [](qsizetype index) { return index == 500 ? throw std::runtime_error("damaged") : index; };
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, pipeline(1000, 10, indexItself, work,
                                                              [&](qsizetype, qsizetype) { return ++finished > 0; }));
        QCOMPARE(finished, 500);
    }
};

QTEST_GUILESS_MAIN(PipelineTest)
#include "tst_pipeline.moc"
