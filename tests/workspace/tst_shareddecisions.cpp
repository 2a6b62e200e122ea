#include "models/domain/offtarget/ruling.h"
#include "models/formats/offtarget/manifest.h"
#include "tests/support/git.h"

using namespace faultline;
using namespace faultline::test;

namespace {

const QString sumFile = ".faultline/sum.yaml";

QString reasonOf(Colleague& who, const QString& id = "sum")
{
    return who.finding(id).values.verdict.value_or(Verdict()).why;
}

} // namespace

class SharedDecisionsTest : public QObject
{
    Q_OBJECT

private slots:
    void verdictsOnDifferentFindingsMerge()
    {
        Team team;
        auto& [sandbox, ann, bob] = team;
        ann.edit(edits::setVerdict(Legality::Legal, "fine"));
        ann.edit(setting(&FindingFields::starred, true));
        bob.edit(edits::setVerdict(Legality::Illegal, "a race"), "ports/loop");
        QCOMPARE(ann.waiting(), 1);
        const Verdict given = must(ann.finding().values.verdict);
        ann.publish();
        bob.publish();
        QCOMPARE(ann.waiting(), 0);

        bob.takeFrom(ann);
        ann.takeFrom(bob);
        QCOMPARE(ann.git({"rev-list", "--merges", "--count", "HEAD"}), "1\n");
        QCOMPARE(must(bob.finding().values.verdict), given);
        QCOMPARE(given.author, "ann");
        QVERIFY(!bob.finding().values.starred);
        QCOMPARE(reasonOf(ann, "ports/loop"), "a race");
        QCOMPARE(bob.list("is:edited"), "");
        QCOMPARE(ann.plan().diff() + bob.plan().diff(), "");

        replaceIn(bob.git.path("data/findings/sum.f90"), "t = 0", "t = 1");
        bob.refresh();
        QVERIFY(bob.finding().hasStaleVerdict());
    }

    void everyDecisionArrivesAsItWas()
    {
        Team team;
        auto& [sandbox, ann, bob] = team;
        ann.edit(edits::setNotes("One: \"two\"\n\n<<<<<<< no marker\n  größer\n"));
        ann.edit(setting(&FindingFields::tags, {"null", "gpu"}));
        ann.edit(setting(&FindingFields::owner, "Ann # 1"));
        ann.edit(edits::voidRun(ann.finding().runs.first().id, "a bad node"));
        ann.edit(edits::setSymptoms("wrong\ncrash:"));
        ann.edit({[](FindingFields& values, const EditContext&) -> Result<> {
            values.distinctFrom << "ports/loop";
            values.filings << Filing{.reference = "PR1", .vendor = Vendor::Gcc, .state = Filing::State::Confirmed};
            values.wordings << TicketWording{.sections = {{"Impact", "two\nlines", {}}}};
            return {};
        }});
        const FindingFields wanted = ann.finding().values;
        ann.publish();
        bob.takeFrom(ann);
        QCOMPARE(bob.finding().values, wanted);
        QCOMPARE(ann.list("is:edited"), "");
    }

    void differentFieldsOfOneFindingMerge()
    {
        Team team;
        auto& [sandbox, ann, bob] = team;
        ann.edit(setting(&FindingFields::owner, "ann"));
        ann.publish();
        bob.takeFrom(ann);
        ann.edit(edits::setVerdict(Legality::Legal, "fine"));
        ann.edit(setting(&FindingFields::tags, {"gpu"}));
        bob.edit(edits::setNotes("Look at line 5."));
        bob.edit(setting(&FindingFields::owner, "bob"));
        ann.publish();
        bob.publish();
        bob.takeFrom(ann);
        ann.takeFrom(bob);
        QCOMPARE(ann.finding().values, bob.finding().values);
        QCOMPARE(ann.finding().values.owner + reasonOf(bob), "bobfine");
    }

    void aFileThatBothCreatedIsMergedByWritingBack()
    {
        Team team;
        auto& [sandbox, ann, bob] = team;
        ann.edit(edits::setVerdict(Legality::Legal, "fine"));
        bob.edit(setting(&FindingFields::owner, "bob"));
        ann.publish();
        bob.publish();
        QVERIFY(!bob.git.pull(ann.git));
        QCOMPARE(bob.refresh().warnings, QStringList());
        QCOMPARE(bob.list("is:conflict"), "");
        QCOMPARE(bob.waiting(), 1);
        bob.publish();
        ann.takeFrom(bob);
        QCOMPARE(ann.finding().values.owner + reasonOf(ann), "bobfine");
    }

