#include "models/domain/offtarget/rowhash.h"
#include "tests/support/checkout.h"
#include "tests/support/runs.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <thread>

using namespace faultline;
using namespace faultline::test;

namespace {

const QString all = "fuzz/f1 ports/loop ports/twin sum";

QJsonObject cellsOf(const Finding& finding)
{
    QJsonObject cells;
    for (const Cell& cell : finding.matrix.cells) {
        cells[cell.cellKey.toolchain.label() + '|' + cell.cellKey.target] =
            QJsonObject{{"state", keyOf(cell.state)}, {"reason", cell.reason}};
    }
    return cells;
}

QList<Caution> cautionsAt(const Finding& finding, const QString& cellKey)
{
    return finding.matrix.find(cellKeyOf(cellKey))->cautions;
}

} // namespace

class CheckoutTest : public QObject
{
    Q_OBJECT

private slots:
    void everyPartIsRead()
    {
        Imported store;
        QCOMPARE(store.first.summary(), "4 findings added.");
        QCOMPARE(store.first.warnings + store.first.errors, QStringList());
        const Finding sum = store.finding();
        QCOMPARE(sum.values.title, "a reduction loses a term");
        QCOMPARE(describeField(Field::Citations, sum.values), "OpenMP 5.2 §9.9 p.100 l.3-5 “made-up words”");
        QCOMPARE(sum.imported.legality.words, "independently confirmed");
        QCOMPARE(stateOf(sum.matrix, "Alpha 10.10, Big unified"), "fails-like");
        QCOMPARE(stateOf(sum.matrix, "Alpha 10.10, Big copy"), "unknown: varies between environments");
        QCOMPARE(stateOf(sum.matrix, "Beta 2.0, Small"), "fails-differently");
        QCOMPARE(sum.controls.value(0).results, "Alpha 10.10: correct");
        QCOMPARE(sum.commands.value(0).lines, (QStringList{"module load alpha/10.10", "afc -fopenmp sum.f90",
                                                           "HSA_XNACK=1 OMP_TARGET_OFFLOAD=mandatory ./repro"}));
        QCOMPARE(sum.members, QStringList{"fuzz/f1"});

        const Finding fuzzed = store.finding("fuzz/f1");
        QCOMPARE(fuzzed.failure, "crashes or aborts at run time");
        QCOMPARE(fuzzed.values.citations.value(0).borrowedFrom, "sum");
        QCOMPARE(fuzzed.imported.legality.why, "no independent review yet");
        QCOMPARE(store.finding("ports/loop").status.label(), "Fixed in 10.10");
        VERIFY_CONTAINS(store.finding("ports/loop").values.title, "Appears not to support: ");
    }

    /// The oracle is a second implementation of the rules, in Python.
    void oddCheckoutsAgreeWithTheOracle()
    {
        const Sandbox sandbox;
        python("generate.py", {sandbox.path("odd"), "--findings", "150", "--seed", "7", "--odd"});
        const QJsonObject expected = QJsonDocument::fromJson(python("oracle.py", {sandbox.path("odd")})).object();
        Store store(sandbox.workspace());
        QCOMPARE(store.import(sandbox.path("odd")).warnings, QStringList());
        QCOMPARE(store.list().split(' '), expected.keys());
        for (const Summary& summary : must(store.workspace.list())) {
            const Finding finding = store.finding(summary.id);
            const QJsonValue right = expected[summary.id];
            QVERIFY2(cellsOf(finding) == right["cells"].toObject(), qPrintable(summary.id));
            QCOMPARE(summary, summarise(finding));
            QCOMPARE(keyOf(summary.status.standing), right["status"].toString());
            QCOMPARE(summary.status.version, right["status_version"].toString().section(' ', -1));
            QCOMPARE(summary.published, right["published"].toBool());
            QCOMPARE(summary.facets.contains({FacetKind::Regression, "yes"}), right["regression"].toBool());
        }
    }

    void theRealSampleGivesItsPagesCells()
    {
        const QString samples = SOURCE_DIR "/../shared/samples/";
        if (!QFile::exists(samples)) {
            QSKIP("../shared/samples is absent");
        }
        const Sandbox sandbox;
        Store store(sandbox.workspace());
        store.import(samples + "checkout");
        QCOMPARE(store.import(samples + "pages").added, QStringList());
        const QJsonObject expected = QJsonDocument::fromJson(readBytes(samples + "pages-expected.json")).object();
        int cells = 0;
        for (const QString& id : expected.keys()) {
            const Finding finding = store.finding(id);
            QCOMPARE(finding.origin.kind, SourceKind::Checkout);
            for (const Cell& cell : finding.matrix.cells) {
                QCOMPARE((QJsonArray{keyOf(cell.state), cell.reason}),
                         expected[id]["cells"][cell.cellKey.toolchain.label() + '|' + cell.cellKey.target].toArray());
                ++cells;
            }
        }
        QCOMPARE(cells, 168);
    }

