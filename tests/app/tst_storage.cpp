// These tests put workspaces on real file systems that are full, read-only or remote. Mounting them needs root.

#include "models/store/migrations/schema.h"
#include "tests/app/shell.h"
#include "tests/app/user.h"
#include "tests/support/checkout.h"

#include <linux/capability.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>

using namespace faultline;
using namespace faultline::test;

namespace {

const QString id = "demo/row-sum";

/// Mounts a small disk with a workspace on it.
struct Disk : Shell {
    QString folder = sandbox.path("disk");

    Disk()
    {
        QDir().mkpath(folder);
        outputOf("mount", {"-t", "tmpfs", "-o", "size=4m", "none", folder});
        workspace = folder + "/w.faultline";
        writeMachines({});
        (*this)({"import", sandbox.write("page.txt", pageText().replace("Alpha", "GCC"))});
    }
    ~Disk() { umount2(qPrintable(folder), MNT_DETACH); }
    Q_DISABLE_COPY_MOVE(Disk)

    void fill() const
    {
        QFile filler(folder + "/filler");
        QVERIFY(filler.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        while (filler.write(QByteArray(4096, 'x')) > 0) {
        }
    }
    void clear() const { QFile::remove(folder + "/filler"); }
    void remount(const QString& how) const { outputOf("mount", {"-o", "remount," + how, folder}); }
    QStringList files() const { return QDir(folder).entryList(QDir::Files); }
};

/// Mounts a folder over SFTP.
struct Share : Shell {
    Lab lab;
    QProcess client;
    QString served = sandbox.path("served");
    QString folder = sandbox.path("share");

