#include "models/formats/gzip.h"
#include "tests/support/checkout.h"

using namespace faultline;
using namespace faultline::test;

namespace {

const QByteArray lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:abc\nsize 12\n";
const QByteArray goodRow = Checkout::row("sum", "alpha9", 0, "b", "RUN_OK rc=0\nt= 9");
const QByteArray failingRow = Checkout::row("sum", "alpha9", 0, "c", "RUN_OK rc=0\nt= 7");

void addKindsOfDamage()
{
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<bool>("packed");
    QTest::addColumn<QString>("said");
    QTest::newRow("LFS pointer") << lfsPointer << false << "Git LFS pointer";
    QTest::newRow("no bytes") << QByteArray() << false << "empty";
    QTest::newRow("text appended") << gzipped(goodRow) + failingRow << false << "not gzipped follows";
    QTest::newRow("bad checksum") << gzipped(goodRow + failingRow).chopped(8) + "12345678" << false << "is corrupt";
    QTest::newRow("many bad rows") << QByteArray("nonsense\n").repeated(30) << true << ":1: not a JSON object";
    QTest::newRow("no rows") << QByteArray("\n") << true << "no result rows";
    QTest::newRow("cut row") << QByteArray(goodRow + failingRow.first(80)) << true << ":2: not a JSON object";
    QTest::newRow("broken row") << QByteArray(QByteArray(failingRow).replace("RUN_OK", "?") + goodRow) << true
                                << ":1: its obs";
}

void damage(const QString& path)
{
    QFETCH(QByteArray, bytes);
    QFETCH(bool, packed);
    if (packed) {
        must(offtarget::writeRowFile(path, bytes));
    } else {
        writeFile(path, bytes);
    }
}

/// Makes the workspace look as if the first version of the reader had filled it, which knew nothing of rulings.
void pretendAnOlderReader(Imported& store)
{
    Database database(store.workspace.path(), Database::Missing::Create);
    database.execute("UPDATE manifest SET bytes = unhex('00000001' || substr(hex(bytes), 9))");
    database.execute("UPDATE fact SET body = json_remove(body, '$.values.verdict')");
}

} // namespace

class RowDamageTest : public QObject
{
    Q_OBJECT

private slots:
    void aRefreshChangesNothing_data() { addKindsOfDamage(); }

    void aRefreshChangesNothing()
    {
        QFETCH(QString, said);
        Imported store;
        store.checkout.writeRows("b", goodRow + failingRow);
        store.refresh();
        const Finding before = store.finding();
        damage(store.checkout.rowFile("b"));
        replaceIn(store.checkout.finding("sum.f90"), "is short", "is low");
        VERIFY_CONTAINS(store.refresh().errors.value(0), said);
        QCOMPARE(store.finding().runs, before.runs);
        QCOMPARE(store.finding().values, before.values);
    }

    void aLooseFileImportedAgainChangesNothing_data() { addKindsOfDamage(); }

    void aLooseFileImportedAgainChangesNothing()
    {
        QFETCH(QString, said);
        Imported store;
        const QString loose = store.path("loose.jsonl.gz");
        must(offtarget::writeRowFile(loose, goodRow + failingRow));
        store.import(loose);
        const QList<Run> before = store.finding().runs;
        damage(loose);
        VERIFY_CONTAINS(store.import(loose).errors.value(0), said);
        QCOMPARE(store.finding().runs, before);
    }

    void aFirstImportNamesTheDamage_data() { addKindsOfDamage(); }

    void aFirstImportNamesTheDamage()
    {
        QFETCH(QString, said);
        const Sandbox sandbox;
        const Checkout checkout(sandbox);
        damage(checkout.rowFile("b"));
        Store store(sandbox.workspace());
        VERIFY_CONTAINS(store.import(checkout.root()).warnings.value(0), said);
    }

