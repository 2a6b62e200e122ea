#include "tests/app/shell.h"
#include "tests/support/checkout.h"
#include "tests/support/lab.h"
#include "tests/support/suites.h"

#include <QImage>
#include <QJsonDocument>

#include <csignal>

using namespace faultline;
using namespace faultline::test;

namespace {

const QString id = "demo/row-sum";

QJsonObject only(const QJsonValue& value, const QStringList& keys)
{
    QJsonObject part;
    for (const QString& key : keys) {
        part[key] = value.toObject().contains(key) ? value[key] : "(absent)";
    }
    return part;
}

void compareKeys(const QJsonValue& actual, const QJsonObject& expected)
{
    QCOMPARE(only(actual, expected.keys()), expected);
}

} // namespace

class CommandLineTest : public QObject
{
    Q_OBJECT

private slots:
    void captureEditAndRemove()
    {
        const Shell run;
        writeMachines({QJsonObject{{"name", "here"},
                                   {"workdir", run.sandbox.path("jobs")},
                                   {"targets", QJsonArray{QJsonObject{{"name", "CPU"}, {"device", false}}}},
                                   {"toolchains", QJsonArray{gfortranToolchain(11)}}}});
        run.sandbox.write("p/a.f90", "print '(a,i0)', 'n=', command_argument_count()\nstop 3\nend\n");
        const Ended captured =
            run({"capture", "count", "--in", run.sandbox.path("p"), "--add", "gfortran-12 -O1 a.f90 && ./a.out x"});
        QCOMPARE(captured.exit, 0);
        VERIFY_CONTAINS(captured.out, "Copied 1 file");
        VERIFY_CONTAINS(captured.out, "here lacks the toolchain GCC " + gfortranVersion(12));
        VERIFY_CONTAINS(captured.out, "count: It reproduces in a clean folder");
        VERIFY_CONTAINS(run({"machines"}).out, gfortranVersion(12));
        VERIFY_CONTAINS(run({"capture", "count", "--in", run.sandbox.path("p"), "touch ran"}).err, "is in use");
        QVERIFY(!QFile::exists(run.sandbox.path("p/ran")));
        const QJsonObject before{{"flags", "-O1"}, {"args", "x"}, {"env", QJsonArray()}, {"stop_after", QJsonValue()}};
        compareKeys(run.show("count"), before);

        QCOMPARE(run({"edit", "count", "--env", "A=1", "--stop-after", "link", "--family-flags", "GCC=-g"}).exit, 0);
        compareKeys(run.show("count"),
                    {{"flags", "-O1"}, {"env", QJsonArray{"A=1"}}, {"stop_after", "link"}, {"status", "not-run"}});
        QCOMPARE(run({"edit", "count", "--stop-after", "never"}).exit, 2);
        QCOMPARE(run({"edit", "count", "--title", "Lost", "--stdin", "no-such-file"}).exit, 1);
        QCOMPARE(run({"undo"}).exit, 0);
        compareKeys(run.show("count"), before);

        QCOMPARE(run({"remove", "count"}).exit, 0);
        QCOMPARE(run({"list", "--all"}).out, "");
        QCOMPARE(run({"restore"}).out, "count\n");
        QCOMPARE(run({"undo"}).exit, 0);
        compareKeys(run.show("count"), {{"status", "open"}});

        QCOMPARE(run({"import", fixturePath("page.txt")}).exit, 0);
        QCOMPARE(run({"remove", id}).exit, 0);
        QCOMPARE(run({"restore"}).out, id + '\n');
    }

