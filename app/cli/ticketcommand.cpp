#include "app/cli/commands.h"
#include "app/cli/jobs/bundletest.h"
#include "models/workspace/machines.h"
#include "models/workspace/ticketing.h"

namespace faultline::cli {
namespace {

Exit printTicket(const Invocation& call)
{
    const std::optional<Tracker> tracker = fromKey<Tracker>(call.options.value(u"vendor"_s));
    if (!tracker) {
        return badUsage(u"--vendor is one of: "_s + keysOf<Tracker>().join(u", "_s));
    }
    const bool keepsAll = call.options.isSet(u"keep-private"_s);
    const tickets::Options options{.tracker = *tracker,
                                   .cell = {call.options.value(u"toolchain"_s), call.options.value(u"target"_s)},
                                   .keepsNames = keepsAll || call.options.isSet(u"keep-names"_s),
                                   .keepsComments = keepsAll || call.options.isSet(u"keep-comments"_s)};
    const Result<QList<Machine>> all = machines::load();
    Result<Workspace> workspace =
        all.and_then([&](const auto&) { return Workspace::open(call.workspace, Workspace::Missing::Fail); });
    const auto composeIn = [&](Workspace& opened) {
        return composeTicket(opened, call.arguments.first(), options, *all);
    };
    Result<tickets::Composition> ticket = workspace.and_then(composeIn);
    const bool tests = call.options.isSet(u"test"_s);
    if (ticket && tests) {
        if (const Exit tested = testBundle(ticket->bundle, call); tested != Exit::Done) {
            return tested;
        }
        ticket = workspace.and_then(composeIn);
    }
    if (!ticket) {
        return conclude(ticket);
    }
    print(ticket->whole().trimmed() + u'\n');
    for (const tickets::Shortfall& shortfall : ticket->shortfalls) {
        warn((shortfall.forbids ? u"Do not send it yet. "_s : QString()) + shortfall.text);
    }
    if (!ticket->removed.isEmpty()) {
        warn(u"Removed: "_s + ticket->removed.join(u"; "_s));
    }
    const Exit saved = call.options.isSet(u"bundle"_s)
                           ? conclude(saveBundle(*ticket, call.options.value(u"bundle"_s), call.workspace))
                           : Exit::Done;
    return tests && ticket->bundle.proof.state != tickets::Proof::State::ShowsBug ? Exit::Failed : saved;
}

} // namespace

Command ticketCommand()
{
    return {.name = u"ticket"_s,
            .synopsis = u"ID --vendor gcc|llvm|amd|therock|nvidia|hpe|intel"_s,
            .purpose = u"Print a vendor's ticket. What is missing goes to standard error."_s,
            .options =
                QList<QCommandLineOption>{
                    {u"vendor"_s, u"Whose tracker it is for."_s, u"NAME"_s},
                    {u"bundle"_s, u"Also write a .tar.gz with sources, controls, logs and run.sh."_s, u"FILE"_s},
                    {u"toolchain"_s, u"Write about this toolchain (\"GCC 12.2.0\") or family."_s, u"T"_s},
                    {u"target"_s, u"Write about this target."_s, u"T"_s},
                    {u"keep-names"_s, u"Leave user names, paths and hosts in."_s},
                    {u"keep-comments"_s, u"Leave the files' header comments in."_s},
                    {u"keep-private"_s, u"Do both."_s}} +
                bundleTestOptions(),
            .requiredOptions = {u"vendor"_s},
            .fewestArguments = 1,
            .mostArguments = 1,
            .run = printTicket};
}

} // namespace faultline::cli
