#include "app/cli/jobs/choosing.h"

#include "models/remote/script/runlist.h"
#include "models/workspace/machines.h"

namespace faultline::cli {

QCommandLineOption machineOption()
{
    return {u"machine"_s, u"A machine in the machines file."_s, u"NAME"_s};
}

Result<Machine> chosenMachine(const Invocation& call)
{
    return machines::load().and_then(
        [&](const QList<Machine>& all) { return machines::named(all, call.options.value(u"machine"_s)); });
}

QList<QCommandLineOption> cellOptions()
{
    return {{u"toolchain"_s, u"Only this toolchain (\"GCC 12.2.0\") or family. May be repeated."_s, u"T"_s},
            {u"target"_s, u"Only this target. May be repeated."_s, u"T"_s}};
}

Result<QList<CellKey>> chooseCells(const Machine& machine, const Finding& finding, const RunOptions& runOptions,
                                   const QCommandLineParser& options)
{
    const QList<CellKey> possible = machine.cellsFor(runOptions.programOf(finding));
    if (possible.isEmpty()) {
        return std::unexpected(cannotBuild(machine, finding));
    }
    return chooseAmong(possible, machine, finding.id(), options);
}

Result<QList<CellKey>> chooseAmong(const QList<CellKey>& possible, const Machine& machine, const QString& what,
                                   const QCommandLineParser& options)
{
    const QStringList toolchains = options.values(u"toolchain"_s);
    const QStringList targets = options.values(u"target"_s);
    QList<CellKey> chosen;
    QStringList offered;
    QStringList unused = toolchains + targets;
    for (const CellKey& cellKey : possible) {
        offered << cellKey.label();
        const QStringList names{cellKey.toolchain.label(), cellKey.toolchain.family, cellKey.target};
        if ((toolchains.isEmpty() || toolchains.contains(names[0]) || toolchains.contains(names[1])) &&
            (targets.isEmpty() || targets.contains(cellKey.target))) {
            appendOnce(chosen, cellKey);
            unused.removeIf([&](const QString& name) { return names.contains(name); });
        }
    }
    if (!unused.isEmpty()) {
        return fail(u"%1 cannot run %2 with “%3”. It offers: %4."_s.arg(machine.name, what, unused.join(u"”, “"_s),
                                                                        offered.join(u"; "_s)));
    }
    return chosen;
}

} // namespace faultline::cli
