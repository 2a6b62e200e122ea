#include "models/workspace/edit/filingedits.h"

#include "models/domain/finding/followup.h"

#include <QUrl>

namespace faultline::edits {

Edit removeFiling(const Filing& filing)
{
    return {[filing](FindingFields& values, const EditContext&) -> Result<> {
        values.tickets.removeAll(Ticket{filing.reference});
        values.filings.removeIf([&](const Filing& other) {
            const bool isSameDraft =
                other.vendor == filing.vendor && other.family == filing.family && other.sent == filing.sent;
            return other.reference == filing.reference && (!filing.reference.isEmpty() || isSameDraft);
        });
        return {};
    }};
}

Edit setFiling(const std::optional<Filing>& before, const Filing& filing)
{
    return {[before, filing](FindingFields& values, const EditContext& context) -> Result<> {
        if (filing.reference.isEmpty() != (filing.state == Filing::State::Draft) || filing.reference.contains(u", ")) {
            return fail(u"A draft has no id, and any other ticket has one. Write “ID pending” until it comes."_s);
        }
        if (!filing.url.isEmpty() && !QUrl(filing.url, QUrl::StrictMode).scheme().startsWith(u"http")) {
            return fail(u"“%1” is not a web address."_s.arg(filing.url));
        }
        const Filing old = before.value_or(filing);
        if (old.reference != filing.reference && values.tickets.contains(Ticket{filing.reference})) {
            return fail(u"%1 is another ticket of this finding."_s.arg(filing.reference));
        }
        // Recording an id a second time must not replace the text that went out under it.
        Filing stored = filing;
        if (const auto known = std::ranges::find(values.filings, filing.reference, &Filing::reference);
            !before && !filing.reference.isEmpty() && known != values.filings.end() && !known->sent.isEmpty()) {
            stored.sent = known->sent;
            stored.opened = known->opened;
        }
        const qsizetype position = values.tickets.indexOf(Ticket{old.reference});
        return removeFiling(old).apply(values, context).transform([&] {
            if (!filing.reference.isEmpty()) {
                values.tickets.insert(position < 0 ? values.tickets.size() : position, Ticket{filing.reference});
            }
            values.filings << stored;
        });
    }};
}

Edit addFoundTicket(const Filing& filing)
{
    const auto apply = [filing](FindingFields& values, const EditContext& context) -> Result<> {
        for (const Filing& other : filingsOf(context.finding)) {
            if (PublicTicket::of(other) == PublicTicket::of(filing)) {
                return fail(u"This finding has that ticket already, as %1."_s.arg(other.reference));
            }
        }
        return setFiling({}, filing).apply(values, context);
    };
    return {.apply = apply, .premises = {.changedFields = false}};
}

Edit markFollowedUp(const QString& reference, const QDateTime& time)
{
    const auto apply = [reference, time](FindingFields& values, const EditContext&) -> Result<> {
        const auto filing = std::ranges::find(values.filings, reference, &Filing::reference);
        if (filing == values.filings.end()) {
            return fail(u"%1 is no longer a ticket of this finding."_s.arg(reference));
        }
        filing->active = time;
        return {};
    };
    return {.apply = apply, .premises = {.changedFields = false}};
}

Edit acceptProposals(const QList<StateProposal>& proposals, const std::shared_ptr<QList<qsizetype>>& skipped)
{
    const auto apply = [proposals, skipped](FindingFields& values, const EditContext& context) -> Result<> {
        const QList<Filing> present = filingsOf(context.finding);
        for (const auto& [index, proposal] : std::views::enumerate(proposals)) {
            if (proposal.row.findingId != context.finding.id() || !proposal.changesAnything()) {
                continue;
            }
            if (!present.contains(proposal.row.filing) ||
                !setFiling(proposal.row.filing, proposal.after).apply(values, context)) {
                appendOnce(*skipped, qsizetype(index));
            }
        }
        return {};
    };
    return {.apply = apply, .premises = {.changedFields = false}};
}

} // namespace faultline::edits