    void importListAndShow()
    {
        const Shell run;
        const Ended imported = run({"import", fixturePath("page.txt")});
        QCOMPARE(imported.exit, 0);
        QCOMPARE(imported.err, "");

        const QJsonObject head{{"id", id},
                               {"title", "Alpha 10: a <b>collapsed</b> reduction & its last row"},
                               {"status", "open"},
                               {"status_version", QJsonValue()},
                               {"status_note", QJsonValue()}};
        QCOMPARE(run({"list", "--json"}).json().array(), QJsonArray{head});
        QCOMPARE(run({"list", "absent-word", "--json"}).out, "[]\n");
        QCOMPARE(run({"list", "--json", "--cells"}).json()[0]["cells"].toArray().size(), 12);
        VERIFY_CONTAINS(run({"list", "--cells"}).out, "Alpha 10.10  behaves incorrectly");
        VERIFY_CONTAINS(run({"show", id}).out, "end program row_sum");

        const QJsonValue shown = run.show(id);
        compareKeys(shown, head);
        compareKeys(shown, {{"same_as", "demo/root"},
                            {"verdict", QJsonValue()},
                            {"witnesses", QJsonArray{"Beta 2.0"}},
                            {"runs", QJsonArray()}});
        compareKeys(shown["files"][0], {{"name", "repro.f90"}});
        compareKeys(shown["cells"][0], {{"toolchain", "Alpha 9.5"},
                                        {"target", "Big unified"},
                                        {"state", "correct"},
                                        {"reason", ""},
                                        {"gate", QJsonValue()}});
        compareKeys(
            shown["messages"][1],
            {{"state", "fails-like"}, {"text", "total= 31"}, {"where", QJsonArray{"Alpha 10.10, Big unified"}}});
    }

    void verdictAndCite()
    {
        const Shell run;
        run({"import", fixturePath("page.txt")});
        QCOMPARE(run({"verdict", id, "disputed", "--why", "§5 says “no”"}).exit, 0);
        QCOMPARE(run({"cite", id, "OpenMP 5.2 §15.8.4 p.311 l.29-30", "--quote", "the words"}).exit, 0);
        QCOMPARE(run({"cite", id, "OpenMP 5.2 §15.8.4 p.311 l.29-30", "--quote", "the words"}).exit, 0);
        run({"import", fixturePath("page.txt")});

        const QJsonValue shown = run.show(id);
        compareKeys(shown["verdict"], {{"value", "disputed"}, {"why", "§5 says “no”"}});
        QCOMPARE(shown["citations"].toArray().size(), 3);
        compareKeys(shown["citations"][1], {{"lines", QJsonValue()}, {"quote", QJsonValue()}});
        compareKeys(shown["citations"][2], {{"spec", "OpenMP"},
                                            {"version", "5.2"},
                                            {"section", "15.8.4"},
                                            {"page", "311"},
                                            {"lines", "29-30"},
                                            {"quote", "the words"},
                                            {"check", "unchecked"}});
    }

