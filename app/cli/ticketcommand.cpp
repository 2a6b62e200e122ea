#include "app/cli/commands.h"
#include "models/workspace/machines.h"
#include "models/workspace/ticketing.h"

namespace faultline::cli {
namespace {

Exit printTicket(const Invocation& call)
{
    const std::optional<Tracker> vendor = fromKey<Tracker>(call.options.value(u"vendor"_s));
    if (!vendor) {
        return badUsage(u"--vendor is one of: "_s + keysOf<Tracker>().join(u", "_s));
    }
    const Result<QList<Machine>> all = machines::load();
    Result<Workspace> workspace =
        all.and_then([&](const auto&) { return Workspace::open(call.workspace, Workspace::Missing::Fail); });
    const Result<tickets::Composition> ticket = workspace.and_then([&](Workspace& opened) {
        return composeTicket(opened, call.arguments.first(), *vendor, *all, call.options.isSet(u"keep-private"_s));
    });
    if (!ticket) {
        return conclude(ticket);
    }
    print(ticket->whole().trimmed() + u'\n');
    for (const tickets::Shortfall& shortfall : ticket->shortfalls) {
        warn(shortfall.text);
    }
    if (!ticket->removed.isEmpty()) {
        warn(u"Removed: "_s + ticket->removed.join(u"; "_s));
    }
    return call.options.isSet(u"bundle"_s)
               ? conclude(saveBundle(*ticket, call.options.value(u"bundle"_s), call.workspace))
               : Exit::Done;
}

} // namespace

Command ticketCommand()
{
    return {.name = u"ticket"_s,
            .synopsis = u"ID --vendor gcc|llvm|amd|nvidia|hpe"_s,
            .purpose = u"Print a vendor's ticket. What is missing goes to standard error."_s,
            .options = {{u"vendor"_s, u"Whose tracker it is for."_s, u"NAME"_s},
                        {u"bundle"_s, u"Also write a .tar.gz with sources, controls, logs and run.sh."_s, u"FILE"_s},
                        {u"keep-private"_s, u"Leave user names, paths, hosts and header comments in."_s}},
            .requiredOptions = {u"vendor"_s},
            .fewestArguments = 1,
            .mostArguments = 1,
            .run = printTicket};
}

} // namespace faultline::cli
