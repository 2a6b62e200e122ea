#include "models/workspace/ticketlisting.h"

namespace faultline {

Result<QList<TicketRow>> readTickets(Workspace& workspace, const QStringList& ids)
{
    const QDateTime now = QDateTime::currentDateTime();
    QList<TicketRow> rows;
    for (const QString& id : ids) {
        const Result<FindingPtr> finding = workspace.finding(id);
        if (finding) {
            rows << ticketRowsOf(**finding, now);
        } else if (const auto all = workspace.list(); !all || std::ranges::contains(*all, id, &Summary::id)) {
            return fail(finding);
        }
    }
    return rows;
}

Result<QList<TicketRow>> readAllTickets(Workspace& workspace)
{
    const Result<QList<Summary>> summaries = workspace.list();
    if (!summaries) {
        return fail(summaries);
    }
    QStringList ids;
    for (const Summary& summary : *summaries) {
        if (mayHaveTickets(summary)) {
            ids << summary.id;
        }
    }
    return readTickets(workspace, ids).transform([](QList<TicketRow> rows) {
        sortTickets(rows, TicketColumn::FollowUp);
        return rows;
    });
}

} // namespace faultline
