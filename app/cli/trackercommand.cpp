#include "app/cli/commands.h"
#include "models/formats/trackers/ticketsjson.h"
#include "models/trackers/statereader.h"
#include "models/workspace/edit/filingedits.h"
#include "models/workspace/ticketlisting.h"

#include <QEventLoop>

namespace faultline::cli {
namespace {

/// Pads every column but the last to its longest text.
QString ticketColumns(const QList<QStringList>& lines)
{
    QList<qsizetype> widths(lines.value(0).size());
    for (const QStringList& line : lines) {
        for (qsizetype column = 0; column < line.size(); ++column) {
            widths[column] = std::max(widths[column], line[column].size());
        }
    }
    QString text;
    for (QStringList line : lines) {
        for (qsizetype column = 0; column < line.size(); ++column) {
            line[column] = line[column].leftJustified(widths[column]);
        }
        text += line.join(u"  "_s).trimmed() + u'\n';
    }
    return text;
}

QString idOrDash(const TicketRow& row)
{
    return row.filing.reference.isEmpty() ? u"-"_s : shortIdOf(row.filing).simplified();
}

QString ticketsText(const QList<TicketRow>& rows, const QDateTime& now)
{
    QList<QStringList> lines;
    for (const TicketRow& row : rows) {
        const QString age = ageInWords(row.filing.opened, now);
        lines << QStringList{row.trackerLabel(),           idOrDash(row), labelOf(row.filing.state),
                             age.isEmpty() ? u"-"_s : age, row.findingId, row.followUp.flag};
    }
    return ticketColumns(lines);
}

QString proposalsText(const QList<StateProposal>& proposals)
{
    QList<QStringList> lines;
    for (const StateProposal& each : proposals) {
        lines << QStringList{idOrDash(each.row), each.row.findingId, each.changeInWords(), each.reason};
    }
    return ticketColumns(lines);
}

QList<StateProposal> askTrackers(const QList<TicketRow>& rows)
{
    const QList<PublicTicket> tickets = ticketsToAskFor(rows);
    trackers::StateReader reader;
    QEventLoop loop;
    QObject::connect(&reader, &trackers::StateReader::progressed, &loop, [&] {
        showPassing(u"Asked for %1 of %2"_s.arg(reader.answers().size()).arg(counted(tickets.size(), u"ticket")));
    });
    QObject::connect(&reader, &trackers::StateReader::finished, &loop, &QEventLoop::quit);
    reader.start(tickets);
    loop.exec();
    showPassing({});
    return proposalsFor(rows, reader.answers());
}

/// Returns the indexes of the proposals that it has stored.
Result<QSet<qsizetype>> storeProposals(Workspace& workspace, const QList<StateProposal>& proposals)
{
    const QStringList ids = findingsChangedBy(proposals);
    const auto skipped = std::make_shared<QList<qsizetype>>();
    if (const auto done = ids.isEmpty() ? Result<>() : workspace.edit(ids, edits::acceptProposals(proposals, skipped));
        !done) {
        return fail(done);
    }
    QSet<qsizetype> applied;
    for (const auto& [index, proposal] : std::views::enumerate(proposals)) {
        if (skipped->contains(index)) {
            warn(whySkipped(proposal));
        } else if (proposal.changesAnything()) {
            applied << index;
        }
    }
    return applied;
}

Exit updateTickets(Workspace& workspace, const QList<TicketRow>& rows, const Invocation& call)
{
    const QList<StateProposal> proposals = askTrackers(rows);
    const bool applies = call.options.isSet(u"yes"_s);
    const Result<QSet<qsizetype>> stored = applies ? storeProposals(workspace, proposals) : QSet<qsizetype>();
    const QSet<qsizetype> applied = stored.value_or(QSet<qsizetype>());
    if (call.options.isSet(u"json"_s)) {
        print(proposalsJson(proposals, applied, QDateTime::currentDateTime()));
    } else {
        print(proposalsText(proposals));
        if (!applied.isEmpty()) {
            print(u"Updated %1. “faultline undo” takes that back.\n"_s.arg(counted(applied.size(), u"ticket")));
        } else if (!applies && !findingsChangedBy(proposals).isEmpty()) {
            print(u"Nothing was changed. Add --yes to apply this.\n"_s);
        }
    }
    const QStringList failures = failuresAmong(proposals);
    for (const QString& failure : failures) {
        warn(failure);
    }
    return conclude(stored) == Exit::Done && failures.isEmpty() ? Exit::Done : Exit::Failed;
}

Exit listTickets(const Invocation& call)
{
    const bool updates = call.options.isSet(u"update"_s);
    if (call.options.isSet(u"yes"_s) && !updates) {
        return badUsage(u"--yes needs --update."_s);
    }
    Result<Workspace> workspace = Workspace::open(call.workspace, Workspace::Missing::Fail);
    const Result<QList<TicketRow>> rows = workspace.and_then(readAllTickets);
    if (!rows) {
        return conclude(rows);
    }
    if (updates) {
        return updateTickets(*workspace, *rows, call);
    }
    const QDateTime now = QDateTime::currentDateTime();
    print(call.options.isSet(u"json"_s) ? ticketsJson(*rows, now) : ticketsText(*rows, now));
    return Exit::Done;
}

} // namespace

Command trackerCommand()
{
    return {.name = u"tickets"_s,
            .synopsis = u"[--update [--yes]] [--json]"_s,
            .purpose = u"List all tickets, with those that need a follow-up first."_s,
            .options = {{u"update"_s, u"Ask GitHub and GCC Bugzilla for their states, and print what would change."_s},
                        {u"yes"_s, u"Apply those changes, as one step that can be undone."_s},
                        {u"json"_s, u"Print JSON."_s}},
            .run = listTickets};
}

} // namespace faultline::cli