    void anUnwrittenVerdictMeetsAPulledOne()
    {
        Team team;
        auto& [sandbox, ann, bob] = team;
        ann.edit(edits::setVerdict(Legality::Legal, "fine"));
        bob.edit(edits::setVerdict(Legality::Illegal, "a race"));
        ann.publish();
        bob.takeFrom(ann);
        QCOMPARE(bob.finding().conflictingFields(), QList{Field::Verdict});
        QCOMPARE(bob.plan().diff(), "");
        bob.edit(edits::keepMine(Field::Verdict));
        bob.publish();
        ann.takeFrom(bob);
        QCOMPARE(reasonOf(ann), "a race");
    }

    void conflictMarkersShowBothValues_data()
    {
        QTest::addColumn<QStringList>("pull");
        QTest::addColumn<bool>("keepsMine");
        QTest::newRow("merge") << QStringList{"pull", "--no-rebase"} << true;
        QTest::newRow("diff3") << QStringList{"-c", "merge.conflictStyle=diff3", "pull", "--no-rebase"} << false;
        QTest::newRow("rebase") << QStringList{"pull", "--rebase"} << true;
    }

    void conflictMarkersShowBothValues()
    {
        QFETCH(QStringList, pull);
        QFETCH(bool, keepsMine);
        Team team;
        auto& [sandbox, ann, bob] = team;
        ann.edit(edits::setVerdict(Legality::Legal, "fine"));
        bob.edit(edits::setVerdict(Legality::Illegal, "a race"));
        ann.publish();
        bob.publish();
        QVERIFY(!bob.git.tries(pull + QStringList{ann.git.root(), "main"}));
        QCOMPARE(bob.refresh().warnings, QStringList());
        QCOMPARE(reasonOf(bob), "a race");
        QCOMPARE(must(bob.finding().mergeConflicts.value(0).decision.value.verdict).author, "ann");
        VERIFY_CONTAINS(bob.plan().refused.value(0), "has a conflict from git");

        Store newcomer(sandbox.path("new.faultline"));
        newcomer.import(bob.git.root());
        QCOMPARE(newcomer.list("is:conflict"), "sum");

        bob.edit(keepsMine ? edits::keepMine(Field::Verdict) : edits::takeMerged(Field::Verdict));
        bob.write();
        QVERIFY(!readFile(bob.git.path(sumFile)).contains("<<<"));
        QCOMPARE(bob.list("is:conflict") + bob.list("is:edited"), "");
        QCOMPARE(reasonOf(bob), keepsMine ? "a race" : "fine");
        newcomer.import(bob.git.root());
        QCOMPARE(newcomer.list("is:conflict"), "");
    }

    void noWayOfLosingTheFileLosesTheVerdict_data()
    {
        QTest::addColumn<QString>("way");
        for (const char* way : {"older commit", "stash", "deleted", "emptied", "cut short", "cut to its heading"}) {
            QTest::newRow(way) << way;
        }
    }

    void noWayOfLosingTheFileLosesTheVerdict()
    {
        QFETCH(QString, way);
        Team team;
        Colleague& ann = team.ann;
        ann.edit(edits::setVerdict(Legality::Illegal, "a race"));
        ann.edit(edits::setNotes("Mine."));
        const FindingFields wanted = ann.finding().values;
        ann.write();
        const QString path = ann.git.path(sumFile);
        const QByteArray bytes = readBytes(path);
        if (way == "older commit") {
            ann.git.commit();
            ann.git({"checkout", "HEAD~1"});
        } else if (way == "stash") {
            ann.git({"stash", "-u"});
        } else if (way == "deleted") {
            QFile::remove(path);
        } else {
            writeFile(path,
                      bytes.left(way == "emptied" ? 0 : bytes.indexOf(way == "cut short" ? "legal" : "verdict:")));
        }
        QVERIFY(!ann.refresh().warnings.isEmpty());
        QCOMPARE(ann.finding().values, wanted);

        QFile::remove(path);
        ann.refresh();
        ann.write();
        QCOMPARE(readBytes(path), bytes);
    }

    void aStashedVerdictSurvivesAColleaguesPulledOne()
    {
        Team team;
        auto& [sandbox, ann, bob] = team;
        ann.edit(edits::setVerdict(Legality::Legal, "fine"));
        ann.publish();
        bob.edit(edits::setVerdict(Legality::Illegal, "a race"));
        bob.write();
        bob.git({"stash", "-u"});
        QVERIFY(bob.git.pull(ann.git));
        bob.refresh();
        QCOMPARE(reasonOf(bob), "a race");
        QCOMPARE(bob.finding().conflictingFields(), QList{Field::Verdict});
    }

    void aVerdictThatAnUndoReturnedToIsGuardedToo()
    {
        Team team;
        Colleague& ann = team.ann;
        ann.edit(edits::setVerdict(Legality::Legal, "first"));
        ann.write();
        ann.edit(edits::setVerdict(Legality::Illegal, "second"));
        ann.publish();
        must(ann.workspace.replay(EditKind::Undo));
        ann.write();
        ann.git({"checkout", "."});
        // The refresh that follows another write-back must not keep quiet about it.
        ann.edit(edits::setNotes("other"), "fuzz/f1");
        VERIFY_CONTAINS(must(ann.workspace.writeBack(ann.plan())).join(' '), "has been reverted");
        QCOMPARE(describeField(Field::Verdict, ann.finding().values), "Legal: first");
    }