    void filesAsPeopleSaveThemGiveTheSameResult()
    {
        Imported clean;
        const Checkout saved(clean.sandbox(), "säved");
        for (QDirIterator walk(saved.root(), {"*.yaml", "*.json", "*.jsonl", "*.f90", "*.c"}, QDir::Files,
                               QDirIterator::Subdirectories);
             walk.hasNext();) {
            const QString file = walk.next();
            writeFile(file, "\xEF\xBB\xBF" + readBytes(file).replace("\n", "\r\n"));
        }
        saved.writeRows("a", readBytes(saved.path("rows.jsonl")).trimmed().replace("\"mode\": 1,", "\"mode\": 1.0,"));
        Store store(clean.path("saved.faultline"));
        QCOMPARE(store.import(saved.root()).warnings, QStringList());
        QCOMPARE(must(store.workspace.list()), must(clean.workspace.list()));
        QCOMPARE(store.finding().values, clean.finding().values);
        QCOMPARE(store.finding().imported.legality, clean.finding().imported.legality);
    }

    void legality_data()
    {
        QTest::addColumn<QByteArray>("old");
        QTest::addColumn<QByteArray>("replacement");
        QTest::addColumn<QString>("said");
        const QByteArray verdict = "\"verdict\": \"confirmed\"";
        QTest::newRow("stale") << QByteArray("sha\": \"") << QByteArray("sha\": \"0")
                               << "not independently confirmed: the program changed since its review";
        QTest::newRow("checked") << verdict << QByteArray("\"mechanical\": {}, \"verdict\": \"checked\"")
                                 << "checked by the rules engine and another compiler family: 2";
        QTest::newRow("stale check") << verdict
                                     << QByteArray("\"mechanical\": {\"program_sha\": \"0\"}, \"verdict\": \"checked\"")
                                     << "not yet settled: the program changed since it was checked";
        QTest::newRow("ruled")
            << verdict << QByteArray("\"mechanical\": {\"program_sha\": \"0\"}, \"ruling\": {}, \"verdict\": \"ruled\"")
            << "settled by a maintainer's ruling: 2";
    }

    void legality()
    {
        QFETCH(QByteArray, old);
        QFETCH(QByteArray, replacement);
        QFETCH(QString, said);
        Imported store;
        replaceIn(store.checkout.finding("reviews/sum.json"), old, replacement);
        store.refresh();
        VERIFY_CONTAINS(store.finding().imported.legality.words + ": " + store.finding().imported.legality.why, said);
    }

    void oneBadFindingOrRowIsNamedAndTheRestLoads()
    {
        const Sandbox sandbox;
        const Checkout checkout(sandbox);
        replaceIn(checkout.finding("ports/twin.c"), "// end site\n", "");
        replaceIn(checkout.finding("sum.f90"), "controls/sum.f90", "../../../outside.f90");
        sandbox.write("outside.f90", "private");
        checkout.writeRows("b", "{\"case\": \n" + Checkout::row("site-fuzz--f1", "alpha9", 1, "a", "RUN_OK rc=0") +
                                    Checkout::row("sum", "alpha9", 1, "a", "FINE"));
        checkout.writeRows("c", readBytes(checkout.path("rows.jsonl")));
        writeFile(checkout.rowFile("c"), readBytes(checkout.rowFile("c")).first(40));

        Store store(sandbox.workspace());
        const QString warnings = store.import(checkout.root()).warnings.join('\n');
        for (const char* part :
             {"twin.c:7: the site block has no", "b.jsonl.gz:1: not a JSON object", "b.jsonl.gz:3: its obs",
              "c.jsonl.gz:1: the file is empty, cut short", "outside.f90: not a file inside the checkout"}) {
            VERIFY_CONTAINS(warnings, part);
        }
        QCOMPARE(store.list(), "fuzz/f1 ports/loop sum");
        QCOMPARE(store.finding().controls.value(0).text, "");
        QCOMPARE(stateOf(store.finding("fuzz/f1").matrix, "Alpha 9.5, Big unified"), "correct");
    }

    void bareCarriageReturnsAreNamed()
    {
        Imported store;
        replaceIn(store.checkout.finding("sum.f90"), "\n", "\r");
        VERIFY_CONTAINS(store.refresh().warnings.join('\n'), "sum.f90: its lines end in a bare carriage return");
        QCOMPARE(store.finding().values.title, "a reduction loses a term");
    }

