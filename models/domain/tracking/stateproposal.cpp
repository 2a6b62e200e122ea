#include "models/domain/tracking/stateproposal.h"

#include <array>

namespace faultline {
namespace {

Filing::State proposedState(const Filing& filing, const RemoteTicket& remote)
{
    using enum Filing::State;
    using Remote = RemoteTicket::State;
    if (remote.state == Remote::Reopened) {
        // A tracker goes on saying "reopened". A state that the user has set since accepting that is the newer one.
        const bool isKnown = filing.remark == remote.remark && filing.active >= remote.active;
        return isKnown || filing.state == Confirmed ? filing.state : Filed;
    }
    if (filing.state == FixShipped) {
        return FixShipped;
    }
    switch (remote.state) {
    // A ticket often stays open after its fix is merged, until the older branches have it too.
    case Remote::Open: return filing.state == Rejected || filing.state == Duplicate ? Filed : filing.state;
    case Remote::Confirmed: return filing.state == FixMerged ? FixMerged : Confirmed;
    case Remote::Fixed: return FixMerged;
    case Remote::Rejected: return Rejected;
    case Remote::Duplicate: return Duplicate;
    case Remote::Reopened:
    case Remote::Closed:
    case Remote::Unavailable: break;
    }
    return filing.state;
}

StateProposal proposalFor(const TicketRow& row, const TrackerAnswers& answers)
{
    using enum StateProposal::Outcome;
    const Filing& before = row.filing;
    const std::optional<PublicTicket> ticket = PublicTicket::of(before);
    if (!ticket) {
        const bool hasPublicTracker = before.vendor && PublicTicket::parse(u"1"_s, before.vendor);
        return {row, before, NotAsked,
                before.reference.isEmpty() ? u"It has no id yet."_s
                : hasPublicTracker         ? u"Its id names no ticket that Faultline can look up."_s
                                           : u"Its tracker is not public."_s};
    }
    const auto found = answers.constFind(ticket->key());
    if (found == answers.cend()) {
        return {row, before, NotAsked, u"The update was stopped before its turn."_s};
    }
    const Result<RemoteTicket>& answer = *found;
    if (!answer) {
        return {row, before, Failed, answer.error().message};
    }
    StateProposal proposal{row, updatedFiling(before, *answer), Unchanged, answer->remark};
    // An id such as ROCm#12 may be from another of AMD's repositories, which only the title can show.
    if (ticket->tracker.vendor() == Vendor::Amd && !before.reference.contains(u'/') && before.url.isEmpty() &&
        !before.writtenFor && !answer->title.isEmpty()) {
        proposal.reason += u" (if it is %1, “%2”)"_s.arg(ticket->reference(), answer->title);
    }
    if (proposal.after.state != before.state || proposal.after.reference != before.reference) {
        proposal.outcome = Changed;
    } else if (answer->state == RemoteTicket::State::Unavailable || answer->state == RemoteTicket::State::Closed) {
        proposal.outcome = Attention;
    } else if (proposal.changesAnything()) {
        proposal.outcome = Details;
    }
    return proposal;
}

} // namespace

EnumNames<StateProposal::Outcome> enumNames(StateProposal::Outcome)
{
    using enum StateProposal::Outcome;
    static constexpr auto words = std::to_array<EnumName<StateProposal::Outcome>>({
        {Changed, u"changed", u"changed"},
        {Attention, u"attention", u"look at it yourself"},
        {Failed, u"failed", u"state unknown"},
        {Details, u"details", u"only dates and details"},
        {Unchanged, u"unchanged", u"no change"},
        {NotAsked, u"not-asked", u"not asked"},
    });
    return words;
}

QString StateProposal::changeInWords() const
{
    QStringList changes;
    if (after.state != row.filing.state) {
        changes << u"%1 → %2"_s.arg(labelOf(row.filing.state), labelOf(after.state));
    }
    if (after.reference != row.filing.reference) {
        changes << u"moved to "_s + after.reference;
    }
    return changes.isEmpty() ? labelOf(outcome) : changes.join(u", "_s);
}

Filing updatedFiling(const Filing& filing, const RemoteTicket& remote)
{
    Filing after = filing;
    after.state = proposedState(filing, remote);
    after.remark = remote.remark;
    after.opened = remote.created.isValid() ? remote.created : filing.opened;
    if (remote.active.isValid() && (!filing.active.isValid() || filing.active < remote.active)) {
        after.active = remote.active;
    }
    if (PublicTicket::of(filing) != remote.id) {
        after.reference = remote.id.reference();
        after.vendor = remote.id.tracker.vendor();
        after.url = remote.id.address();
    }
    return after;
}

Filing filingOf(const RemoteTicket& remote)
{
    return updatedFiling({}, remote);
}

QList<PublicTicket> ticketsToAskFor(const QList<TicketRow>& rows)
{
    QList<PublicTicket> tickets;
    QSet<QString> keys;
    for (const bool wantsOpen : {true, false}) {
        for (const TicketRow& row : rows) {
            if ((row.filing.state <= Filing::State::Confirmed) != wantsOpen) {
                continue;
            }
            if (const auto ticket = PublicTicket::of(row.filing); ticket && !keys.contains(ticket->key())) {
                keys << ticket->key();
                tickets << *ticket;
            }
        }
    }
    return tickets;
}

QList<StateProposal> proposalsFor(const QList<TicketRow>& rows, const TrackerAnswers& answers)
{
    QList<StateProposal> proposals;
    for (const TicketRow& row : rows) {
        proposals << proposalFor(row, answers);
    }
    std::ranges::stable_sort(proposals, {}, &StateProposal::outcome);
    return proposals;
}

QStringList findingsChangedBy(const QList<StateProposal>& proposals)
{
    QStringList ids;
    for (const StateProposal& proposal : proposals) {
        if (proposal.changesAnything()) {
            ids << proposal.row.findingId;
        }
    }
    ids.removeDuplicates();
    return ids;
}

QStringList failuresAmong(const QList<StateProposal>& proposals)
{
    QStringList reasons;
    for (const StateProposal& proposal : proposals) {
        if (proposal.outcome == StateProposal::Outcome::Failed) {
            appendOnce(reasons, proposal.reason);
        }
    }
    return reasons;
}

QString whySkipped(const StateProposal& proposal)
{
    const QString& reference = proposal.row.filing.reference;
    return u"%1 of %2 was left alone, because it has been edited meanwhile%3."_s.arg(
        reference, proposal.row.findingId,
        proposal.after.reference == reference ? QString()
                                              : u", or the finding has %1 already"_s.arg(proposal.after.reference));
}

} // namespace faultline
