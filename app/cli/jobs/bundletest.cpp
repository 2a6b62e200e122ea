#include "app/cli/jobs/bundletest.h"

#include "app/cli/jobs/choosing.h"
#include "app/cli/jobs/following.h"
#include "models/jobs/bundleplan.h"
#include "models/workspace/machines.h"
#include "models/workspace/trustedcommands.h"

namespace faultline::cli {
namespace {

Result<Machine> machineForTest(const tickets::Bundle& bundle, const Invocation& call)
{
    const Result<QList<Machine>> fitting =
        machines::load().and_then([&](const QList<Machine>& all) { return machinesForBundle(bundle, all); });
    return fitting.and_then([&](const QList<Machine>& found) {
        return call.options.isSet(u"machine"_s) ? chosenMachine(call) : Result<Machine>(found.first());
    });
}

Result<> approveTest(const JobPlan& plan, const Machine& machine, const Invocation& call)
{
    const QString commands = plan.ownCommands.keys().join(u"\n\n"_s);
    if (call.options.isSet(u"yes"_s)) {
        return trustedcommands::check(plan).transform_error([&](const Error&) {
            return Error{u"The bundle has commands that you have not seen. Test it once without --yes.\n"_s + commands};
        });
    }
    const QString notice = u"The bundle has commands that are not from your machines file:\n%1\n\n"_s.arg(commands);
    if (!confirm((commands.isEmpty() ? QString() : notice) + u"Test the bundle on %1?"_s.arg(machine.label()))) {
        return fail(u"Nothing was run. Answer y, or pass --yes."_s);
    }
    return {};
}

} // namespace

QList<QCommandLineOption> bundleTestOptions()
{
    return {{u"test"_s, u"First run the bundle in a clean environment, and gather its attachments."_s},
            machineOption(),
            {u"yes"_s, u"Do not ask before the test."_s}};
}

Exit testBundle(const tickets::Bundle& bundle, const Invocation& call)
{
    const Result<Machine> machine = machineForTest(bundle, call);
    const Result<JobPlan> plan = machine.and_then([&](const Machine& found) { return planBundleTest(bundle, found); });
    if (const Result<> approved = plan.and_then([&](const JobPlan& made) { return approveTest(made, *machine, call); });
        !approved) {
        return conclude(approved);
    }
    return follow(call.workspace, OnInterrupt::Cancel, [&](Jobs& jobs) {
        // Standard output is for the ticket.
        QObject::disconnect(&jobs, &Jobs::runRecorded, nullptr, nullptr);
        jobs.launch(*machine, *plan, Rerun::FollowMode::Wait);
    });
}

} // namespace faultline::cli
