#include "models/platform/log.h"
#include "models/store/migrations/schema.h"
#include "models/store/summaries.h"
#include "models/workspace/diagnostics.h"
#include "models/workspace/import/checkoutreading.h"
#include "tests/support/checkout.h"

#include <future>

using namespace faultline;
using namespace faultline::test;

namespace {

Inputs readAhead(Store& store, const QString& path)
{
    const Inputs inputs = readInputs({path}, store.workspace.path());
    Progress progress;
    return readCheckouts(inputs, must(store.workspace.importBasis(inputs)), progress);
}

/// Returns the list as it is after all caches have been made again from the stored records.
QList<Summary> listMadeAgain(const Store& store)
{
    const QString& path = store.workspace.path();
    Database database = openWorkspaceFile(path, Database::Missing::Fail);
    summaries::setStamp(database, {});
    return must(must(Workspace::open(path, Workspace::Missing::Fail)).list());
}

QStringList packedMatricesOf(const Store& store)
{
    return openWorkspaceFile(store.workspace.path(), Database::Missing::Fail)
        .texts("SELECT title || layout || hex(readings) FROM card ORDER BY finding");
}

} // namespace

/// An import reads its files first, and takes the write lock only to store them. Much can happen in between.
class ImportStepsTest : public QObject
{
    Q_OBJECT

private slots:
    void aCheckoutIsReadWhileAnotherProgramHoldsTheLock()
    {
        const Sandbox sandbox;
        const Checkout checkout(sandbox);
        Store store(sandbox.workspace());
        Database other = openWorkspaceFile(sandbox.workspace(), Database::Missing::Fail);
        Progress progress;
        std::future<Result<ImportOutcome>> import;
        {
            const Transaction lock(other, Transaction::Access::Write);
            import = std::async(std::launch::async,
                                [&] { return store.workspace.import(readInputs({checkout.root()}, {}), progress); });
            QTRY_VERIFY_WITH_TIMEOUT(progress.percent() > 30, settlingMs);
        }
        QCOMPARE(must(import.get()).added.size(), 4);
    }

    void storingNeedsNoFileOfTheCheckout()
    {
        const Sandbox sandbox;
        const Checkout checkout(sandbox);
        Store store(sandbox.workspace());
        const Inputs inputs = readAhead(store, checkout.root());
        QVERIFY(QDir(checkout.root()).removeRecursively());
        QCOMPARE(must(store.workspace.import(inputs)).added.size(), 4);
        Imported usual;
        QCOMPARE(must(store.workspace.list()), must(usual.workspace.list()));
    }

    void anOlderReadingDoesNotUndoANewerImport()
    {
        Imported store;
        store.checkout.writeRows("b", Checkout::row("sum", "alpha10", 0, "x", "RUN_OK rc=0\nfirst"));
        const Inputs older = readAhead(store, store.checkout.root());
        const qsizetype before = store.finding().runs.size();
        store.checkout.writeRows("b", Checkout::row("sum", "alpha10", 0, "x", "RUN_OK rc=0\nfirst") +
                                          Checkout::row("sum", "alpha10", 0, "y", "RUN_OK rc=0\nsecond"));
        Store(store.workspace.path()).import(store.checkout.root());

        QCOMPARE(must(store.workspace.import(older)).summary(), "4 findings unchanged.");
        QCOMPARE(store.finding().runs.size(), before + 2);
    }

    void whatArrivesBetweenReadingAndStoringIsInTheList_data()
    {
        QTest::addColumn<QString>("what");
        for (const char* what : {"loose rows", "an edit", "another source", "rows in the same import"}) {
            QTest::newRow(what) << what;
        }
    }