    void aValueMayStartOnItsSecondLine()
    {
        Imported store;
        replaceIn(store.checkout.finding("sum.f90"), "control: ", "control:\n! + ");
        QCOMPARE(store.refresh().warnings, QStringList());
        QCOMPARE(store.finding().controls.value(0).what, "without simd");
    }

    void aBrokenListChangesNothing()
    {
        Imported store;
        replaceIn(store.checkout.finding("index.yaml"), "[alpha9], outcome", "[alpha9, outcome");
        store.checkout.writeRows("a", {});
        VERIFY_CONTAINS(store.refresh().errors.value(0), "index.yaml:7: not valid YAML");
        QCOMPARE(store.list(), all);
        QCOMPARE(store.finding().status.label(), "Open");
    }

    void aRowFileThatTurnsBadKeepsItsRows()
    {
        Imported store;
        const Summary before = summarise(store.finding());
        const QByteArray whole = readBytes(store.checkout.rowFile("a"));
        for (qsizetype length = 0; length < whole.size(); length += 7) {
            writeFile(store.checkout.rowFile("a"), whole.first(length));
            VERIFY_CONTAINS(store.refresh().errors.value(0), "a.jsonl.gz:");
            QCOMPARE(summarise(store.finding()), before);
        }
    }

    void rowsOfAnotherProgramThanTheFindingsAreMarked()
    {
        Imported store;
        const QString sha = rowHashOf(readBytes(store.checkout.finding("sum.f90")));
        store.checkout.writeRows(
            "b", Checkout::row("sum", "alpha9", 0, "b", "RUN_OK rc=0\nt= 9", "\"sha\": \"" + sha + '"'));
        const auto isMarked = [&] { return store.finding().runs.last().olderProgram; };
        replaceIn(store.checkout.finding("sum.f90"), "Wrong at", "It fails at");
        store.refresh();
        QVERIFY(!isMarked());
        replaceIn(store.checkout.finding("sum.f90"), "t = 0", "t = 1");
        store.refresh();
        QVERIFY(isMarked());
    }

    void aCitationTakesTheVersionThatTheFileLastNamed()
    {
        Imported store;
        QFile::remove(store.checkout.path("site/inputs/citations.json"));
        replaceIn(store.checkout.finding("ports/loop.c"), "int main",
                  "// Basis (OpenMP 5.1):\n//\n// - §2.11.7 p.148\nint main");
        store.refresh();
        QCOMPARE(describeField(Field::Citations, store.finding("ports/loop").values), "OpenMP 5.1 §2.11.7 p.148");
    }

    void aCancelledImportChangesNothing()
    {
        const Sandbox sandbox;
        python("generate.py", {sandbox.path("large"), "--findings", "300"});
        Store store(sandbox.workspace());
        for (const int percent : {0, 45, 60, 75}) {
            Progress progress;
            const std::jthread canceller([&](const std::stop_token& stop) {
                while (progress.percent() < percent && !stop.stop_requested()) {
                    std::this_thread::yield();
                }
                progress.cancel();
            });
            // On a busy machine the import may win, and then it must be whole.
            if (store.workspace.import(readInputs({sandbox.path("large")}, {}), progress)) {
                break;
            }
            QCOMPARE(store.list(), "");
            QCOMPARE(must(store.workspace.checkouts()).size(), 0);
        }
        store.import(sandbox.path("large"));
        QCOMPARE(must(store.workspace.list()).size(), 300);
    }

    void aRefreshListsWhatChanged()
    {
        Imported store;
        const auto changedFiles = [&] { return must(store.workspace.checkouts()).value(0).changedFiles(); };
        QCOMPARE(changedFiles(), QStringList());
        QCOMPARE(store.refresh().summary(), "4 findings unchanged.");

        store.edit(edits::setVerdict(Legality::Legal, "read it"), "fuzz/f1");
        QFile::remove(store.checkout.finding("fuzz/f1.f90"));
        replaceIn(store.checkout.finding("sum.f90"), "is short", "is low");
        store.checkout.writeRows("b", Checkout::row("site-ports--loop", "alpha10", 0, "a",
                                                    "COMPILE_FAIL rc=1\nloop.c:3: error: unknown directive"));
        QCOMPARE(changedFiles().size(), 3);
        const ImportOutcome report = store.refresh();
        QCOMPARE(report.changes["sum"], QStringList{"description"});
        QCOMPARE(report.changes["ports/loop"], (QStringList{"runs", "Fixed in 10.10 → Open", "1 cell"}));
        QCOMPARE(report.left, QStringList{"fuzz/f1"});
        QCOMPARE(report.unchanged, QStringList{"ports/twin"});
        QCOMPARE(store.list("is:gone verdict:legal"), "fuzz/f1");
        QCOMPARE(changedFiles(), QStringList());

        QFile::remove(store.checkout.rowFile("b"));
        store.refresh();
        QCOMPARE(store.finding("ports/loop").status.label(), "Fixed in 10.10");
    }

