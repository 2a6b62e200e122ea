#include "models/domain/workflow/queues.h"

namespace faultline {

const QList<WorkQueue>& workQueues()
{
    static const QList<WorkQueue> queues{
        {u"Inbox"_s, inboxQuery,
         u"What imports, reruns and colleagues have changed in the last two weeks. The number counts what is unread."_s,
         u"Nothing has changed lately. What a refresh (F5), a rerun or a colleague changes will show here."_s},
        {u"All findings"_s, {}, u"Every finding in this workspace."_s},
        {u"Starred"_s, u"is:starred"_s, u"The findings that you have starred."_s,
         u"No finding has a star. Press the star beside a finding's title."_s},
        {u"Needs a verdict"_s, verdictQuery,
         u"Nobody has said yet whether these programs are legal. Wrong answers and regressions come first."_s,
         u"No finding is waiting for a verdict."_s},
        {u"To confirm"_s, u"needs:confirmation"_s,
         u"These have yet to fail again in a repeat, in another build folder and on another node, which rules out luck."_s,
         u"Every failure has been confirmed."_s},
        {u"Ready to report"_s,
         u"status:open verdict:legal is:reproduced -needs:confirmation ticket:no -is:miscited -is:duplicate -is:set-aside"_s,
         u"These are open, legal and confirmed, and have no ticket."_s,
         u"No finding is open, legal and confirmed without having a ticket."_s},
        {u"Regressions"_s, u"regression:yes -is:set-aside"_s, u"An earlier release ran these correctly."_s,
         u"No finding is a regression."_s},
        {u"To follow up"_s, u"is:follow-up"_s, u"Their tickets lack an id, or disagree with the latest runs."_s,
         u"No ticket needs following up."_s, true},
        {u"Failing citations"_s, u"is:miscited"_s, u"A quote is not where its citation says."_s,
         u"No citation fails its check."_s, true},
        {u"Conflicts"_s, u"is:conflict"_s, u"A source or a colleague has another value than your edit."_s,
         u"No edit is in conflict."_s, true},
    };
    return queues;
}

qint64 priorityKeyOf(const Summary& summary)
{
    const qint64 group = (summary.has({FacetKind::Is, u"wrong-answer"_s}) ? 0 : 2) +
                         (summary.has({FacetKind::Regression, u"yes"_s}) ? 0 : 1);
    return (group << 32) - summary.exposure;
}

qint64 recencyKeyOf(const Summary& summary)
{
    return summary.changed.isValid() ? -summary.changed.toMSecsSinceEpoch() : 0;
}

QueueOrder orderCalledFor(const Query& query)
{
    const auto asksFor = [&](FacetKind kind) {
        return std::ranges::any_of(
            query.filters, [&](const Query::Filter& filter) { return filter.facet.kind == kind && !filter.excludes; });
    };
    if (asksFor(FacetKind::Changed) || query.includes({FacetKind::Is, u"inbox"_s}) ||
        query.includes({FacetKind::Is, u"unread"_s})) {
        return QueueOrder::Recency;
    }
    return asksFor(FacetKind::Needs) ? QueueOrder::Priority : QueueOrder::None;
}

} // namespace faultline