    void whatArrivesBetweenReadingAndStoringIsInTheList()
    {
        QFETCH(QString, what);
        const Sandbox sandbox;
        const Checkout checkout(sandbox);
        Store store(sandbox.workspace());
        Inputs inputs = readAhead(store, checkout.root());
        const QString rows = sandbox.write("loose.jsonl", Checkout::row("sum", "alpha9", 0, "b", "RUN_FAIL rc=139"));
        if (what == "loose rows") {
            store.import(rows);
        } else if (what == "rows in the same import") {
            inputs.good << readInputs({rows}, {}).good;
        } else {
            must(store.workspace.create({.id = "sum", .files = {{"p.f90", "end\n"}}}));
            if (what == "an edit") {
                store.edit(edits::setTitle("mine"));
            }
        }
        must(store.workspace.import(inputs));

        const QList<Summary> listed = must(store.workspace.list());
        Imported usual;
        QVERIFY(listed != must(usual.workspace.list()));
        QCOMPARE(listed, listMadeAgain(store));
    }

    void findingsJudgedWhileReadingAreJudgedAsWhenStored()
    {
        const Sandbox sandbox;
        python("generate.py", {sandbox.path("large"), "--findings", "80"});
        Store store(sandbox.workspace());
        store.import(sandbox.path("large"));
        const QList<Summary> listed = must(store.workspace.list());
        QCOMPARE(listed.size(), 80);
        QCOMPARE(listed, listMadeAgain(store));
    }

    void aLargeCheckoutIsJudgedTheSameAtEveryStep()
    {
        constexpr int count = 6500; // This is more than an import judges ahead of storing.
        const Sandbox sandbox;
        python("generate.py", {sandbox.path("large"), "--findings", QString::number(count)});
        Store store(sandbox.workspace());
        const Inputs read = readAhead(store, sandbox.path("large"));
        const CheckoutReading& reading = *read.good.first().reading;
        QVERIFY(!reading.cacheEntries.isEmpty());
        QVERIFY(!reading.leftToJudge.isEmpty());
        QCOMPARE_LT(reading.cacheEntries.size() + reading.leftToJudge.size(), count);

        Progress progress;
        QVERIFY(reading.judgeDuring(read.good.first().origin, [&] { progress.cancel(); }, progress).isEmpty());

        QCOMPARE(must(store.workspace.import(read)).added.size(), count);
        const QList<Summary> listed = must(store.workspace.list());
        const QStringList matrices = packedMatricesOf(store);
        const QString found = store.list("allocatable");
        QVERIFY(!found.isEmpty());
        QCOMPARE(listed, listMadeAgain(store));
        QCOMPARE(store.list("allocatable"), found);
        QCOMPARE(packedMatricesOf(store), matrices);
    }

    void diagnosticsTellOfAnImportAndNameNoPath()
    {
        const Imported store;
        const QString text = diagnostics("offscreen");
        VERIFY_CONTAINS(text, "SQLite 3.");
        VERIFY_CONTAINS(text, QString("Qt ") + qVersion() + " on offscreen");
        VERIFY_CONTAINS(text, "faultline.store: Opening the workspace <name ");
        VERIFY_CONTAINS(text, "faultline.imports: Read 1 row file and 4 findings of the checkout <name ");
        VERIFY_CONTAINS(text, "4 findings added");
        QVERIFY2(!text.contains(QDir::tempPath()) && !text.contains("a checkout"), qPrintable(text));
    }

    void theLogKeepsOneAliasForEachNameAndOnlyTheLatestLines()
    {
        for (int count = 0; count < 600; ++count) {
            logging::record(logging::Category::Ssh, "filler");
        }
        logging::record(logging::Category::Ssh, logging::hidden("hp") + " " +
                                                    logging::hidden("a\nb\x1F"
                                                                    "c") +
                                                    " " + logging::hidden("hp"));
        const QStringList lines = logging::recentLines();
        QCOMPARE(lines.size(), 500);
        QVERIFY2(lines.last().contains(QRegularExpression("faultline.ssh: (<name \\d+>) (?!\\1)<name \\d+> \\1$")),
                 qPrintable(lines.last()));
    }
};

QTEST_GUILESS_MAIN(ImportStepsTest)
#include "tst_importsteps.moc"
