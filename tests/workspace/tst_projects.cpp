#include "models/domain/program/remembered.h"
#include "models/formats/tarball.h"
#include "models/workspace/edit/draftedits.h"
#include "models/workspace/edit/newfinding.h"
#include "models/workspace/ticketing.h"
#include "models/workspace/trustedcommands.h"
#include "models/workspace/workspace.h"
#include "tests/support/projects.h"
#include "tests/support/runs.h"

#include <QDir>
#include <QRandomGenerator>

using namespace faultline;
using namespace faultline::test;

namespace {

/// Returns files of random bytes, which no compression can make smaller, and a program.
Tree randomProject(int files, int bytesEach)
{
    QRandomGenerator random(5);
    Tree tree{{"src/main.c", "int main(void) { return 0; }\n"}};
    for (int index = 0; index < files; ++index) {
        QList<quint32> words(bytesEach / 4);
        random.fillRange(words.data(), words.size());
        tree[QString("data/%1/%2.bin").arg(index % 7).arg(index)] =
            QByteArray(reinterpret_cast<const char*>(words.data()), bytesEach);
    }
    return tree;
}

Tree treeOf(const QList<SourceFile>& files)
{
    Tree tree;
    for (const SourceFile& file : files) {
        tree[file.name] = file.bytes();
    }
    return tree;
}

struct Place {
    Sandbox sandbox;
    Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create));

    void create(const Tree& tree, NewFinding request = {})
    {
        request.id = "it";
        request.paths = {writeTree(sandbox.path("project"), tree)};
        must(workspace.create(must(readNewFinding(request, workspace.path()))));
    }

    FindingPtr finding() { return must(workspace.finding("it")); }
    qint64 storedBytes() const
    {
        return Database(workspace.path(), Database::Missing::Fail)
            .integer(
                "SELECT sum(pgsize) FROM (SELECT page_count * page_size AS pgsize FROM pragma_page_count, pragma_page_size)");
    }
    qint64 contents() const
    {
        return Database(workspace.path(), Database::Missing::Fail).integer("SELECT count(*) FROM content");
    }
};

} // namespace

