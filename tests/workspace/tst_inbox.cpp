#include "models/domain/workflow/milestones.h"
#include "models/domain/workflow/news.h"
#include "models/domain/workflow/queues.h"
#include "models/workspace/edit/draftedits.h"
#include "tests/support/checkout.h"

using namespace faultline;
using namespace faultline::test;

namespace {

QStringList linesOf(Store& store)
{
    QStringList lines;
    for (const auto& [id, item] : must(store.workspace.newsSince({}))) {
        lines << id + ' ' + news::lineOf(item);
    }
    return lines;
}

void retitleSum(const Checkout& checkout, const QByteArray& title)
{
    replaceIn(checkout.finding("sum.f90"), "a reduction\n!   + loses a term", title);
}

} // namespace

class InboxTest : public QObject
{
    Q_OBJECT

private slots:
    void aFirstImportAndAnIdleRefreshAreNoNews()
    {
        Imported store;
        store.refresh();
        QCOMPARE(linesOf(store), QStringList());
        QCOMPARE(store.list("is:inbox"), "");
        QCOMPARE(store.list("changed:7d"), "");
    }

    void aRefreshKeepsWhatItChanged()
    {
        Imported store;
        retitleSum(store.checkout, "a sum is short");
        store.checkout.writeRows("more", Checkout::row("sum", "alpha10", 1, "b", "RUN_OK rc=0\nwhat"));
        const Matrix before = store.finding().matrix;
        store.refresh();

        const Finding finding = store.finding();
        QList<CellKey> changed;
        for (const Cell& cell : finding.matrix.cells) {
            if (weighedTileOf(cell) != weighedTileOf(*before.find(cell.cellKey))) {
                changed << cell.cellKey;
            }
        }
        QCOMPARE(changed.size(), 1);
        QVERIFY(std::ranges::contains(finding.news, std::optional(changed.first()), &NewsItem::cellKey));
        VERIFY_CONTAINS(linesOf(store).join('\n'), "sum Title: a reduction loses a term → a sum is short");
        QCOMPARE(news::causeOf(finding.news.first()), "an import of a checkout");
        QCOMPARE(store.list("is:unread"), "sum");
        QCOMPARE(store.list("changed:today"), "sum");
        QCOMPARE(store.list("changed:2999-01-01"), "");
        QCOMPARE(store.list("-changed:24h"), "fuzz/f1 ports/loop ports/twin");
    }

    void newsThatCameAfterALookStaysUnread()
    {
        Imported store;
        retitleSum(store.checkout, "first");
        store.refresh();
        const QDateTime looked = store.finding().news.first().when;
        must(store.workspace.markSeen({"sum"}, looked));
        QCOMPARE(store.list("is:unread"), "");
        QCOMPARE(store.list("is:inbox"), "sum");

        QTest::qSleep(2);
        replaceIn(store.checkout.finding("sum.f90"), "first", "second");
        store.refresh();
        must(store.workspace.markSeen({"sum"}, looked));
        QCOMPARE(store.list("is:unread"), "sum");
        QCOMPARE(news::digestOf(store.finding().news), "Title: a reduction loses a term → second");
        VERIFY_CONTAINS(errorOf(store.workspace.markUnseen({"fuzz/f1"})), "nothing to read");
    }

    void ownEditsAreNoNewsEvenOnceWrittenBack()
    {
        Imported store;
        store.edit(edits::setTitle("my words"));
        must(store.workspace.writeBack(must(store.workspace.planWriteBack(store.checkout.root()))));
        QCOMPARE(store.finding().imported.values.title, "my words");
        QCOMPARE(linesOf(store), QStringList());
    }

    void aChangeUnderAnEditIsNewsOfAConflict()
    {
        Imported store;
        store.edit(edits::setTitle("mine"));
        retitleSum(store.checkout, "theirs");
        store.refresh();
        QCOMPARE(linesOf(store), QStringList{"sum Conflict: another value stands against your edit"});
    }

    void aColleaguesVerdictIsNewsAndAnExportKeepsIt()
    {
        Imported store;
        Store colleague(store.path("colleague.faultline"));
        colleague.import(store.checkout.root());
        colleague.edit(edits::setVerdict(Legality::Illegal, "races"));
        store.import(colleague.workspace.path());
        QCOMPARE(linesOf(store), QStringList{"sum Verdict: Illegal: races"});
        QCOMPARE(store.finding().news.first().cause, NewsCause::Colleague);

        must(store.workspace.exportTo(store.path("all.json"), Workspace::Export::Everything));
        Store restored(store.path("restored.faultline"));
        restored.import(store.path("all.json"));
        restored.import(store.path("all.json"));
        QCOMPARE(linesOf(restored), linesOf(store));
        QCOMPARE(restored.list("is:unread"), "sum");
    }