    void whatAColleagueClearsStaysCleared()
    {
        Team team;
        auto& [sandbox, ann, bob] = team;
        ann.edit(edits::setVerdict(Legality::Legal, "fine"));
        ann.edit(setting(&FindingFields::tags, {"gpu"}));
        ann.publish();
        bob.takeFrom(ann);
        bob.edit(edits::setVerdict(std::nullopt));
        bob.edit(setting(&FindingFields::tags, {}));
        bob.publish();
        ann.takeFrom(bob);
        QVERIFY(!ann.finding().values.verdict && ann.finding().values.tags.isEmpty());
    }

    void aFileFromWindowsOrALaterVersionIsRead()
    {
        Team team;
        Colleague& ann = team.ann;
        writeFile(ann.git.path(sumFile), "\xEF\xBB\xBF"
                                         "format: 1\r\nnotes: |-\r\n  one\r\n  two\r\nmood: {of: later}\r\n");
        QCOMPARE(ann.refresh().warnings, QStringList());
        QCOMPARE(ann.finding().values.notes, "one\ntwo");
        ann.edit(setting(&FindingFields::owner, "ann"));
        ann.write();
        VERIFY_CONTAINS(readFile(ann.git.path(sumFile)), "mood: {of: later}\n");
    }

    void aDamagedFileIsNeverOverwritten()
    {
        Team team;
        Colleague& ann = team.ann;
        writeFile(ann.git.path(sumFile), "format: 1\nverdict: {why: no value}\n");
        VERIFY_CONTAINS(ann.refresh().warnings.value(0), "sum.yaml:2: the key “value” is missing");
        ann.edit(setting(&FindingFields::owner, "ann"));
        QCOMPARE(ann.plan().diff(), "");
        VERIFY_CONTAINS(ann.plan().refused.value(0), "Mend or delete the file");
    }

    void everyIdGetsItsOwnNameInsideTheFolder()
    {
        const Sandbox sandbox;
        QStringList ids{"../../up", "/root", "..",   ".git",  "a/b",   "a--b",
                        "a-/b",     "a/-b",  "a//b", "a%2Fb", "größe", "a\\b"};
        for (const QString& id : ids) {
            QVERIFY(!offtarget::sharedNameOf(id).contains('/') && !offtarget::sharedNameOf(id).startsWith('.'));
            sandbox.write("team/" + offtarget::sharedFileOf(id), "");
        }
        QStringList problems;
        QVERIFY(std::ranges::is_permutation(offtarget::sharedIdsIn(sandbox.path("team"), problems), ids));
    }

    void nothingIsWrittenThroughALink()
    {
        Team team;
        Colleague& ann = team.ann;
        QDir().mkpath(team.sandbox.path("outside"));
        QVERIFY(QFile::link(team.sandbox.path("outside"), ann.git.path(".faultline")));
        ann.edit(setting(&FindingFields::owner, "ann"));
        QCOMPARE(ann.plan().diff(), "");
        VERIFY_CONTAINS(ann.plan().refused.value(0), "is a link that leads out");
    }

    void exposureIsReadAndRefreshed()
    {
        Imported store;
        const QString path = store.checkout.path("site/inputs/exposure.json");
        writeFile(path, R"({"findings": {"sum.f90": {"measurable": true, "repos": 12},
                                         "ports/loop.c": {"measurable": false, "repos": 3}}})");
        store.refresh();
        QCOMPARE(store.finding().imported.exposure, 12);
        QCOMPARE(store.finding("ports/loop").imported.exposure, 0);
        replaceIn(path, "12", "140");
        store.refresh();
        QCOMPARE(store.finding().imported.exposure, 140);
    }

    void theRulingCommandReachesTheToolWordForWord()
    {
        Imported store;
        const QString why = "-it's \"$(fine)\" %1";
        store.edit(edits::setVerdict(Legality::Legal, why));
        Finding finding = store.finding();
        QCOMPARE(rulingCommandOf(finding, store.checkout.root()), "");
        finding.citationChecks.first().status = CitationCheck::Status::Ok;
        writeFile(store.checkout.path("tools/review/review.py"), "import sys\nprint('|'.join(sys.argv[1:]))\n");
        QProcess shell;
        shell.start("sh", {"-c", rulingCommandOf(finding, store.checkout.root())});
        QVERIFY(shell.waitForFinished(patienceMs));
        QCOMPARE(QString(shell.readAll()),
                 "rule|sum|--spec|openmp-5.2.txt|--section|9.9|--quote|made-up words|--why=" + why + '\n');
    }
};

QTEST_GUILESS_MAIN(SharedDecisionsTest)
#include "tst_shareddecisions.moc"
