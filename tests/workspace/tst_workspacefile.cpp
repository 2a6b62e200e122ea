#include "models/store/migrations/schema.h"
#include "models/workspace/workspace.h"
#include "tests/support/files.h"
#include "tests/support/runs.h"

using namespace faultline;
using namespace faultline::test;

namespace {

using Missing = Workspace::Missing;

void runSql(const QString& path, const QByteArray& sql)
{
    Database(path, Missing::Create).executeScript(sql);
}

void makeWorkspace(const QString& path)
{
    must(must(Workspace::open(path, Missing::Create)).import(readInputs({fixturePath("page.txt")}, path)));
}

} // namespace

class WorkspaceFileTest : public QObject
{
    Q_OBJECT

private slots:
    void isMarkedAndUsesAWriteAheadLog()
    {
        const Sandbox sandbox;
        makeWorkspace(sandbox.path("new folder/a?b#c.faultline"));
        Database database(sandbox.path("new folder/a?b#c.faultline"), Missing::Fail);
        QCOMPARE(database.integer("PRAGMA application_id"), 0x464C544E);
        QCOMPARE(database.integer("PRAGMA user_version"), workspaceFormat);
        QCOMPARE(database.integer("SELECT journal_mode = 'wal' FROM pragma_journal_mode"), 1);
        QCOMPARE(database.integer("SELECT count(*) FROM pragma_foreign_key_check"), 0);
    }