    Share()
    {
        writeFile(served + "/mounted", "");
        QDir().mkpath(folder);
        client.start("sshfs", {"-f", "-F", lab.path("ssh_config"), "-o", "sftp_server=/usr/lib/openssh/sftp-server",
                               "lab-alias:" + served, folder});
        if (!QTest::qWaitFor([this] { return QFile::exists(folder + "/mounted"); }, 20000)) {
            abandon("sshfs did not mount; `packaging/dev test` installs it. " + client.readAllStandardError());
        }
        workspace = folder + "/w.faultline";
        writeMachines({});
    }
    ~Share()
    {
        umount2(qPrintable(folder), MNT_DETACH);
        client.terminate();
        client.waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(Share)
};

/// The triager types a note while six scripts each add a citation. Each side must come to see all of it.
void writeAtOnce(const Shell& run, User& user)
{
    const qsizetype cited = user.window().state().current.finding()->values.citations.size();
    std::array<QProcess, 6> scripts;
    user.keys("Ctrl+M");
    for (int number = 0; QProcess & script : scripts) {
        run.start(script, {"cite", id, QString("OpenMP 6.0 §%1").arg(++number)});
        user.type(QString::number(number));
        user.window().state().workspace.flushEdits();
    }
    for (QProcess& script : scripts) {
        QVERIFY(script.state() == QProcess::NotRunning || script.waitForFinished(patienceMs));
        QVERIFY2(script.exitCode() == 0, script.readAllStandardError());
    }
    QTRY_COMPARE_WITH_TIMEOUT(user.window().state().current.finding()->values.citations.size(), cited + 6, patienceMs);
    user.settle();
    QCOMPARE(user.sees("notes") + user.sees("errors"), "123456");
    QCOMPARE(run.show(id)["notes"], "123456");
}

} // namespace

class StorageTest : public QObject
{
    Q_OBJECT

public:
    static void initMain()
    {
        if (unshare(CLONE_NEWNS) != 0 || mount("none", "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0) {
            qFatal("This test needs root, for mounts of its own.");
        }
    }

private slots:
    void windowAndScriptsWriteAtOnce()
    {
        const Disk run;
        User user(run.workspace);
        writeAtOnce(run, user);
    }

    void aFullDiskIsNamedAndLosesNothing()
    {
        const Disk run;
        QCOMPARE(run({"export", run.folder + "/all.json"}).exit, 0);
        const QByteArray exported = readBytes(run.folder + "/all.json");
        const QJsonObject before = run.show(id);
        run.fill();
        for (const QStringList& command :
             {QStringList{"verdict", id, "legal", "--why", "x"}, {"import", fixturePath("issue.json")}}) {
            const Ended ended = run(command);
            QCOMPARE(ended.exit, 1);
            VERIFY_CONTAINS(ended.err, "the disk is full");
        }
        QCOMPARE(run.show(id), before);
        QCOMPARE(run({"export", run.folder + "/all.json"}).exit, 1);
        QCOMPARE(readBytes(run.folder + "/all.json"), exported);
        run.clear();
        QCOMPARE(run({"verdict", id, "legal", "--why", "x"}).exit, 0);
    }

    void textTypedOnAFullDiskIsStoredOnceThereIsRoom()
    {
        const Disk disk;
        User user(disk.workspace);
        disk.fill();
        user.keys("Ctrl+M");
        user.type("kept");
        user.keys("Ctrl+Q");
        QVERIFY(user.window().isVisible());
        VERIFY_CONTAINS(user.sees("errors"), "the disk is full");
        QCOMPARE(user.sees("notes"), "kept");
        disk.clear();
        user.restart();
        QCOMPARE(disk.show(id)["notes"], "kept");
    }

    void aWorkspaceOnAFullDiskCanStillBeRead()
    {
        const Disk disk;
        disk.fill();
        User user(disk.workspace);
        VERIFY_CONTAINS(user.sees("readOnly"), "is full");
        user.keys("Ctrl+M");
        user.type("kept");
        disk.clear();
        user.click("reopen");
        QCOMPARE(user.sees("readOnly") + user.sees("errors"), "");
        QCOMPARE(disk.show(id)["notes"], "kept");
    }

    void eachLossIsWarnedOf()
    {
        const Disk disk;
        User user(disk.workspace);
        user.window().resize(1280, 720);
        for (const char* text : {"a", "b"}) {
            disk.fill();
            user.keys("Ctrl+M");
            QCOMPARE(user.find("notes")->visibleRegion().boundingRect().height(), user.find("notes")->height());
            user.type(text);
            user.keys("Ctrl+Q");
            VERIFY_CONTAINS(user.sees("errors"), "That edit is not stored");
            disk.clear();
            user.keys("Alt+1");
            QCOMPARE(user.sees("errors"), "");
        }
        disk.fill();
        user.keys("F9");
        user.click("edit title");
        user.keys("Ctrl+A");
        user.type("my words");
        QApplication::activeModalWidget()->close();
        user.settle();
        VERIFY_CONTAINS(user.sees("ticketStatus"), "Your words are not stored");
        QCOMPARE(user.sees("text title"), "my words");
    }

    void aLogWithoutItsIndexIsReadWhereNoneCanBeMade()
    {
        const Disk disk;
        Store local(disk.sandbox.workspace());
        local.import(fixturePath("page.txt"));
        local.edit(edits::setNotes("only in the log"), id);
        for (const char* ending : {"", "-wal"}) {
            writeFile(disk.workspace + ending, readBytes(disk.sandbox.workspace() + ending));
        }
        disk.remount("ro");
        QCOMPARE(disk.show(id)["notes"], "only in the log");
        disk.remount("rw");
        disk.fill();
        QCOMPARE(disk.show(id)["notes"], "only in the log");
        disk.clear();
        QCOMPARE(disk.show(id)["notes"], "only in the log");
    }

    void aWorkspaceThatIsDeletedWhileOpenCanBeSaved()
    {
        const Disk disk;
        User user(disk.workspace);
        user.keys("Ctrl+1");
        QFile::remove(disk.workspace);
        QTRY_VERIFY_WITH_TIMEOUT(user.sees("readOnly").contains("moved, replaced or deleted"), patienceMs);
        user.click("saveCopy");
        user.chooseFile(disk.sandbox.workspace());
        QCOMPARE(Store(disk.sandbox.workspace()).list("verdict:legal"), id);
    }

    void textTypedWhileAnotherWorkspaceOpensStaysInItsOwn()
    {
        const Disk disk;
        const QString other = writeFile(disk.sandbox.workspace(), readBytes(disk.workspace));
        User user(disk.workspace);
        user.keys("Ctrl+M");
        {
            Database holder(other, Database::Missing::Fail);
            holder.executeScript("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE");
            user.window().state().workspace.open(other, Workspace::Missing::Fail, {.id = id});
            user.type("for the first");
        }
        user.settle();
        QCOMPARE(user.window().state().workspace.path() + user.sees("notes"), other);
        QCOMPARE(disk.show(id)["notes"], "for the first");
        QCOMPARE(Store(other).finding(id).values.notes, "");
    }

    void withoutRoomForABackupNothingIsMigrated()
    {
        const Disk disk;
        const Store holdingItOpen(disk.workspace);
        disk.fill();
        try {
            openWorkspaceFile(disk.workspace, Database::Missing::Fail,
                              releasedMigrations() << Migration{"DROP TABLE decision"});
            QFAIL("it was migrated");
        } catch (const StoreError& error) {
            VERIFY_CONTAINS(error.cause(),
                            QString("format-%1.bak cannot be made first: the disk is full").arg(workspaceFormat));
        }
        QCOMPARE(disk.files().filter(".bak"), QStringList());
        QCOMPARE(disk.show(id)["id"], id);
    }

    void aJobOnAFullDiskReportsEveryRun()
    {
        Disk run;
        run.workspace = run.sandbox.workspace();
        writeMachines({QJsonObject{{"name", "here"},
                                   {"workdir", run.folder},
                                   {"parallel", 1},
                                   {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
                                   {"toolchains", QJsonArray{gfortranToolchain(12)}}}});
        const QString talkative = "do i = 1, 200000\nprint *, 'PASS, and so on, at some length'\nend do\nend\n";
        run({"new", "it", run.sandbox.write("p.f90", talkative), "--expect", "out:PASS", "--symptom", "wrong"});
        const Ended ended = run({"rerun", "it", "--machine", "here", "--repeat", "3", "--yes"});
        QCOMPARE(ended.exit, 1);
        VERIFY_CONTAINS(ended.err, "lost 3 of 3 runs");
        const Finding finding = Store(run.workspace).finding("it");
        QList<VoidCause> causes;
        std::ranges::transform(finding.runs, std::back_inserter(causes), &Run::voidCause);
        std::ranges::sort(causes);
        QCOMPARE(causes, (QList{VoidCause::Lost, VoidCause::Lost, VoidCause::TornLog}));
        QCOMPARE(finding.matrix.cells[0].state, CellState::Unknown);
    }

    void aReadOnlyFormat1WorkspaceIsUpgradedInMemory()
    {
        Disk run;
        run.workspace = run.folder + "/old.faultline";
        Database(run.workspace, Database::Missing::Create).executeScript(readBytes(fixturePath("workspace-1.sql")));
        run.remount("ro");
        VERIFY_CONTAINS(run({"list", "verdict:legal"}).out, "Fixed in 12.2.0");
        QCOMPARE(run({"verdict", "masked", "illegal", "--why", "x"}).exit, 1);
    }

    void aReadOnlyWorkspaceIsShownAndCanBeCopied()
    {
        const Disk run;
        run.remount("ro");
        QCOMPARE(run.show(id)["id"], id);
        VERIFY_CONTAINS(run({"verdict", id, "legal", "--why", "x"}).err, "read-only");

        User user(run.workspace);
        VERIFY_CONTAINS(user.sees("readOnly"), "read-only");
        user.keys("Ctrl+M");
        user.type("kept");
        user.click("saveCopy");
        user.chooseFile(run.sandbox.workspace());
        QCOMPARE(user.sees("readOnly"), "");
        user.keys("Ctrl+1");
        QCOMPARE(Store(run.sandbox.workspace()).list("verdict:legal kept"), id);
        QCOMPARE(Store(run.sandbox.path("other.faultline")).import(run.workspace).added, QStringList{id});
    }

    /// Write-ahead log files that a reader created would be read-only too, and would lock the owner out.
    void readingAWriteProtectedFileLeavesNothingBesideIt()
    {
        const Disk run;
        QFile::setPermissions(run.workspace, QFile::ReadOwner);
        QProcess reader;
        reader.setChildProcessModifier([] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
        run.start(reader, {"cite", id, "OpenMP 6.0 §1"});
        QVERIFY(reader.waitForFinished(patienceMs));
        VERIFY_CONTAINS(reader.readAllStandardError(), "read-only");
        QCOMPARE(run.files(), QStringList{"w.faultline"});
    }

    void onANetworkFileSystemThereIsNoWriteAheadLog()
    {
        const Share run;
        QCOMPARE(run({"import", fixturePath("page.txt")}).err, "");
        User user(run.workspace);
        VERIFY_CONTAINS(user.sees("workspacePath"), "shared file system");
        writeAtOnce(run, user);
        QCOMPARE(QDir(run.served).entryList({"w.*"}), QStringList{"w.faultline"});
        // The server does not turn the write-ahead log on either, although the disk is local to it.
        QCOMPARE(Store(run.served + "/w.faultline").list(), id);
        QVERIFY(!Database::usesLog(run.served + "/w.faultline"));
    }

    void aWorkspaceThatMovesThereKeepsWhatItsLogHolds()
    {
        const Share run;
        Store local(run.sandbox.workspace());
        local.import(fixturePath("page.txt"));
        local.edit(edits::setNotes("only in the log"), id);
        for (const char* ending : {"", "-wal"}) {
            writeFile(run.workspace + ending, readBytes(run.sandbox.workspace() + ending));
        }
        QCOMPARE(run.show(id)["notes"], "only in the log");
        QVERIFY(!Database::usesLog(run.workspace));
        QCOMPARE(QDir(run.served).entryList({"w.*"}), QStringList{"w.faultline"});
    }
};

QTEST_MAIN(StorageTest)
#include "tst_storage.moc"