    void aCheckoutThatMovedIsTheSameSource()
    {
        Imported store;
        store.edit(edits::setTitle("mine"));
        QVERIFY(QDir().rename(store.checkout.root(), store.path("moved")));
        VERIFY_CONTAINS(store.refresh().errors.value(0), "no longer there");
        QCOMPARE(store.import(store.path("moved")).summary(), "4 findings unchanged.");
        QCOMPARE(must(store.workspace.checkouts()).size(), 1);
        QCOMPARE(store.finding().values.title, "mine");
    }

    void cautionsMarkWhatTheRulesHideAndChangeNoState()
    {
        Imported store;
        store.checkout.writeRows(
            "b", Checkout::row("site-fuzz--f1", "alpha9", 1, "a", "RUN_OK rc=0\nran_on_host=1") +
                     Checkout::row("site-fuzz--f1", "alpha9", 0, "a", "RUN_OK rc=0", "\"sha\": \"0123456789ab\"") +
                     Checkout::row("site-fuzz--f1", "alpha10", 0, "a", "RUN_FAIL rc=1\nlost") +
                     Checkout::row("site-fuzz--f1", "beta", 0, "a", "RUN_FAIL rc=1\nunrelated"));
        store.refresh();
        const Finding finding = store.finding("fuzz/f1");
        QCOMPARE(cautionsAt(finding, "Alpha 10.10, Big unified"), QList<Caution>());
        QCOMPARE(cautionsAt(finding, "Alpha 9.5, Big unified"), (QList{Caution::OneEnvironment, Caution::RanOnHost}));
        QCOMPARE(cautionsAt(finding, "Alpha 9.5, Big copy"), (QList{Caution::OneEnvironment, Caution::OlderProgram}));
        QCOMPARE(cautionsAt(finding, "Beta 2.0, Small"), (QList{Caution::OneEnvironment, Caution::EmptySignature}));
        QCOMPARE(stateOf(finding.matrix, "Alpha 9.5, Big unified"), "correct");
        QCOMPARE(stateOf(finding.matrix, "Beta 2.0, Small"), "fails-like");
        QCOMPARE(store.list("caution:ran-on-host"), "fuzz/f1");
    }

    void anOverruleHoldsForItsFailureAlone()
    {
        Imported store;
        const CellKey cellKey = cellKeyOf("Beta 2.0, Small");
        VERIFY_CONTAINS(errorOf(store.workspace.edit("sum", edits::moveCell(cellKey, " "))), "reason");
        VERIFY_CONTAINS(errorOf(store.workspace.edit("sum", edits::moveCell(cellKeyOf("Alpha 9.5, Big copy"), "x"))),
                        "does not fail");
        store.edit(edits::moveCell(cellKey, "the same defect"));
        QCOMPARE(store.list("family:beta is:overruled"), "sum");

        store.checkout.writeRows(
            "a", readBytes(store.checkout.path("rows.jsonl")).replace("no device found", "licence expired"));
        store.refresh();
        QCOMPARE(stateOf(store.finding().matrix, cellKey.label()), "fails-differently");
        QVERIFY(!store.finding().matrix.find(cellKey)->overruled);
    }

    void aVoidedRowStaysVoidWhenItsFileIsRepacked()
    {
        Imported store;
        const CellKey cellKey = cellKeyOf("Alpha 10.10, Big copy");
        const QList<Run> runs = store.finding().runs;
        store.edit(edits::voidRun(
            std::ranges::find_if(runs, [&](const Run& run) { return run.cellKey == cellKey && run.env == "b"; })->id,
            "a stale binary"));
        QFile::remove(store.checkout.rowFile("a"));
        store.checkout.writeRows("z", "\n" + readBytes(store.checkout.path("rows.jsonl")));
        store.refresh();
        QCOMPARE(stateOf(store.finding().matrix, cellKey.label()), "fails-like");
        QVERIFY(store.finding().matrix.find(cellKey)->overruled);

        store.edit(edits::restoreEvidence(cellKey));
        QCOMPARE(stateOf(store.finding().matrix, cellKey.label()), "unknown: varies between environments");
    }
};

QTEST_GUILESS_MAIN(CheckoutTest)
#include "tst_checkout.moc"
