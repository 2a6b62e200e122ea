#include "models/jobs/bundleplan.h"

#include "models/domain/base/shell.h"
#include "models/formats/tarball.h"
#include "models/remote/connection/setup.h"
#include "models/remote/script/jobscript.h"
#include "models/remote/script/recipe.h"

namespace faultline {
namespace {

using tickets::TestOrder;

/// Returns the part of the recorded commands that the machines file does not vouch for. A page's commands, and those of
/// a run in someone else's workspace, can be anything.
QString commandsToBeSeen(const TestOrder::Recorded& recorded, const CellKey& cellKey, const Machine& machine)
{
    const Reproducer& program = recorded.variant.program;
    const Install* install = machine.installFor(cellKey, program);
    const bool isAsToday =
        install && Recipe{recorded.variant, machine, *install, *machine.targetNamed(cellKey.target)}.commands(
                       recorded.buildFolder) == recorded.commands;
    if (!isAsToday) {
        return recorded.steps;
    }
    return recorded.oddExports.isEmpty() ? program.commands() : recorded.oddExports + u'\n' + program.commands();
}

QStringList stepsOfTest(const TestOrder& order, const Recipe& recipe)
{
    QStringList values;
    for (const auto& [name, value] : order.variables.asKeyValueRange()) {
        values << shell::literal(name + u'=' + value);
    }
    for (const QString& name : order.otherVariables) {
        values << uR"(%1="${%1-}")"_s.arg(name);
    }
    const QString seconds = QString::number(order.seconds);
    QStringList lines{u"faultline_is_spent=1"_s, u"limit_memory %1"_s.arg(recipe.variant.check.memoryMib),
                      u"step folder 600 tar -xzof reproducer.tar.gz || return 0"_s,
                      u"as_stranger run %1 reproducer/%2 %3"_s.arg(seconds, order.scriptName, values.join(u' '))};
    if (!order.gatheringScript.isEmpty()) {
        lines << u"gather_attachments %1 %2 %3"_s.arg(seconds, QString::number(mostAttachedBytes), values.join(u' '));
    }
    return lines << u"return 0"_s;
}

} // namespace

Result<QList<Machine>> machinesForBundle(const tickets::Bundle& bundle, const QList<Machine>& machines)
{
    const TestOrder& order = bundle.order;
    if (order.recorded.isEmpty()) {
        return fail(u"No commands are recorded for the failing cell, so there is no bundle to test."_s);
    }
    QList<Machine> fitting = machines;
    fitting.removeIf([&](const Machine& machine) {
        return !machine.installFor(order.cellKey, order.recorded.first().variant.program);
    });
    if (fitting.isEmpty()) {
        return fail(u"None of your machines has %1, so the bundle cannot be tested."_s.arg(order.cellKey.label()));
    }
    std::ranges::stable_partition(fitting, [&](const Machine& machine) { return machine.name == order.machine; });
    return fitting;
}

Result<JobPlan> planBundleTest(const tickets::Bundle& bundle, const Machine& machine)
{
    const TestOrder& order = bundle.order;
    const Variant variant = order.recorded.value(0).variant;
    const Install* install = machine.installFor(order.cellKey, variant.program);
    if (!install) {
        return fail(u"%1 cannot run %2 on %3."_s.arg(machine.name, order.finding, order.cellKey.label()));
    }
    const Result<QByteArray> archive = tarball(u"reproducer"_s, bundle.files);
    if (!archive) {
        return fail(archive);
    }
    const Recipe recipe{variant, machine, *install, *machine.targetNamed(order.cellKey.target)};
    RunList::Group group{.title = order.cellKey.label(), .steps = {u"note_surroundings cpu"_s}};
    if (!order.otherVariables.isEmpty() && !recipe.setup().isEmpty()) {
        group.steps.prepend(recipe.setupStep());
    }
    const Run run{.finding = order.finding,
                  .cellKey = order.cellKey,
                  .machine = machine.name,
                  .commands = u"./"_s + order.scriptName,
                  .purpose = Purpose::BundleTest,
                  .variant = order.hash};
    const Check check{.expect = u"out:The bug does not show"_s,
                      .symptoms = {uR"(re:\ARUN_FAIL rc=1\n.*\nThe bug shows)"_s},
                      .runSeconds = order.seconds};
    Reproducer upload{.files = {SourceFile::of(u"reproducer.tar.gz"_s, *archive)}};
    if (!order.gatheringScript.isEmpty()) {
        upload.files << SourceFile{u"gather.sh"_s, order.gatheringScript};
    }
    const RunList list{.groups = {group},
                       .programs = {upload},
                       .entries = {{.planned = {run, check},
                                    .title = u"The bundle of %1 on %2"_s.arg(order.finding, order.cellKey.label()),
                                    .steps = stepsOfTest(order, recipe)}}};
    JobPlan plan = planWhole(machine, list, jobResource(u"bundletest.sh"_s) + u'\n');
    for (const TestOrder::Recorded& recorded : order.recorded) {
        if (const QString commands = commandsToBeSeen(recorded, order.cellKey, machine); !commands.isEmpty()) {
            plan.ownCommands[commands] = order.finding;
        }
    }
    return plan;
}

} // namespace faultline