    void otherFilesAreRefusedAndUntouched_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow("text") << "not a Faultline workspace";
        QTest::newRow("one byte") << "not a Faultline workspace";
        QTest::newRow("foreign") << "another program's SQLite database";
        QTest::newRow("newer") << "newer version of Faultline";
        QTest::newRow("truncated") << "truncated or damaged";
    }

    void otherFilesAreRefusedAndUntouched()
    {
        QFETCH(QString, cause);
        const Sandbox sandbox;
        const QString kind = QTest::currentDataTag();
        const QString path = sandbox.workspace();
        if (kind == "text" || kind == "one byte") {
            writeFile(path, kind == "text" ? pageText().toUtf8() : "x");
        } else if (kind == "foreign") {
            runSql(path, "CREATE TABLE finding (x)");
        } else {
            makeWorkspace(path);
            kind == "newer" ? runSql(path, "PRAGMA user_version = 999")
                            : void(writeFile(path, readBytes(path).first(20000)));
        }

        const QByteArray before = readBytes(path);
        const QString error = errorOf(Workspace::open(path, Missing::Create));
        VERIFY_CONTAINS(error, path);
        VERIFY_CONTAINS(error, cause);
        QCOMPARE(readBytes(path), before);
        QCOMPARE(QDir(sandbox.path("")).entryList(QDir::Files).size(), 1);
    }

    void readingCreatesNothing()
    {
        const Sandbox sandbox;
        VERIFY_CONTAINS(errorOf(Workspace::open(sandbox.workspace(), Missing::Fail)), "no such workspace");
        QVERIFY(!QFile::exists(sandbox.workspace()));
        VERIFY_CONTAINS(errorOf(Workspace::open(writeFile(sandbox.workspace(), ""), Missing::Fail)), "empty");
        VERIFY_CONTAINS(errorOf(Workspace::open(sandbox.path(""), Missing::Create)), "a folder");
    }

    void theWorkspaceIsNeverReadAsInput()
    {
        const Sandbox sandbox;
        makeWorkspace(sandbox.workspace());
        VERIFY_CONTAINS(readInputs({sandbox.workspace()}, sandbox.workspace()).errors.value(0), "the workspace itself");
    }

    void everyFormatHasAFixtureThatOpens()
    {
        for (int format = 1; format <= workspaceFormat; ++format) {
            const Sandbox sandbox;
            runSql(sandbox.workspace(), readBytes(fixturePath(QString("workspace-%1.sql").arg(format))));
            QCOMPARE(Database(sandbox.workspace(), Missing::Fail).integer("PRAGMA user_version"), format);
            QVERIFY(!must(must(Workspace::open(sandbox.workspace(), Missing::Fail)).list()).isEmpty());
            QCOMPARE(QFile::exists(backupPath(sandbox.workspace(), format)), format < workspaceFormat);
        }
    }

    void aCopyKeepsTheUndoHistoryAndReplacesNothing()
    {
        const Sandbox sandbox;
        makeWorkspace(sandbox.workspace());
        Workspace workspace = must(Workspace::open(sandbox.workspace(), Missing::Fail));
        must(workspace.edit("demo/row-sum", edits::setNotes("mine")));
        QFile::setPermissions(sandbox.workspace(), QFile::ReadOwner | QFile::WriteOwner);
        must(workspace.saveCopy(sandbox.path("copy")));
        QCOMPARE(QFile::permissions(sandbox.path("copy")), QFile::permissions(sandbox.workspace()));
        VERIFY_CONTAINS(errorOf(workspace.saveCopy(sandbox.path("copy"))), "replaces nothing");
        QCOMPARE(QDir(sandbox.path("")).entryList({"copy*"}), QStringList{"copy"});
        QVERIFY(Database::usesLog(sandbox.path("copy")));
        Workspace copy = must(Workspace::open(sandbox.path("copy"), Missing::Fail));
        QCOMPARE(must(must(copy.undoState()).undo).label(), "notes of demo/row-sum");
    }

    void aFileThatIsRenamedWhileOpenKeepsItsEdits_data()
    {
        QTest::addColumn<bool>("writesAgain");
        QTest::newRow("closed") << false;
        QTest::newRow("written to") << true;
    }

    void aFileThatIsRenamedWhileOpenKeepsItsEdits()
    {
        QFETCH(bool, writesAgain);
        const Sandbox sandbox;
        makeWorkspace(sandbox.workspace());
        {
            Workspace workspace = must(Workspace::open(sandbox.workspace(), Missing::Fail));
            must(workspace.edit("demo/row-sum", edits::setNotes("before")));
            QVERIFY(QFile::rename(sandbox.workspace(), sandbox.path("renamed")));
            if (writesAgain) {
                VERIFY_CONTAINS(errorOf(workspace.edit("demo/row-sum", edits::setNotes("after"))), "moved");
                QCOMPARE(must(workspace.finding("demo/row-sum"))->values.notes, "before");
            }
        }
        QCOMPARE(
            must(must(Workspace::open(sandbox.path("renamed"), Missing::Fail)).finding("demo/row-sum"))->values.notes,
            "before");
    }

    void formatOneOpensWhole()
    {
        const Sandbox sandbox;
        runSql(sandbox.workspace(), readBytes(fixturePath("workspace-1.sql")));
        Workspace workspace = must(Workspace::open(sandbox.workspace(), Missing::Fail));
        QCOMPARE(must(workspace.list()).size(), 6);
        QCOMPARE(must(workspace.list("2**32 is:conflict")).value(0).id, "sum");

        const FindingPtr rows = must(workspace.finding("sum"));
        QCOMPARE(rows->runs.size(), 11);
        QCOMPARE(stateOf(rows->matrix, "Alpha 10.10, Big copy"), "unknown: varies between environments");
        QCOMPARE(describeField(Field::Verdict, rows->mergeConflicts.value(0).decision.value), "Illegal: a race");

        const ComparisonData comparisonData = must(workspace.comparisonData());
        QCOMPARE(comparisonData.results->totals().value(0).cellKey.label(), "Alpha 9.5, CPU");
        QCOMPARE(must(comparisonData.results->buckets.value(0).ruling).finding, "sum");
        QCOMPARE(Comparison::of(comparisonData, {{"GCC", "11.3.0"}, {"GCC", "12.2.0"}}).count(Change::Fixed), 1);

        const FindingPtr own = must(workspace.finding("masked"));
        QCOMPARE(own->status.label(), "Fixed in 12.2.0");
        QCOMPARE(own->imported.files, (QList<SourceFile>{{"masked.f90", readFile(fixturePath("masked.f90"))}}));
        QCOMPARE(must(own->values.verdict).why, "masked is OpenMP 5.1");
        QVERIFY(!own->hasStaleVerdict());
        QCOMPARE(own->runs[1].observation, observed("RUN_OK rc=0\nn=1\n"));
        QCOMPARE(own->runs[1].compilerVersion, "12.2.0");

        const FindingPtr page = must(workspace.finding("demo/row-sum"));
        QCOMPARE(page->imported.reports, readInputs({fixturePath("page.txt")}, {}).good[0].findings[0].reports);
        QCOMPARE(page->values.citations.last().line(), "OpenMP 5.2 §11.5 p.247 “some words”");
        must(workspace.replay(EditKind::Undo));
        QCOMPARE(must(workspace.finding("demo/row-sum"))->values.citations.size(), 2);
        QCOMPARE(must(workspace.openJobs()).value(0).runs.size(), 2);
    }
};

QTEST_GUILESS_MAIN(WorkspaceFileTest)
#include "tst_workspacefile.moc"
