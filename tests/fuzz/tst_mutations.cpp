#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

#include <QRandomGenerator>

using namespace faultline;

namespace {

QByteArray mutated(QByteArray bytes, QRandomGenerator& random)
{
    static const QByteArrayList insertions{"\n", "\r\n", "\"", "'",           "\\",       "|",    "&", "{", "]",  "(",
                                           "!",  "/*",   "-1", "99999999999", "\xC3\xA9", "\xFF", " ", ":", "../"};
    for (int changes = random.bounded(1, 4); changes > 0; --changes) {
        const qsizetype at = random.bounded(bytes.size() + 1);
        switch (random.bounded(4)) {
        case 0: bytes.remove(at, random.bounded(1, 30)); break;
        case 1: bytes.insert(at, bytes.mid(random.bounded(bytes.size() + 1), random.bounded(1, 60))); break;
        case 2: bytes.replace(at, 1, QByteArray::number(random.bounded(10))); break;
        default: bytes.insert(at, insertions[random.bounded(insertions.size())]);
        }
    }
    return bytes;
}

} // namespace

class MutationsTest : public QObject
{
    Q_OBJECT

private slots:
    void propertiesHold_data()
    {
        QTest::addColumn<int>("rounds");
        for (const auto& [targets, rounds] :
             {std::pair(fuzz::parserTargets() + fuzz::captureTargets() + fuzz::trackerTargets(), 400),
              {fuzz::workspaceTargets(), 60}}) {
            for (const fuzz::Target& target : targets) {
                QTest::newRow(qPrintable(target.name)) << rounds;
            }
        }
    }

    /// A target aborts where one of its properties fails.
    void propertiesHold()
    {
        QFETCH(int, rounds);
        const QList<fuzz::Target> targets = fuzz::allTargets();
        const fuzz::Target target = *std::ranges::find(targets, QTest::currentDataTag(), &fuzz::Target::name);
        const QByteArrayList seeds = target.seeds();
        QVERIFY(!seeds.isEmpty());
        std::ranges::for_each(seeds, target.take);
        QRandomGenerator random(7);
        for (int round = 0; round < rounds; ++round) {
            target.take(mutated(seeds[round % seeds.size()], random));
        }
    }
};

QTEST_GUILESS_MAIN(MutationsTest)
#include "tst_mutations.moc"
