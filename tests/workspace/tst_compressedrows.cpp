#include "models/domain/offtarget/compressedrows.h"
#include "models/domain/offtarget/rowtable.h"
#include "tests/support/checkout.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;

namespace {

QByteArray storedRowsOfSum(Database& database)
{
    Statement found = database.query("SELECT packed FROM case_rows WHERE case_name = 'sum' ORDER BY id DESC");
    return found.next() ? found.bytes(0) : QByteArray();
}

QByteArray runsOf(const Finding& finding)
{
    QByteArray ids;
    for (const Run& run : finding.runs) {
        ids += run.id.toUtf8() + ' ';
    }
    return ids;
}

} // namespace

class CompressedRowsTest : public QObject
{
    Q_OBJECT

private slots:
    void anImportStoresFewerBytesThanItPacked()
    {
        const Imported imported;
        Database database(imported.sandbox().workspace(), Database::Missing::Fail);
        const CompressedRows stored{storedRowsOfSum(database)};
        QVERIFY(!must(RowTable::unpacked(stored.expanded())).rows().isEmpty());
        QCOMPARE_LT(stored.bytes.size(), stored.expanded().size() / 2);
    }

    void damageNeverYieldsOtherRows()
    {
        const Imported imported;
        Database database(imported.sandbox().workspace(), Database::Missing::Fail);
        const QByteArray whole = storedRowsOfSum(database);
        const QByteArray packed = CompressedRows{whole}.expanded();
        for (qsizetype at = 0; at < whole.size(); ++at) {
            QByteArray changed = whole;
            changed[at] = char(changed[at] ^ 1);
            for (const QByteArray& damaged : {changed, whole.first(at)}) {
                const QByteArray expanded = CompressedRows{damaged}.expanded();
                QVERIFY2(expanded == packed || !RowTable::unpacked(expanded), qPrintable(QString::number(at)));
            }
        }
    }

    void damagedRowsAreReported_data()
    {
        QTest::addColumn<int>("bytesLost");
        QTest::newRow("cut short") << 1;
        QTest::newRow("emptied") << 1'000'000;
    }

    void damagedRowsAreReported()
    {
        QFETCH(int, bytesLost);
        Imported imported;
        Database(imported.sandbox().workspace(), Database::Missing::Fail)
            .execute("UPDATE case_rows SET packed = substr(packed, 1, max(0, length(packed) - ?))", bytesLost);
        VERIFY_CONTAINS(errorOf(imported.workspace.finding("sum")), "damaged result rows");
        VERIFY_CONTAINS(errorOf(imported.workspace.exportTo(imported.path("all.json"), Workspace::Export::Everything)),
                        "damaged result rows");
        imported.checkout.writeRows("b", Checkout::row("sum", "alpha10", 1, "a", "RUN_OK rc=0\nt= 9"));
        VERIFY_CONTAINS(errorOf(imported.workspace.import(must(imported.workspace.inputsToRefresh()))),
                        "damaged result rows");
    }

    void decisionsOutliveDamagedRows_data() { damagedRowsAreReported_data(); }

    void decisionsOutliveDamagedRows()
    {
        QFETCH(int, bytesLost);
        Imported imported;
        imported.edit(edits::setNotes("Keep this."));
        const QByteArray runs = runsOf(imported.finding());
        const QString damaged = imported.sandbox().workspace();
        Database(damaged, Database::Missing::Fail)
            .execute("UPDATE case_rows SET packed = substr(packed, 1, max(0, length(packed) - ?))", bytesLost);

        Store fresh(imported.path("fresh.faultline"));
        VERIFY_CONTAINS(errorOf(fresh.workspace.import(readInputs({damaged}, fresh.workspace.path()))),
                        damaged + " holds damaged result rows");
        fresh.import(imported.checkout.root());
        fresh.import(damaged);
        QCOMPARE(fresh.finding().values.notes, "Keep this.");
        QCOMPARE(runsOf(fresh.finding()), runs);
    }

    void aMergeNeverDropsTheDamagedRowsOfALooseFile()
    {
        Imported imported;
        const QString loose =
            imported.write("loose.jsonl", Checkout::row("sum", "alpha9", 0, "b", "RUN_OK rc=0\nt= 7"));
        imported.import(loose);
        const Finding before = imported.finding();
        const QString damaged = imported.sandbox().workspace();
        Database(damaged, Database::Missing::Fail).execute("UPDATE case_rows SET packed = substr(packed, 2)");

        Store fresh(imported.path("fresh.faultline"));
        fresh.import(imported.checkout.root());
        VERIFY_CONTAINS(errorOf(fresh.workspace.import(readInputs({damaged}, fresh.workspace.path()))),
                        "Import " + loose + " first");
        fresh.import(loose);
        VERIFY_CONTAINS(fresh.import(damaged).warnings.join('\n'), "Those imported from " + loose + " count instead.");
        QCOMPARE(runsOf(fresh.finding()), runsOf(before));
        QCOMPARE(stateOf(fresh.finding().matrix, "Alpha 9.5, Big copy"), "unknown: varies between environments");
    }

    void uncompressedRowsCountAsBeforeAndAreNoChange()
    {
        Imported imported;
        const QByteArray runs = runsOf(imported.finding());
        QVERIFY(!runs.isEmpty());
        Database database(imported.sandbox().workspace(), Database::Missing::Fail);
        database.execute("UPDATE case_rows SET packed = ? WHERE case_name = 'sum'",
                         CompressedRows{storedRowsOfSum(database)}.expanded());
        QCOMPARE(runsOf(imported.finding()), runs);

        imported.checkout.writeRows("a", readBytes(imported.checkout.path("rows.jsonl")) + '\n');
        QCOMPARE(imported.refresh().updated, QStringList());
        QCOMPARE(runsOf(imported.finding()), runs);
    }

    void everyFormatsRowsAreRead_data()
    {
        QTest::addColumn<int>("format");
        QTest::addColumn<int>("rows");
        QTest::newRow("uncompressed") << 2 << 12;
        QTest::newRow("compressed") << 3 << 1;
    }

    void everyFormatsRowsAreRead()
    {
        QFETCH(int, format);
        QFETCH(int, rows);
        const Sandbox sandbox;
        Database(sandbox.workspace(), Database::Missing::Create)
            .executeScript(readBytes(fixturePath(QString("workspace-%1.sql").arg(format))));
        Store store(sandbox.workspace());
        Database database(sandbox.workspace(), Database::Missing::Fail);
        QCOMPARE(must(RowTable::unpacked(CompressedRows{storedRowsOfSum(database)}.expanded())).rows().size(), rows);
        QVERIFY(!store.finding().runs.isEmpty());
    }
};

QTEST_GUILESS_MAIN(CompressedRowsTest)
#include "tst_compressedrows.moc"
