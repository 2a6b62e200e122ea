#include "app/cli/commands.h"

#include "app/cli/findingtext.h"
#include "models/domain/workflow/news.h"
#include "models/domain/workflow/queues.h"
#include "models/formats/findingjson.h"
#include "models/items/displaytext.h"
#include "models/workspace/machines.h"
#include "models/workspace/workspace.h"

namespace faultline::cli {
namespace {

using Missing = Workspace::Missing;

void warnOfUnreadableMachines()
{
    if (const QString error = machines::configured().error; !error.isEmpty()) {
        warn(error + u" Until that is mended, runs under an older set-up may show as current."_s);
    }
}

Result<> printList(Workspace& workspace, const Invocation& call)
{
    const QString query = call.arguments.join(u' ');
    Result<QList<Summary>> summaries = workspace.list(query);
    if (!summaries) {
        return fail(summaries);
    }
    const bool all = call.options.isSet(u"all"_s) || Query::parse(query).includes({FacetKind::Is, u"set-aside"_s});
    summaries->removeIf([&](const Summary& summary) { return !summary.published && !all; });
    if (const QueueOrder order = orderCalledFor(Query::parse(query)); order != QueueOrder::None) {
        std::ranges::stable_sort(*summaries, {}, order == QueueOrder::Priority ? priorityKeyOf : recencyKeyOf);
    }
    QList<Matrix> matrices;
    if (call.options.isSet(u"cells"_s)) {
        for (const Summary& summary : std::as_const(*summaries)) {
            const Result<FindingPtr> finding = workspace.finding(summary.id);
            if (!finding) {
                return fail(finding);
            }
            matrices << (*finding)->matrix;
        }
    }
    print(call.options.isSet(u"json"_s) ? listJson(*summaries, matrices) : listText(*summaries, matrices));
    return {};
}

Exit list(const Invocation& call)
{
    warnOfUnreadableMachines();
    return conclude(Workspace::open(call.workspace, Missing::Fail).and_then([&](Workspace&& workspace) {
        return printList(workspace, call);
    }));
}

Exit show(const Invocation& call)
{
    warnOfUnreadableMachines();
    return conclude(Workspace::open(call.workspace, Missing::Fail)
                        .and_then([&](Workspace&& workspace) { return workspace.finding(call.arguments.first()); })
                        .transform([&](const FindingPtr& finding) {
                            print(call.options.isSet(u"json"_s) ? findingJson(*finding) : findingText(*finding));
                        }));
}

Exit changes(const Invocation& call)
{
    const QDateTime since = parseSince(call.options.value(u"since"_s));
    if (call.options.isSet(u"since"_s) && !since.isValid()) {
        return badUsage(u"--since is written like 2026-10-01, 2026-10-01T18:00, yesterday, 24h or 7d."_s);
    }
    return conclude(Workspace::open(call.workspace, Missing::Fail)
                        .and_then([&](Workspace&& workspace) { return workspace.newsSince(since); })
                        .transform([&](const QList<std::pair<QString, NewsItem>>& items) {
                            if (call.options.isSet(u"json"_s)) {
                                print(changesJson(items));
                                return;
                            }
                            for (const auto& [id, item] : items) {
                                print(u"%1  %2  %3  (%4)\n"_s.arg(displaytext::time(item.when), id, news::lineOf(item),
                                                                  news::causeOf(item)));
                            }
                        }));
}

Exit applyEdit(const Invocation& call, const Edit& edit)
{
    return conclude(Workspace::open(call.workspace, Missing::Fail).and_then([&](Workspace&& workspace) {
        return workspace.edit(call.arguments.first(), edit);
    }));
}

Exit verdict(const Invocation& call)
{
    const std::optional<Legality> value = fromKey<Legality>(call.arguments[1]);
    if (!value) {
        return badUsage(
            u"“%1” is not a verdict. Choose one of: %2."_s.arg(call.arguments[1], keysOf<Legality>().join(u", "_s)));
    }
    return applyEdit(call, edits::setVerdict(value, call.options.value(u"why"_s)));
}

Exit cite(const Invocation& call)
{
    Result<QList<Citation>> citations = parseCitations(call.arguments.mid(1).join(u' '));
    if (!citations) {
        return conclude(citations);
    }
    if (call.options.isSet(u"quote"_s)) {
        for (Citation& citation : *citations) {
            citation.quote = call.options.value(u"quote"_s).simplified();
        }
    }
    return applyEdit(call, edits::addCitations(*citations));
}

} // namespace

QList<Command> findingCommands()
{
    const QCommandLineOption json(u"json"_s, u"Print JSON."_s);
    return {
        {.name = u"list"_s,
         .synopsis = u"[QUERY]"_s,
         .purpose = u"List the published findings that match QUERY: words, and filters such as family:CCE."_s,
         .options = {json, {u"cells"_s, u"Add each matrix."_s}, {u"all"_s, u"Include findings that were set aside."_s}},
         .mostArguments = anyNumber,
         .run = list},
        {.name = u"show"_s,
         .synopsis = u"ID"_s,
         .purpose = u"Show one finding, whole."_s,
         .options = {json},
         .fewestArguments = 1,
         .mostArguments = 1,
         .run = show},
        {.name = u"changes"_s,
         .purpose = u"List what imports, refreshes, reruns and colleagues have changed, the oldest first."_s,
         .options = {json,
                     {u"since"_s, u"Start at this date or age, such as 2026-10-01, yesterday or 7d."_s, u"DATE"_s}},
         .run = changes},
        {.name = u"verdict"_s,
         .synopsis = u"ID legal|illegal|unspecified|disputed --why TEXT"_s,
         .purpose = u"Give a verdict on whether a program is legal."_s,
         .options = {{u"why"_s, u"The reason."_s, u"TEXT"_s}},
         .requiredOptions = {u"why"_s},
         .fewestArguments = 2,
         .mostArguments = 2,
         .run = verdict},
        {.name = u"cite"_s,
         .synopsis = u"ID \"OpenMP 5.2 §15.8.4 p.311 l.29-30\""_s,
         .purpose = u"Add a citation."_s,
         .options = {{u"quote"_s, u"The specification's words."_s, u"TEXT"_s}},
         .fewestArguments = 2,
         .mostArguments = anyNumber,
         .run = cite},
    };
}

} // namespace faultline::cli