    void agesAndDatesAreRead()
    {
        const QDateTime now(QDate(2026, 10, 9), QTime(15, 0));
        QCOMPARE(parseSince("yesterday", now), QDate(2026, 10, 8).startOfDay());
        QCOMPARE(parseSince("36h", now), QDateTime(QDate(2026, 10, 8), QTime(3, 0)));
        QCOMPARE(parseSince("1W", now), now.addDays(-7));
        QCOMPARE(parseSince("2026-10-01", now), QDate(2026, 10, 1).startOfDay());
        QVERIFY(!parseSince("last week", now).isValid());
    }

    void whatIsFixedDuplicateOrSettledNeedsNoVerdict()
    {
        Imported store;
        const QString open = store.list("status:open -is:duplicate");
        VERIFY_CONTAINS(open, "sum");
        QVERIFY(store.finding().imported.legality.isModelReading());
        QCOMPARE(store.list(verdictQuery), open);
        store.checkout.addRuling();
        store.refresh();
        QVERIFY(!store.list(verdictQuery).contains("sum"));
        store.edit(edits::startDraft());
        store.edit(edits::setDraftFile(store.finding().program.files.first().name, "program other\nend\n"));
        store.edit(edits::keepDraftAsRevision());
        VERIFY_CONTAINS(store.list(verdictQuery), "sum");
    }

    void wrongAnswersAndRegressionsComeFirstAndThenTheMostExposed()
    {
        const Facet wrong{FacetKind::Is, "wrong-answer"};
        const Facet regression{FacetKind::Regression, "yes"};
        QList<Summary> list{{.id = "plain"},
                            {.id = "exposed", .exposure = 900},
                            {.id = "regression", .facets = {regression}},
                            {.id = "wrong", .facets = {wrong}},
                            {.id = "wrong-exposed", .facets = {wrong}, .exposure = 3},
                            {.id = "both", .facets = {wrong, regression}}};
        std::ranges::stable_sort(list, {}, priorityKeyOf);
        QStringList ids;
        std::ranges::transform(list, std::back_inserter(ids), &Summary::id);
        QCOMPARE(ids.join(' '), "both wrong-exposed wrong regression exposed plain");
        QCOMPARE(Imported().list("is:wrong-answer").split(' ').count("sum"), 1);
    }

    void tagsAnOwnerAndAStarCanBeSearched()
    {
        Imported store;
        store.edit(edits::setTags(" #mpi, Frontier;mpi  v1.2"));
        store.edit(edits::addTags("frontier late"));
        store.edit(edits::setOwner(" The  Team "));
        store.edit(edits::setStarred(true), "fuzz/f1");
        QCOMPARE(store.finding().values.tags, QStringList({"mpi", "Frontier", "v1.2", "late"}));
        QCOMPARE(store.list("tag:frontier tag:mpi owner:team"), "sum");
        QCOMPARE(store.list("tag:mpi tag:other"), "");
        QCOMPARE(store.list("tag:v1"), "");
        QCOMPARE(store.list("is:starred"), "fuzz/f1");
    }

    void theNextStepFollowsTheWork()
    {
        Imported store;
        const auto next = [&] { return Milestones::of(store.finding()).next; };
        QVERIFY(Milestones::of(store.finding()).at(Milestone::Confirmed).isReached);
        QCOMPARE(next(), NextStep::GiveVerdict);
        store.edit(edits::setVerdict(Legality::Illegal, "races"));
        QCOMPARE(next(), std::nullopt);
        store.edit(edits::setVerdict(Legality::Legal, "fine"));
        QCOMPARE(next(), NextStep::WriteTicket);
        store.edit(edits::addTickets("PR1"));
        QCOMPARE(next(), NextStep::Rerun);

        store.edit(edits::setTickets({}));
        store.edit(edits::startDraft());
        QCOMPARE(next(), NextStep::ReviewDraft);
        store.edit(edits::setDraftFile(store.finding().program.files.first().name,
                                       "! The sum is short.\n! - expected: 1\nprogram long\n" +
                                           QString("x = 1\n").repeated(60) + "end\n"));
        store.edit(edits::keepDraftAsRevision());
        store.edit(edits::setSummary({}));
        QVERIFY(std::ranges::none_of(Milestones::of(store.finding()).states, &Milestones::State::isReached));
        QCOMPARE(descriptionOf(store.finding()), "The sum is short.");
    }
};

QTEST_GUILESS_MAIN(InboxTest)
#include "tst_inbox.moc"