    void refusals_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("exit");
        QTest::addColumn<QString>("cause");
        const QString source = fixturePath("masked.f90");
        const auto row = [](const QStringList& arguments, int exit, const char* cause) {
            QTest::newRow(cause) << arguments << exit << cause;
        };
        row({"frobnicate"}, 2, "neither a command nor a file");
        row({"list", "--jsn"}, 2, "jsn");
        row({"show"}, 2, "Too few");
        row({"verdict", id, "legal"}, 2, "--why is required");
        row({"verdict", id, "fine", "--why", "x"}, 2, "“fine” is not a verdict");
        row({"new", "x", source, "--observed", source}, 2, "--observed, --toolchain and --target go together");
        row({"rerun", id}, 2, "--machine is required");
        row({}, 1, "no display");
        row({"show", "absent"}, 1, "no finding “absent”");
        row({"cite", id, "somewhere"}, 1, "“somewhere” is not a citation");
        row({"new", id, source, "--expect", "ok", "--symptom", "wrong"}, 1, "in use");
        row({"new", "x", source, "--expect", "n=1", "--symptom", "wrong"}, 1, "“n=1” is not a pattern");
        row({"new", "x", "absent.f90", "--expect", "ok", "--symptom", "wrong"}, 1, "absent.f90: No such file");
        row({"import", source}, 1, "masked.f90: not a format");
        row({"rerun", id, "--machine", "lab", "--yes"}, 1, "No machine is named “lab”");
    }

    void refusals()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const Shell run;
        run({"import", fixturePath("page.txt")});
        const QByteArray before = readBytes(run.sandbox.workspace());
        const Ended ended = run(arguments);
        QTEST(ended.exit, "exit");
        VERIFY_CONTAINS(ended.err, cause);
        QCOMPARE(ended.out, "");
        QCOMPARE(readBytes(run.sandbox.workspace()), before);
    }

    void aBadFileNeitherCreatesAWorkspaceNorStopsAGoodOne()
    {
        const Shell run;
        const QString cut = run.sandbox.write("pages/cut.txt", pageText().left(1500));
        const Ended alone = run({"import", cut});
        QCOMPARE(alone.exit, 1);
        VERIFY_CONTAINS(alone.err, cut + ": the page is truncated");
        QVERIFY(!QFile::exists(run.sandbox.workspace()));

        run.sandbox.write("pages/whole.txt", pageText());
        QCOMPARE(run({"import", run.sandbox.path("pages")}).exit, 1);
        QCOMPARE(run({"list", "--json"}).json().array().size(), 1);
    }

    void aCheckoutIsImportedWrittenBackRefreshedAndExported()
    {
        const Shell faultline;
        const Checkout checkout(faultline.sandbox);
        checkout.writeRows("b", "nonsense\n");
        const Ended imported = faultline({"import", checkout.root()});
        QCOMPARE(imported.exit, 0);
        QCOMPARE(imported.out, "4 findings added.\n");
        VERIFY_CONTAINS(imported.err, "b.jsonl.gz:1");
        QCOMPARE(faultline({"list", "status:fixed", "twin", "--json"}).json().array().size(), 1);

        faultline({"cite", "sum", "OpenMP 5.2 §15.8.4"});
        faultline({"verdict", "sum", "legal", "--why", "fine"});
        const Ended preview = faultline({"write-back", checkout.root(), "--dry-run"});
        VERIFY_CONTAINS(preview.out, "+! spec (requirement): (OpenMP 5.2 §15.8.4)");
        VERIFY_CONTAINS(preview.out, "+verdict: {value: legal, why: fine");
        QCOMPARE(faultline({"write-back", checkout.root(), "--add", "sum"}).exit, 1);
        replaceIn(checkout.finding("sum.f90"), "is short", "is low");
        QCOMPARE(faultline({"write-back", checkout.root()}).exit, 1);
        QCOMPARE(faultline({"refresh"}).out, "sum: description\n1 finding updated, 3 unchanged.\n");
        QCOMPARE(faultline({"write-back", checkout.root()}).exit, 0);
        VERIFY_CONTAINS(readFile(checkout.finding("sum.f90")), "§15.8.4");

        QCOMPARE(faultline({"export", faultline.sandbox.path("all.json")}).exit, 0);
        const Shell elsewhere;
        elsewhere({"import", faultline.sandbox.path("all.json")});
        QCOMPARE(elsewhere.show("sum"), faultline.show("sum"));
    }

    /// A file dialog reads the workspace's files in this way, to choose an icon.
    void readingTheWorkspacesFilesLosesNoEdit()
    {
        const Shell faultline;
        faultline.createMasked();
        Store window(faultline.sandbox.workspace());
        window.edit(edits::setNotes("before"), "masked");
        for (const char* ending : {"", "-shm", "-wal"}) {
            readBytes(faultline.sandbox.workspace() + ending);
        }
        faultline({"verdict", "masked", "legal", "--why", "from a script"});
        window.edit(edits::setNotes("after"), "masked");
        QCOMPARE(faultline.show("masked")["notes"], "after");
        QCOMPARE(window.list("verdict:legal"), "masked");
    }

    void newTakesControlsAndSameAs()
    {
        const Shell run;
        run.createMasked();
        const QStringList twin{"new", "twin", fixturePath("masked.f90"), "--expect", "ok", "--symptom", "compile:."};
        VERIFY_CONTAINS(run(twin + QStringList{"--same-as", "none"}).err, "“none” is none");
        QCOMPARE(run(twin + QStringList{"--control", "a.f90"}).exit, 2);
        const QString control = run.sandbox.write("control.f90", "end\n");
        run(twin +
            QStringList{"--same-as", "masked", "--summary", "S", "--workaround", "W", "--control", "n=0=" + control});
        compareKeys(run.show("twin"), {{"same_as", "masked"}, {"summary", "S"}, {"workaround", "W"}});
        compareKeys(run.show("twin")["controls"].toArray()[0], {{"what", "n=0"}, {"text", "end\n"}});
    }

    void theWindowTakesOneWorkspace()
    {
        const Shell run;
        QCOMPARE(run({"--demo"}).exit, 2);
        run.createMasked();
        outputOf(FAULTLINE_PROGRAM,
                 {"--open", run.workspace, "--select", "masked", "--screenshot", run.sandbox.path("a.png")});
        QVERIFY(!QFile::exists(Workspace::defaultPath())); // The file was opened, not merged into the default.
    }

    void writersAtOnceLoseNothing()
    {
        const Shell run;
        std::array<QProcess, 6> writers;
        for (const QStringList& command :
             {QStringList{"import", fixturePath("page.txt")}, {"cite", id, "OpenMP 6.0"}}) {
            for (int number = 0; QProcess & writer : writers) {
                run.start(writer,
                          command[0] == "cite" ? command + QStringList{"§" + QString::number(++number)} : command);
            }
            for (QProcess& writer : writers) {
                QVERIFY(writer.waitForFinished(patienceMs));
                QVERIFY2(writer.exitCode() == 0, writer.readAllStandardError());
            }
        }
        QCOMPARE(run.show(id)["citations"].toArray().size(), 8);
    }

    void resultsAndCompare()
    {
        const Shell run;
        const QString older = run.sandbox.write("old.json", litReport(0, "FAIL"));
        VERIFY_CONTAINS(run({"import", older}).err, "no compiler version and no target");
        compareKeys(run({"results", "--json"}).json()[0], {{"toolchain", "unknown"}, {"target", "unknown"}});
        QCOMPARE(run({"import", older, "--toolchain", "A"}).exit, 2);
        QCOMPARE(run({"import", older, "--toolchain", "A 1", "--target", "T"}).err, "");
        run({"import", run.sandbox.write("new.json", litReport(0, "PASS")), "--toolchain", "A 2", "--target", "U"});
        compareKeys(run({"results", "--json"}).json()[0],
                    {{"toolchain", "A 1"}, {"target", "T"}, {"total", 52}, {"passed", 51}});
        VERIFY_CONTAINS(run({"compare", "A 1", "A 2"}).out, "1 test fixed"); // Each has one target, so they are paired.
        const QStringList paired{"compare", "A 1", "A 2", "--old-target", "T", "--new-target", "U"};
        compareKeys(run(paired + QStringList{"--json"}).json()[0],
                    {{"id", "wrong.c"}, {"target", "U"}, {"change", "fixed"}});
        QCOMPARE(run(paired + QStringList{"--export", run.sandbox.path("r.html")}).exit, 0);
        VERIFY_CONTAINS(readFile(run.sandbox.path("r.html")), "1 test: wrong.c");
        VERIFY_CONTAINS(run({"compare", "A 1", "A 3"}).err, "has: A 1, A 2");
        QCOMPARE(run({"compare", "A 1", "A 2", "--old-target", "T"}).exit, 2);
    }

    void rerunAsksThenRuns()
    {
        const Lab lab;
        const Shell run;
        writeMachines({lab.machine()});
        QCOMPARE(run.createMasked(), 0);
        const Ended declined = run({"rerun", "masked", "--machine", "lab"}, "n\n");
        QCOMPARE(declined.exit, 1);
        VERIFY_CONTAINS(declined.out, "gfortran-12 -fopenmp masked.f90 -o repro");
        VERIFY_CONTAINS(run({"rerun", "masked", "--machine", "lab", "--toolchain", "GCC 99", "--yes"}).err, "“GCC 99”");
        QCOMPARE(lab.logins(), 0);

        QCOMPARE(
            run({"rerun", "masked", "--machine", "lab", "--toolchain", "GCC " + gfortranVersion(11), "--gate"}, "y\n")
                .exit,
            0);
        compareKeys(run.show("masked"), {{"status", "open"}, {"title", "No masked"}});
        const Ended ran = run({"rerun", "masked", "--machine", "lab", "--target", "CPU", "--yes"});
        QCOMPARE(ran.err, "");
        const QJsonValue shown = run.show("masked");
        compareKeys(shown, {{"status", "fixed"}, {"status_version", gfortranVersion(12)}});
        compareKeys(shown["cells"][0], {{"state", "fails-like"}, {"gate", "confirmed_partial"}});
        compareKeys(shown["runs"][4], {{"toolchain", "GCC " + gfortranVersion(12)},
                                       {"target", "CPU"},
                                       {"env", "a"},
                                       {"node", QSysInfo::machineHostName()},
                                       {"stage", "RUN_OK"},
                                       {"output", "n=1\n"},
                                       {"void", QJsonValue()}});
    }

    void commandsFromElsewhereRunOnlyOnceTheyHaveBeenSeen()
    {
        const QString exported = [&] {
            const Shell colleague;
            colleague({"new", "it", fixturePath("masked.f90"), "--expect", "out:mine", "--symptom", "compile:.",
                       "--run", "echo mine"});
            colleague({"export", colleague.sandbox.path("all.json")});
            return readFile(colleague.sandbox.path("all.json"));
        }();
        const Lab lab;
        const Shell run;
        writeMachines({lab.machine()});
        QCOMPARE(run({"import", run.sandbox.write("all.json", exported)}).exit, 0);
        for (const QStringList& unseen : {QStringList{"rerun", "it", "--machine", "lab", "--yes"}, {"gaps", "--yes"}}) {
            VERIFY_CONTAINS(run(unseen).err, "that you have not seen");
        }
        QCOMPARE(lab.logins(), 0);
        VERIFY_CONTAINS(run({"gaps", "--id", "it"}, "y\n").out, "bash -o pipefail -ec 'echo mine'");
        QCOMPARE(run({"gaps", "--yes"}).out, "No machine can fill a gap.\n");
        QCOMPARE(run({"rerun", "it", "--machine", "lab", "--yes", "--sweep", "-O3", "--repeat", "2"}).exit, 0);
        QCOMPARE(run.show("it")["side_runs"].toArray().size(), 4);
        QCOMPARE(run.show("it")["status"], "fixed");
        QCOMPARE(run({"rerun", "it", "--machine", "lab", "--gate", "--sweep", "-O3"}).exit, 2);
        VERIFY_CONTAINS(run({"rerun", "it", "--machine", "lab", "--repeat", "many"}).err, "whole number");
        QCOMPARE(run({"cvise", "it", run.sandbox.path("reduce"), "--machine", "lab"}).exit, 0);
        VERIFY_CONTAINS(readFile(run.sandbox.path("reduce/interesting.sh")), gfortran(11));
        VERIFY_CONTAINS(run({"machines", "--test", "lab"}).out, "version " + gfortranVersion(11));
    }

    void aJobOutlivesTheProcess_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("--detach") << 0;
        QTest::newRow("kill -9") << SIGKILL;
        QTest::newRow("Ctrl+C cancels instead") << SIGINT;
    }

    void aJobOutlivesTheProcess()
    {
        QFETCH(int, signal);
        const Lab lab;
        const Shell run;
        QJsonObject machine = lab.machine();
        QJsonObject held = gfortranToolchain(12);
        held["setup"] = QString("touch '%1'; until [ -e '%2' ]; do sleep 0.05; done")
                            .arg(run.sandbox.path("held"), run.sandbox.path("go"));
        machine["toolchains"] = QJsonArray{gfortranToolchain(11), held};
        writeMachines({machine});
        run.createMasked();

        QProcess rerun;
        run.start(rerun, QStringList{"rerun", "masked", "--machine", "lab", "--yes"} +
                             QStringList(signal == 0 ? 1 : 0, "--detach"));
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(run.sandbox.path("held")), patienceMs);
        if (signal != 0) {
            kill(pid_t(rerun.processId()), signal);
        }
        QTRY_COMPARE_WITH_TIMEOUT(rerun.state(), QProcess::NotRunning, patienceMs);
        if (signal == SIGINT) {
            QCOMPARE(rerun.exitCode(), 1);
            QCOMPARE(run.show("masked")["runs"].toArray()[1].toObject()["void"], "cancelled");
        } else {
            VERIFY_CONTAINS(run({"jobs"}).out, "under way");
            run.sandbox.write("go", "x");
            QCOMPARE(run({"jobs", "--wait"}).exit, 0);
            QCOMPARE(run.show("masked")["status"], "fixed");
        }
        QCOMPARE(run({"jobs"}).out, "No job is waiting.\n");
        QCOMPARE(run.show("masked")["runs"].toArray().size(), 2);
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(lab.workdir()), settlingMs);
    }

    void ctrlCCancelsWhileSqueueHangs()
    {
        const Lab lab;
        const Shell run;
        QJsonObject machine = lab.machineWithHungSqueue();
        QJsonObject held = gfortranToolchain(12);
        held["setup"] = QString("touch '%1'; sleep 300").arg(run.sandbox.path("held"));
        machine["toolchains"] = QJsonArray{held};
        writeMachines({machine});
        run.createMasked();

        QProcess rerun;
        run.start(rerun, {"rerun", "masked", "--machine", "lab", "--yes"});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(run.sandbox.path("held")) && anyProcessIn(lab.path("squeue")),
                                 patienceMs);
        kill(pid_t(rerun.processId()), SIGINT);
        QTRY_COMPARE_WITH_TIMEOUT(rerun.state(), QProcess::NotRunning, patienceMs);
        VERIFY_CONTAINS(rerun.readAllStandardError(), "Cancelled on lab, with 1 of 1 run recorded.");
        QCOMPARE(run({"jobs"}).out, "No job is waiting.\n");
        QTRY_VERIFY_WITH_TIMEOUT(!anyProcessIn(lab.workdir()), settlingMs);
    }

    void screenshotShowsTheSelectedFinding()
    {
        const Shell run;
        run.createMasked();
        const auto failingPixels = [&](const QString& select) {
            const Ended ended =
                run({fixturePath("page.txt"), "--select", select, "--screenshot", run.sandbox.path("shot.png")});
            const QImage image = QImage(run.sandbox.path("shot.png")).convertToFormat(QImage::Format_RGB32);
            const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / 4);
            return ended.exit == 0 && image.size() == QSize(1440, 900) ? std::ranges::count(pixels, 0xffcf4414) : -1;
        };
        QCOMPARE_GT(failingPixels(id), 3000);
        QVERIFY(failingPixels("masked") >= 0 && failingPixels("masked") < 1000);

        const Ended absent = run({"--select", "absent", "--screenshot", run.sandbox.path("shot.png")});
        QCOMPARE(absent.exit, 1);
        VERIFY_CONTAINS(absent.err, "no finding “absent”");
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "tst_commandline.moc"
