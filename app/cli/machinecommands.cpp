#include "app/cli/commands.h"
#include "app/cli/following.h"
#include "models/jobs/connectiontest.h"
#include "models/workspace/machines.h"

#include <QEventLoop>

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

Exit listMachines(const Invocation& call)
{
    const Result<QList<Machine>> all = machines::load();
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
             .purpose = u"List the machines, or test one."_s,
             .options = {{u"test"_s, u"Try its login, scheduler, compilers and devices."_s, u"NAME"_s}},
             .run = listMachines}};
}

} // namespace faultline::cli