    void knownDamageDoesNotBlockARefresh()
    {
        Imported store;
        store.checkout.writeRows("b", "nonsense\n" + goodRow);
        store.refresh();
        store.checkout.writeRows("b", "nonsense\n" + goodRow + failingRow);
        const ImportOutcome report = store.refresh();
        QCOMPARE(report.errors, QStringList());
        QCOMPARE(report.updated, QStringList{"sum"});
        VERIFY_CONTAINS(report.warnings.value(0), "b.jsonl.gz:1");
    }

    void knownDamageDoesNotHideLostRows()
    {
        Imported store;
        store.checkout.writeRows("b", "nonsense\n" + goodRow + failingRow);
        store.refresh();
        const QList<Run> before = store.finding().runs;
        store.checkout.writeRows("b", QByteArray("nonsense\n" + goodRow + failingRow).replace('\n', '\r'));
        VERIFY_CONTAINS(store.refresh().errors.value(0), "has also lost rows");
        QCOMPARE(store.finding().runs, before);
    }

    void aFolderThatCannotBeListedIsNotTakenForEmpty()
    {
        Imported store;
        const QList<Run> before = store.finding().runs;
        const QString folder = QFileInfo(store.checkout.rowFile("a")).path();
        QVERIFY(QDir().rename(folder, store.path("elsewhere")));
        QVERIFY(QFile::link(store.path("unmounted"), folder));
        VERIFY_CONTAINS(store.refresh().errors.value(0), "results-site: not a folder");
        QCOMPARE(store.finding().runs, before);
    }

    void aDeletedFileIsNamed()
    {
        Imported store;
        QVERIFY(QFile::remove(store.checkout.rowFile("a")));
        VERIFY_CONTAINS(store.refresh().warnings.value(0), "a.jsonl.gz: the file is gone");
    }

    void aFileThatAnotherCloneLacksIsNamed_data()
    {
        QTest::addColumn<bool>("isFirstRemoved");
        QTest::newRow("beside the first") << false;
        QTest::newRow("in place of the first") << true;
    }

    void aFileThatAnotherCloneLacksIsNamed()
    {
        QFETCH(bool, isFirstRemoved);
        Imported store;
        store.checkout.writeRows("b", failingRow);
        store.refresh();
        const Checkout clone(store.sandbox(), "clone");
        QVERIFY(!isFirstRemoved || QDir(store.checkout.root()).removeRecursively());
        VERIFY_CONTAINS(store.import(clone.root()).warnings.join('\n'), "b.jsonl.gz: the file is gone");
    }

    void anotherCloneCannotBringDamageIn()
    {
        Imported store;
        must(store.workspace.exportTo(store.path("all.json"), Workspace::Export::Everything));
        Store merged(store.path("merged.faultline"));
        merged.import(store.path("all.json"));

        const Checkout clone(store.sandbox(), "clone");
        writeFile(clone.rowFile("a"), lfsPointer);
        for (Store* each : {static_cast<Store*>(&store), &merged}) {
            VERIFY_CONTAINS(each->import(clone.root()).errors.value(0), "Git LFS pointer");
            QCOMPARE(each->finding().status.label(), "Open");
        }
    }

    void aNewerReaderReadsEverythingAgain()
    {
        Imported store;
        store.checkout.addRuling();
        store.refresh();
        pretendAnOlderReader(store);
        QCOMPARE(must(store.workspace.checkouts()).value(0).changedFiles(), QStringList());
        QCOMPARE(store.refresh().updated, QStringList{"sum"});
        QVERIFY(store.finding().values.verdict);

        pretendAnOlderReader(store);
        writeFile(store.checkout.rowFile("a"), lfsPointer);
        VERIFY_CONTAINS(store.refresh().errors.value(0), "Git LFS pointer");
        QCOMPARE(store.finding().status.label(), "Open");
    }
};

QTEST_GUILESS_MAIN(RowDamageTest)
#include "tst_rowdamage.moc"
