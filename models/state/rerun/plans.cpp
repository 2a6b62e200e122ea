#include "models/state/rerun/plans.h"

#include "models/remote/script/jobscript.h"

namespace faultline {
namespace {

qsizetype countAmong(const QList<CellKey>& cellKeys, const QList<CellKey>& others)
{
    return std::ranges::count_if(cellKeys, [&](const CellKey& cellKey) { return others.contains(cellKey); });
}

/// A finding's own commands are shown first, so that nobody has to find them in a long text.
QString ownCommandsOf(const QList<JobPlan>& jobs)
{
    QStringList blocks;
    for (const JobPlan& plan : jobs) {
        for (const auto& [commands, finding] : plan.ownCommands.asKeyValueRange()) {
            appendOnce(blocks, u"%1 has commands of its own.\n%2"_s.arg(finding, commands));
        }
    }
    return blocks.isEmpty() ? QString() : u"# "_s + blocks.join(u'\n').trimmed().replace(u'\n', u"\n# "_s) + u"\n\n"_s;
}

} // namespace

qsizetype LaunchPlan::runCount() const
{
    qsizetype count = 0;
    for (const JobPlan& plan : jobs) {
        count += plan.job.runs.size();
    }
    return count;
}

QString LaunchPlan::commands() const
{
    QStringList order;
    QHash<QString, QStringList> usersOf;
    for (const JobPlan& plan : jobs) {
        for (const PlannedRun& planned : plan.job.runs) {
            const Run& run = planned.run;
            if (!usersOf.contains(run.commands)) {
                order << run.commands;
            }
            usersOf[run.commands] << u"# %1 on %2"_s.arg(run.label(), run.cellKey.label()).simplified();
        }
    }
    constexpr qsizetype mostBlocks = 300;
    QStringList blocks;
    for (const QString& lines : order.mid(0, mostBlocks)) {
        usersOf[lines].removeDuplicates();
        blocks << usersOf[lines].join(u'\n') + u'\n' + lines + u'\n';
    }
    if (order.size() > mostBlocks) {
        blocks << u"# The whole script has %1 more like these.\n"_s.arg(order.size() - mostBlocks);
    }
    return ownCommandsOf(jobs) + blocks.join(u'\n');
}

QString LaunchPlan::scripts() const
{
    QStringList all;
    std::ranges::transform(jobs, std::back_inserter(all), &JobPlan::script);
    return ownCommandsOf(jobs) + all.join(u'\n');
}

QList<RunOptions::Kind> RerunChoices::kindsFor(const Finding& finding)
{
    using enum RunOptions::Kind;
    return finding.values.draft ? QList{Plain, Gate, Sweep, Trial} : QList{Plain, Gate, Sweep};
}

qsizetype RerunChoices::bestMachine(const QList<Machine>& machines) const
{
    const auto latest = std::ranges::find_last_if(finding->runs, [](const Run& run) { return !run.isImported(); });
    const QString usedLast = latest.empty() ? QString() : latest.front().machine;
    const auto fit = [&](const Machine& machine) {
        const QList<CellKey> offered = cellsOn(machine);
        return std::tuple(countAmong(selected, offered), !offered.isEmpty(), machine.name == usedLast);
    };
    return std::ranges::max_element(machines, {}, fit) - machines.begin();
}

QList<CellKey> RerunChoices::cellsOn(const Machine& machine) const
{
    return machine.cellsFor(options.programOf(*finding));
}

QList<CellKey> RerunChoices::tickedAtFirst(const QList<CellKey>& offered) const
{
    QList<CellKey> ticked = offered;
    ticked.removeIf([this](const CellKey& cellKey) { return !selected.contains(cellKey); });
    return ticked.isEmpty() ? offered : ticked;
}

QStringList RerunChoices::notesOn(const QList<CellKey>& offered) const
{
    QStringList notes;
    if (const qsizetype missing = selected.size() - countAmong(selected, offered); missing > 0) {
        notes << u"This machine cannot run %1.%2"_s.arg(
            selected.size() == 1 ? selected.first().label() : u"%1 of the selected cells"_s.arg(missing),
            missing == selected.size() && !offered.isEmpty() ? u" The cells that it can run are ticked instead."_s
                                                             : QString());
    }
    if (finding->values.check.expect.isEmpty()) {
        notes
            << u"This finding has no expectation, so no run can count as correct. Give one under “Pass and fail rules”."_s;
    }
    return notes;
}

LaunchPlan RerunChoices::plan(const Machine* machine, const QList<CellKey>& ticked) const
{
    if (!machine) {
        return {.error = u"There is no machine. Add one under Edit machines."_s};
    }
    if (cellsOn(*machine).isEmpty()) {
        return {.error = cannotBuild(*machine, *finding).message};
    }
    const Result<QList<JobPlan>> planned = planJobs(*machine, {RerunRequest{finding, ticked}}, options);
    return planned ? LaunchPlan{.jobs = *planned} : LaunchPlan{.advice = planned.error().message};
}

QString BisectionLine::label() const
{
    return u"%1, %2, on %3"_s.arg(family, target, machine.name);
}

QList<BisectionLine> bisectionLinesOf(const Finding& finding, const QList<Machine>& machines)
{
    QList<BisectionLine> lines;
    for (const Machine& machine : machines) {
        for (const CellKey& cellKey : machine.cellsFor(finding.program)) {
            const BisectionLine line{machine, cellKey.toolchain.family, cellKey.target};
            if (!std::ranges::contains(lines, line.label(), &BisectionLine::label)) {
                lines << line;
            }
        }
    }
    return lines;
}

qsizetype likeliestLine(const QList<BisectionLine>& lines, const Finding& finding, const CellKey& hint)
{
    const auto fit = [&](const BisectionLine& line) {
        const bool fails = std::ranges::any_of(finding.matrix.cells, [&](const Cell& cell) {
            return cell.showsBug() && cell.cellKey.toolchain.family == line.family &&
                   cell.cellKey.target == line.target;
        });
        return std::tuple(line.family == hint.toolchain.family, line.target == hint.target, fails);
    };
    return std::ranges::max_element(lines, {}, fit) - lines.begin();
}

LaunchPlan planBisection(const FindingPtr& finding, const BisectionLine& line, const Bisection& bisection)
{
    if (line.family.isEmpty()) {
        return {.error = u"No machine can build this finding. Add its releases on the Machines page."_s};
    }
    if (!bisection.next()) {
        return {.advice = bisection.conclusions().join(u' ')};
    }
    RerunRequest request{finding};
    for (const Bisection::Release& release : bisection.releases) {
        if (release.state == Bisection::Release::State::Untried) {
            request.cellKeys << CellKey{release.toolchain, line.target};
        }
    }
    const Result<JobPlan> planned = planJob(line.machine, {request});
    return planned ? LaunchPlan{.jobs = {*planned}} : LaunchPlan{.error = planned.error().message};
}

} // namespace faultline
