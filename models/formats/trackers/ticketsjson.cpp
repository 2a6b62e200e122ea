#include "models/formats/trackers/ticketsjson.h"

#include "models/formats/json.h"

namespace faultline {
namespace {

Json jsonOfTime(const QDateTime& time)
{
    return time.isValid() ? Json(time.toUTC().toString(Qt::ISODate)) : Json();
}

Json jsonOfTicket(const TicketRow& row, const QDateTime& now)
{
    const Filing& filing = row.filing;
    return {{"finding", row.findingId},
            {"title", row.findingTitle},
            {"reference", filing.reference},
            {"tracker", filing.vendor ? Json(keyOf(*filing.vendor)) : Json()},
            {"url", addressOf(filing)},
            {"state", keyOf(filing.state)},
            {"remark", filing.remark},
            {"family", filing.family},
            {"opened", jsonOfTime(filing.opened)},
            {"age_days", filing.opened.isValid() ? Json(filing.opened.daysTo(now)) : Json()},
            {"follow_up", row.followUp.flag},
            {"comment", row.followUp.comment}};
}

QString textOfJson(const Json& json)
{
    return QString::fromStdString(json.dump(2, ' ', false, Json::error_handler_t::replace)) + u'\n';
}

} // namespace

QString ticketsJson(const QList<TicketRow>& rows, const QDateTime& now)
{
    Json list = Json::array();
    for (const TicketRow& row : rows) {
        list.push_back(jsonOfTicket(row, now));
    }
    return textOfJson(list);
}

QString proposalsJson(const QList<StateProposal>& proposals, const QSet<qsizetype>& applied, const QDateTime& now)
{
    Json list = Json::array();
    for (const auto& [index, proposal] : std::views::enumerate(proposals)) {
        Json ticket = jsonOfTicket(proposal.row, now);
        ticket["update"] = {{"outcome", keyOf(proposal.outcome)},          {"reason", proposal.reason},
                            {"reference", proposal.after.reference},       {"state", keyOf(proposal.after.state)},
                            {"opened", jsonOfTime(proposal.after.opened)}, {"applied", applied.contains(index)}};
        list.push_back(ticket);
    }
    return textOfJson(list);
}

} // namespace faultline
