#include "models/store/keys/codec.h"
#include "models/store/keys/importedkeys.h"
#include "models/store/keys/runkeys.h"
#include "tests/support/checkout.h"

#include <QJsonDocument>
#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

template <class T>
QByteArray writtenByQt(const T& value)
{
    return QJsonDocument(mapping::write(value).toObject()).toJson(QJsonDocument::Compact);
}

} // namespace

/// Stored records are compared as text, so the same value must always give the same bytes.
class StoredJsonTest : public QObject
{
    Q_OBJECT

private slots:
    void findingsAndRunsAreWrittenAsQtWritesThem()
    {
        Imported store;
        store.checkout.addFurtherCase();
        store.checkout.addRuling();
        store.refresh();
        const Finding finding = store.finding();
        QCOMPARE(encodeUtf8(finding.imported), writtenByQt(finding.imported));
        QVERIFY(!finding.runs.isEmpty());
        for (const Run& run : finding.runs) {
            QCOMPARE(encode(run).toUtf8(), writtenByQt(run));
        }
    }

    void anyTextIsWrittenAsQtWritesItAndReadsBack()
    {
        // The last two are the halves of an emoji, which may also end up alone.
        constexpr auto marks = std::to_array<char16_t>({u'a', u' ', u'"', u'\\', u'/', u'\n', u'\n', u'§', u'“', 0x2028,
                                                        0xFEFF, 0x7F, u'\t', u'\r', 0, 0x1B, 0xD83D, 0xDE00});
        QRandomGenerator random(1);
        for (int round = 0; round < 2000; ++round) {
            QString text;
            const int kinds = 1 + random.bounded(int(marks.size()));
            for (int left = random.bounded(12); left > 0; --left) {
                text += QChar(marks.at(random.bounded(kinds)));
            }
            const ImportedFinding imported{.id = "x" + text, .files = {{"p.c", text}}};
            QCOMPARE(encodeUtf8(imported), writtenByQt(imported));
            QCOMPARE(decodeUtf8<ImportedFinding>(encodeUtf8(imported)).id, imported.id);
        }
    }
};

QTEST_GUILESS_MAIN(StoredJsonTest)
#include "tst_storedjson.moc"
