#include "app/cli/commands.h"
#include "app/cli/jobs/following.h"
#include "models/formats/machines/machinesfile.h"
#include "models/jobs/connectiontest.h"
#include "models/jobs/discoverer.h"
#include "models/workspace/centres.h"
#include "models/workspace/machines.h"

#include <QEventLoop>

#include <list>

namespace faultline::cli {
namespace {

Exit test(const Machine& machine)
{
    Channel channel(machine, Channel::Prompts::OnTerminal);
    Queue queue(channel, machine);
    ConnectionTest test(queue);
    QEventLoop loop;
    qsizetype printed = 0;
    QObject::connect(&test, &ConnectionTest::changed, &loop, [&] {
        for (; printed < test.steps().size() && test.steps()[printed].state > ConnectionTest::Step::State::Running;
             ++printed) {
            const ConnectionTest::Step& step = test.steps()[printed];
            print(u"%1 %2  %3"_s.arg(labelOf(step.state).leftJustified(9), step.title, step.detail).trimmed() + u'\n');
        }
    });
    QObject::connect(&test, &ConnectionTest::done, &loop, &QEventLoop::quit);
    cancelOnInterrupt(&test, [&] { test.cancel(); });
    test.start();
    loop.exec();
    return conclude(test.hasPassed() ? Result<>() : fail(u"%1 did not pass every step."_s.arg(machine.label())));
}

void printDiscovery(const Discovery& found)
{
    const QueueOffer& offer = found.survey().offer;
    QStringList queues;
    std::ranges::transform(offer.queues, std::back_inserter(queues), &QueueInfo::name);
    print(u"Scheduler: %1\n"_s.arg(labelOf(offer.scheduler)));
    for (const auto& [title, names] : {std::pair(u"Queues"_s, queues), {u"Accounts"_s, offer.accounts}}) {
        print(names.isEmpty() ? QString() : u"%1: %2\n"_s.arg(title, names.join(u", "_s)));
    }
    for (const Discovery::TargetChoice& choice : found.targets()) {
        print(u"Target: %1, %2\n"_s.arg(choice.target.name, choice.origin));
    }
    for (const Candidate& candidate : found.candidates()) {
        QStringList words{candidate.toolchain.label(), candidate.origin(), candidate.note(), candidate.outcome()};
        words.removeAll(QString());
        print((QStringList{u"Compiler: "_s + words.join(u", "_s)} + candidate.failures()).join(u"\n  "_s) + u'\n');
    }
    std::ranges::for_each(found.notes(), warn);
    print(u"\nThe entry for %1:\n%2"_s.arg(machines::filePath(), machinesText({found.addedTo(found.machine())})));
}

Exit discover(const Machine& machine, const QCommandLineParser& options)
{
    Channel channel(machine, Channel::Prompts::OnTerminal);
    std::list<Queue> queues;
    Discoverer discoverer([&](const Machine& each) -> Queue& { return queues.emplace_back(channel, each); });
    QEventLoop loop;
    Result<> outcome;
    QObject::connect(&discoverer, &Discoverer::changed, &loop, [&] { showPassing(discoverer.status()); });
    QObject::connect(
        &discoverer, &Discoverer::finished, &loop,
        [&](const Result<>& result) {
            outcome = result;
            loop.quit();
        },
        Qt::QueuedConnection);
    cancelOnInterrupt(&discoverer, [&] { discoverer.cancel(); });
    std::ranges::for_each(centres::profiles().errors, warn);
    discoverer.survey(centres::startOf(machine), centres::contextOf(machine));
    loop.exec();
    Discovery* found = discoverer.discovery();
    if (!found) {
        return conclude(outcome ? fail(u"The discovery was cancelled."_s) : outcome);
    }
    centres::remember(*found);
    if (options.isSet(u"queue"_s)) {
        discoverer.chooseQueue(options.value(u"queue"_s), found->project());
    }
    if (options.isSet(u"account"_s)) {
        discoverer.chooseAccount(options.value(u"account"_s));
    }
    for (qsizetype index = 0; index < found->candidates().size(); ++index) {
        found->tickCandidate(index, true);
    }
    if (options.isSet(u"try"_s)) {
        discoverer.tryTicked();
        loop.exec();
    }
    if (options.isSet(u"json"_s)) {
        print(discoveryJson(*found));
    } else {
        printDiscovery(*found);
    }
    return conclude(outcome);
}

Exit listMachines(const Invocation& call)
{
    const Result<QList<Machine>> all = machines::load();
    if (all && call.options.isSet(u"discover"_s)) {
        const QString name = call.options.value(u"discover"_s);
        const Machine fresh = machines::entryFor(name == u"local" ? QString() : name, *all);
        return discover(machines::named(*all, name).value_or(fresh), call.options);
    }
    for (const QString& option : {u"try"_s, u"queue"_s, u"account"_s, u"json"_s}) {
        if (all && call.options.isSet(option)) {
            return badUsage(u"--%1 needs --discover."_s.arg(option));
        }
    }
    if (all && call.options.isSet(u"test"_s)) {
        const Result<Machine> machine = machines::named(*all, call.options.value(u"test"_s));
        return machine ? test(*machine) : conclude(machine);
    }
    for (const Machine& machine : all.value_or(QList<Machine>())) {
        QStringList toolchains;
        QStringList targets;
        for (const Install& install : machine.installs) {
            appendOnce(toolchains, install.toolchain.label());
        }
        std::ranges::transform(machine.targets, std::back_inserter(targets), &MachineTarget::name);
        print(u"%1, %2\n  Toolchains: %3\n  Targets: %4\n"_s.arg(machine.label(), labelOf(machine.scheduler),
                                                                 toolchains.join(u", "_s), targets.join(u", "_s)));
        std::ranges::for_each(machine.warnings, warn);
    }
    return conclude(all);
}

} // namespace

QList<Command> machineCommands()
{
    return {{.name = u"machines"_s,
             .purpose = u"List the machines, test one, or discover what one has."_s,
             .options = {{u"test"_s, u"Try its login, scheduler, compilers and devices."_s, u"NAME"_s},
                         {u"discover"_s,
                          u"List its scheduler, GPUs and compilers as an entry. NAME may also be a host."_s, u"NAME"_s},
                         {u"try"_s, u"Try each compiler that was discovered, and keep those that work."_s},
                         {u"queue"_s, u"Discover for this queue."_s, u"QUEUE"_s},
                         {u"account"_s, u"Discover for this account."_s, u"ACCOUNT"_s},
                         {u"json"_s, u"Print what was discovered as JSON."_s}},
             .run = listMachines}};
}

} // namespace faultline::cli