/// Tests how whole projects are stored, edited and removed.
class ProjectsTest : public QObject
{
    Q_OBJECT

private slots:
    void aLargeProjectIsStoredOnce()
    {
        constexpr qint64 size = qint64(200) * 20'000;
        Place place;
        Tree tree = randomProject(200, 20'000);
        place.create(tree, {.arguments = "1"});
        for (int revision = 0; revision < 10; ++revision) {
            tree["src/main.c"] = "int main(void) { return " + QByteArray::number(revision + 1) + "; }\n";
            for (const Edit& edit : {edits::startDraft(), edits::setDraftFile("src/main.c", tree["src/main.c"]),
                                     edits::keepDraftAsRevision()}) {
                must(place.workspace.edit("it", edit));
            }
        }
        QCOMPARE(treeOf(place.finding()->program.files), tree);
        QCOMPARE_LT(place.storedBytes(), size * 3 / 2);

        const QString exported = place.sandbox.path("all.json");
        must(place.workspace.exportTo(exported, Workspace::Export::Everything));
        QCOMPARE_LT(QFileInfo(exported).size(), size * 3 / 2);
        Workspace other = must(Workspace::open(place.sandbox.path("other.faultline"), Workspace::Missing::Create));
        must(other.import(readInputs({exported}, other.path())));
        QCOMPARE(must(other.finding("it"))->program, place.finding()->program);
        QCOMPARE(Database(other.path(), Database::Missing::Fail).integer("SELECT count(*) FROM content"),
                 place.contents());

        // The first revision is no longer in memory, so this reads it from the file.
        for (int step = 0; step < 30; ++step) {
            must(place.workspace.replay(EditKind::Undo));
        }
        QCOMPARE(treeOf(place.finding()->program.files), randomProject(200, 20'000));
    }

    void typingLeavesNothingBehind()
    {
        Place place;
        place.create(randomProject(20, 40));
        const qint64 before = place.contents();
        must(place.workspace.edit("it", edits::startDraft()));
        for (int letters = 1; letters < 20; ++letters) {
            Edit typing = edits::setDraftFile("src/main.c", QString(letters, 'x'));
            typing.burst = "one spell";
            must(place.workspace.edit("it", typing));
        }
        must(place.workspace.edit("it", edits::discardDraft()));
        QCOMPARE(place.contents(), before + 2); // Undo needs the last text, and its list.
    }

    void equalFilesAreUploadedOnce()
    {
        const QByteArray bytes = randomProject(1, 400'000).first();
        const QList<SourceFile> twice{SourceFile::of("sources-1/a.bin", bytes),
                                      SourceFile::of("sources-2/a.bin", bytes)};
        QCOMPARE_LT(must(tarball({}, twice, Packing::ForUpload)).size(), bytes.size() * 11 / 10);
    }

    void aProjectAboveTheLimitIsRefused()
    {
        const Sandbox sandbox;
        const QString folder = writeTree(sandbox.path("p"), {{"a.c", "int a;\n"}, {"huge", ""}});
        QVERIFY(QFile::resize(folder + "/huge", mostProgramBytes));
        VERIFY_CONTAINS(errorOf(readNewFinding({.id = "it", .paths = {folder}}, {})),
                        "at most 10000 files and 200 MiB");
    }

    void aFolderLosesWhatWasBuiltInIt()
    {
        Place place;
        place.create({{"a.f90", "end\n"},
                      {"m.mod", "stale"},
                      {"a.o", "x"},
                      {".git/HEAD", "x"},
                      {"build/CMakeCache.txt", ""},
                      {"build/id.c", "int a;"}});
        QCOMPARE(treeOf(place.finding()->program.files).keys(), QStringList{"a.f90"});
    }

    void anEditKeepsTheBytesOfOtherLines()
    {
        const SourceFile file = SourceFile::of("a.f", "C Gr\xf6\xdf"
                                                      "e\r\n      END\r\n");
        QCOMPARE(file.withText(QString(file.text).replace("END", "STOP\n      END")).bytes(),
                 "C Gr\xf6\xdf"
                 "e\r\n      STOP\r\n      END\r\n");
        const auto revisionOf = [](const QByteArray& bytes) {
            return Reproducer{{SourceFile::of("a.f90", bytes)}}.revision();
        };
        QCOMPARE(revisionOf("! \xf6\r\nend\r\n"), revisionOf("! \xe4 and more\r\nend\r\n"));
        QCOMPARE_NE(revisionOf("print *, '\xf6'\nend\n"), revisionOf("print *, '\xe4'\nend\n"));
    }

    void anEditReplacesOnlyTheFileThatIsMeant()
    {
        Place place;
        place.create({{"main.c", "int main;"}, {"a/util.c", "int a;"}});
        const auto edit = [&](const QString& path) {
            return place.workspace.edit("it", edits::changeFinding(
                                                  [&](NewFinding& request) -> Result<> {
                                                      request.paths = {path};
                                                      return {};
                                                  },
                                                  {}));
        };
        const QString folder = writeTree(place.sandbox.path("project"), {{"b/util.c", "int b;"}});
        must(edit(folder));
        writeTree(folder, {{"b/util.c", "int c;"}});
        must(edit(folder + "/b/util.c"));
        QCOMPARE(treeOf(place.finding()->program.files),
                 (Tree{{"main.c", "int main;"}, {"a/util.c", "int a;"}, {"b/util.c", "int c;"}}));
        VERIFY_CONTAINS(errorOf(edit(writeTree(place.sandbox.path("other"), {{"util.c", "int d;"}}) + "/util.c")),
                        "several files named");
    }

    void aNamedSourceIsCompiledAndDataIsNot()
    {
        const Sandbox sandbox;
        const QString folder =
            writeTree(sandbox.path("p"),
                      {{"a.c", "#ifdef ONE\n#include \"b.c\"\n#endif\n"}, {"b.c", "int b;"}, {"inlet.bc", "1 2 3\n"}});
        const QList<SourceFile> files =
            must(readNewFinding({.id = "it", .paths = {folder + "/a.c", folder + "/b.c", folder + "/inlet.bc"}}, {}))
                .files;
        QVERIFY(files[1].language());
        QVERIFY(!files[2].language());
    }

    void aControlFollowsItsFindingsArguments()
    {
        Place place;
        const QString control = writeTree(place.sandbox.path("control"), {{"a.c", "int fast;"}}) + "/a.c";
        place.create({{"a.c", "int slow;"}}, {.controls = {{"first", control}}, .arguments = "100"});
        const auto change = [&](const std::function<void(NewFinding&)>& how) {
            must(place.workspace.edit("it", edits::changeFinding(
                                                [&](NewFinding& request) -> Result<> {
                                                    how(request);
                                                    return {};
                                                },
                                                {})));
        };
        change([&](NewFinding& request) { request.controls = {{"second", control}}; });
        change([](NewFinding& request) { request.arguments = "10"; });
        const FindingPtr finding = place.finding();
        QCOMPARE(finding->controls.size(), 2);
        for (const Control& each : finding->controls) {
            QCOMPARE(must(each.variant).program.arguments, "10");
        }
    }

    void anEditDoesNotVouchForSomeoneElsesSteps()
    {
        Place place;
        place.create({{"a.c", "int a;"}});
        const Reproducer theirs{.files = place.finding()->program.files,
                                .run = "./repro " + place.sandbox.path("unique")};
        must(place.workspace.edit("it", {[&](FindingFields& values, const EditContext&) -> Result<> {
                                      values.program = Revision{.program = theirs};
                                      return {};
                                  }}));
        must(place.workspace.edit("it", edits::changeFinding(
                                            [](NewFinding& request) -> Result<> {
                                                request.launcher = "env";
                                                return {};
                                            },
                                            {})));
        VERIFY_CONTAINS(errorOf(trustedcommands::check({.ownCommands = {{place.finding()->program.commands(), "it"}}})),
                        "have not seen");
    }

    void aColleaguesRemovalLeavesMyVerdict()
    {
        Place place;
        place.create({{"a.c", "int a;"}});
        const QString exported = place.sandbox.path("all.json");
        must(place.workspace.exportTo(exported, Workspace::Export::Everything));
        Workspace theirs = must(Workspace::open(place.sandbox.path("other.faultline"), Workspace::Missing::Create));
        must(theirs.import(readInputs({exported}, theirs.path())));
        must(theirs.edit("it", edits::removeFinding()));
        must(theirs.exportTo(exported, Workspace::Export::Everything));
        must(place.workspace.edit("it", edits::setVerdict(Legality::Legal, "It is.")));
        must(place.workspace.import(readInputs({exported}, place.workspace.path())));
        QCOMPARE(must(place.finding()->values.verdict).why, "It is.");
    }

    void anIdIsNotUsedAgainWhileAJobRunsIt()
    {
        Place place;
        place.create({{"a.c", "int a;"}});
        must(place.workspace.addJob({.id = "job", .runs = {{.run = {.finding = "it"}}}}));
        must(place.workspace.edit("it", edits::removeFinding()));
        VERIFY_CONTAINS(errorOf(place.workspace.create({.id = "it"})), "still running");
    }

    void removingCanBeUndoneAndLosesNoVerdict()
    {
        Place place;
        place.create({{"a.c", "int main(void) { return 0; }\n"}});
        must(place.workspace.edit("it", edits::setVerdict(Legality::Legal, "It is.")));
        Run run = runOf("GCC 12, CPU", "RUN_OK rc=0\n");
        run.finding = "it";
        must(place.workspace.addRuns({run}));

        must(place.workspace.edit("it", edits::removeFinding()));
        QCOMPARE(must(place.workspace.list()).size(), 0);
        VERIFY_CONTAINS(errorOf(place.workspace.edit("it", edits::setNotes("x"))), "has been removed");
        must(place.workspace.replay(EditKind::Undo));
        QCOMPARE(must(place.workspace.list()).size(), 1);

        // Its id can be used again, and the new finding inherits nothing.
        must(place.workspace.edit("it", edits::removeFinding()));
        place.create({{"a.c", "int main(void) { return 1; }\n"}});
        QVERIFY(place.finding()->runs.isEmpty() && !place.finding()->values.verdict);
        QCOMPARE(must(place.workspace.removedFindings()), QStringList{"it~1"});
        must(place.workspace.edit("it~1", edits::restoreFinding()));
        const FindingPtr old = must(place.workspace.finding("it~1"));
        QCOMPARE(must(old->values.verdict).why, "It is.");
        QVERIFY(!old->hasStaleVerdict());
        QCOMPARE(old->runs.value(0).finding, "it~1");
    }

    void aFailureSeenElsewhereMakesATicket()
    {
        Place place;
        const ReportedFailure seen{
            cellKeyOf("CCE 21.0.3, MI250X"), "ftn -h omp -c a.f90",
            "ftn-7991 ftn: INTERNAL SOLVE, File = a.f90, Line = 2\n  INTERNAL COMPILER ERROR: \"no map\"\n"};
        place.create({{"a.f90", "subroutine solve\n!$omp target\n!$omp end target\nend\n"}, {"in.dat", "a\r\n"}},
                     {.reportedFailures = {seen}});
        QCOMPARE(place.finding()->matrix.cells[0].basis, Basis::ReportedCell);
        QCOMPARE(place.finding()->failure, "compiler crash");
        VERIFY_CONTAINS(place.finding()->values.check.symptoms.value(0), "compile:");
        const tickets::Composition ticket = must(composeTicket(place.workspace, "it", {Tracker::Hpe}, {}));
        VERIFY_CONTAINS(ticket.whole(), "ftn -h omp -c a.f90");
        VERIFY_CONTAINS(ticket.whole(), "no map");
        QCOMPARE(treeOf(ticket.bundle.files)["in.dat"], "a\r\n");

        must(place.workspace.edit("it", edits::changeFinding(
                                            [](NewFinding& request) -> Result<> {
                                                request.stopAfter = LastStep::Compile;
                                                return {};
                                            },
                                            {})));
        QCOMPARE(place.finding()->matrix.cells.size(), 1);
        must(place.workspace.edit("it", edits::changeFinding(
                                            [](NewFinding& request) -> Result<> {
                                                request.flags = "-O3";
                                                return {};
                                            },
                                            {})));
        QCOMPARE(place.finding()->matrix.cells.size(), 0);
        must(place.workspace.edit("it", edits::setFlags("-O0")));
        QCOMPARE(place.finding()->matrix.cells.size(), 0);
    }
};

QTEST_GUILESS_MAIN(ProjectsTest)
#include "tst_projects.moc"
