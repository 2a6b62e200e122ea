
#include "tests/support/checkout.h"

#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

const Citation atomic{"OpenMP", "5.2", "15.8.4", "311", "29-30", "some \"quoted\" words"};

WriteBack planOf(Imported& store)
{
    return must(store.workspace.planWriteBack(store.checkout.root()));
}

void writeBack(Imported& store)
{
    must(store.workspace.writeBack(planOf(store)));
}

/// Does what `git checkout` would do to the files that were written.
void revert(Imported& store, const WriteBack& plan)
{
    for (const WriteBack::File& file : plan.files) {
        writeFile(store.checkout.path(file.relative), file.before);
    }
}

Finding freshlyImported(Imported& store, const QString& id)
{
    QFile::remove(store.path("fresh.faultline"));
    Store fresh(store.path("fresh.faultline"));
    const QStringList warnings = fresh.import(store.checkout.root()).warnings;
    if (!warnings.isEmpty()) {
        abandon(warnings.first());
    }
    return fresh.finding(id);
}

} // namespace

class WriteBackTest : public QObject
{
    Q_OBJECT

private slots:
    void everyFieldComesBackInAFreshImport_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("with a block") << "sum.f90";
        QTest::newRow("without one") << "ports/loop.c";
    }

    void everyFieldComesBackInAFreshImport()
    {
        QFETCH(QString, file);
        const QString id = file.section('.', 0, 0);
        Imported store;
        const Finding before = store.finding(id);
        for (const Edit& edit :
             {edits::setTitle("Größe: end site"), edits::setSummary(QString("många ord ").repeated(40).trimmed()),
              edits::setWorkaround("Use -O1."), edits::setSameAs("ports/twin"),
              edits::setDisposition(DispositionKind::Mixed, "two causes"),
              edits::setTickets("PR1, https://tracker.invalid/2"),
              edits::addCitations({atomic, {"OpenMP", "5.2", "9.9", "100", "3-5"}})}) {
            store.edit(edit, id);
        }
        const FindingFields wanted = store.finding(id).values;
        QCOMPARE(planOf(store).kept, QStringList());
        writeBack(store);

        const Finding after = freshlyImported(store, id);
        QCOMPARE(after.values, wanted);
        QCOMPARE(after.revision, before.revision);
        QCOMPARE(after.imported.legality, before.imported.legality);
        for (const QByteArray& line : readBytes(store.checkout.finding(file)).split('\n')) {
            QCOMPARE_LE(line.size(), 132);
        }
        QCOMPARE(store.list("is:edited"), "");
        QCOMPARE(planOf(store).diff(), "");
    }

    void everyOtherByteStays_data()
    {
        QTest::addColumn<QByteArray>("lineEnd");
        QTest::addColumn<QByteArray>("start");
        QTest::newRow("plain") << QByteArray("\n") << QByteArray();
        QTest::newRow("from Windows") << QByteArray("\r\n") << QByteArray("\xEF\xBB\xBF");
        QTest::newRow("Latin-1") << QByteArray("\n") << QByteArray("! caf\xE9  \n");
    }

    void everyOtherByteStays()
    {
        QFETCH(QByteArray, lineEnd);
        QFETCH(QByteArray, start);
        Imported store;
        const QString path = store.checkout.finding("sum.f90");
        QByteArray bytes = start + readBytes(path).replace("\n", lineEnd).trimmed();
        writeFile(path, bytes);
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        store.refresh();
        store.edit(edits::setSummary("It is low."));
        writeBack(store);
        QCOMPARE(readBytes(path), bytes.replace("The sum is short.", "It is low."));
        QVERIFY(QFileInfo(path).isExecutable());
    }

    void thePreviewIsAPatchThatGitApplies()
    {
        Imported store;
        store.edit(edits::setTitle("new"));
        store.edit(edits::removeCitation(store.finding().values.citations.first()));
        store.edit(edits::setTitle("newer"), "ports/loop");
        const WriteBack plan = planOf(store);
        QCOMPARE(plan.files.size(), 3);
        QCOMPARE(
            QProcess::execute("git", {"-C", store.checkout.root(), "apply", store.write("edits.patch", plan.diff())}),
            0);
        for (const WriteBack::File& file : plan.files) {
            QCOMPARE(readBytes(store.checkout.path(file.relative)), file.after);
        }
        QCOMPARE(freshlyImported(store, "sum").values.citations, QList<Citation>());
    }

    void aFileThatChangedIsRefused()
    {
        Imported store;
        store.edit(edits::setTitle("mine"));
        const WriteBack previewed = planOf(store);
        replaceIn(store.checkout.finding("sum.f90"), "t = 0", "t = 1");
        const QByteArray theirs = readBytes(store.checkout.finding("sum.f90"));
        VERIFY_CONTAINS(errorOf(store.workspace.writeBack(previewed)), "has changed since the preview");
        VERIFY_CONTAINS(planOf(store).refused.value(0), "sum.f90 has changed since it was read");
        writeBack(store);
        QCOMPARE(readBytes(store.checkout.finding("sum.f90")), theirs);
        QCOMPARE(store.finding().values.title, "mine");
    }

    void whatAFileCannotHoldIsListedAndStays()
    {
        Imported store;
        store.edit(edits::setWorkaround(QString(140, 'x')));
        store.edit(edits::setDisposition(DispositionKind::OutOfScope, "host only"));
        store.edit(edits::setTitle("ends in \\"), "ports/loop");
        const WriteBack plan = planOf(store);
        QCOMPARE(plan.diff(), "");
        for (const char* part : {"too long", "fuzz/f1 is published as the same issue", "backslash"}) {
            VERIFY_CONTAINS(plan.kept.join('\n'), part);
        }
        writeBack(store);
        QCOMPARE(store.finding().values.workaround.size(), 140);
    }

    void undoAfterWritingBackMakesTheOldValueAnEdit()
    {
        Imported store;
        store.edit(edits::setTitle("mine"));
        writeBack(store);
        must(store.workspace.replay(EditKind::Undo));
        QCOMPARE(store.finding().values.title, "a reduction loses a term");
        VERIFY_CONTAINS(planOf(store).diff(), "+! title: a reduction loses a term");
    }

    void aRevertedEditComesBack_data()
    {
        QTest::addColumn<int>("which");
        for (int which = 0;
             const char* name : {"title", "workaround", "cleared summary", "same-as", "disposition", "tickets",
                                 "new citation", "removed citation", "summary of two lines"}) {
            QTest::newRow(name) << which++;
        }
    }

    void aRevertedEditComesBack()
    {
        QFETCH(int, which);
        Imported store;
        const FindingFields original = store.finding().values;
        store.edit(QList{edits::setTitle("mine"), edits::setWorkaround("Use -O1."), edits::setSummary({}),
                         edits::setSameAs("ports/twin"), edits::setDisposition(DispositionKind::Mixed, "two causes"),
                         edits::setTickets("PR1"), edits::addCitations({atomic}),
                         edits::removeCitation(original.citations.first()), edits::setSummary("two\nlines")}[which]);
        const FindingFields wanted = store.finding().values;
        const WriteBack plan = planOf(store);
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(planOf(store).diff(), plan.diff());
            writeBack(store);
            revert(store, plan);
            VERIFY_CONTAINS(store.refresh().warnings.join('\n'), "has been reverted in data/findings/sum.f90");
            QCOMPARE(store.finding().values, wanted);
            QCOMPARE(store.refresh().warnings, QStringList());
        }
        must(store.workspace.replay(EditKind::Undo));
        QCOMPARE(store.finding().values, original);
        QCOMPARE(store.list("is:edited"), "");
    }

    void aRevertToAnEarlierWriteBackIsNoticedAndAPoppedStashSettlesIt()
    {
        Imported store;
        store.edit(edits::setTitle("first"));
        writeBack(store);
        store.edit(edits::setTitle("second"));
        const WriteBack plan = planOf(store);
        writeBack(store);
        revert(store, plan);
        QCOMPARE(store.refresh().warnings.size(), 1);
        QCOMPARE(store.finding().values.title, "second");

        must(plan.apply());
        QCOMPARE(store.refresh().warnings, QStringList());
        QCOMPARE(store.list("is:edited"), "");
    }

    void aColleaguesLaterChangeIsNoRevert()
    {
        Imported store;
        store.edit(edits::setTitle("mine"));
        store.edit(edits::addCitations({atomic}));
        writeBack(store);
        replaceIn(store.checkout.finding("sum.f90"), "title: mine", "title: a better one");
        replaceIn(store.checkout.finding("sum.f90"), "p.311", "p.312");
        QCOMPARE(store.refresh().warnings, QStringList());
        QCOMPARE(store.finding().values.title, "a better one");
        QCOMPARE(store.finding().values.citations.last().page, "312");
        QCOMPARE(store.list("is:edited"), "");
    }

    void anyTextIsWrittenWholeOrNotAtAll()
    {
        const QStringList pieces{"word", " ",  "  ", "\n", "+ ", "end site", "site:", "!$omp",         "$",
                                 "&",    "\\", "*/", "§9", "\"", "é",        "\t",    QString(60, 'w')};
        QRandomGenerator random(3);
        Imported store;
        int written = 0;
        for (int round = 0; round < 40; ++round) {
            const QString id = round % 2 == 0 ? "sum" : "ports/twin";
            QString text = "x";
            for (int count = random.bounded(30); count > 0; --count) {
                text += pieces[random.bounded(int(pieces.size()))];
            }
            const Finding before = freshlyImported(store, id);
            store.edit(edits::setSummary(text), id);
            const bool kept = !planOf(store).kept.filter(id + ':').isEmpty();
            writeBack(store);
            const Finding after = freshlyImported(store, id);
            QCOMPARE(after.values.summary, kept ? before.values.summary : text.simplified());
            QCOMPARE(after.revision, before.revision);
            QCOMPARE(after.values.citations, before.values.citations);
            written += kept ? 0 : 1;
        }
        QCOMPARE_GT(written, 20);
    }
};

QTEST_GUILESS_MAIN(WriteBackTest)
#include "tst_writeback.moc"
