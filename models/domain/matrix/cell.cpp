#include "models/domain/matrix/cell.h"

#include "models/domain/check/annotation.h"
#include "models/domain/matrix/messagegroups.h"

#include <QVarLengthArray>

#include <array>

namespace faultline {
namespace {

bool isCheckoutRow(const ClassedRun& run)
{
    return run.run->fromCheckout;
}

QList<ClassedRun> runsThatCount(QList<ClassedRun> runs)
{
    runs.removeIf([](const ClassedRun& run) {
        return run.runClass == RunClass::NotApplicable || run.runClass == RunClass::Harness;
    });
    const auto isCrowded = [](const ClassedRun& run) { return run.run->voidCause == VoidCause::Crowded; };
    if (std::ranges::any_of(runs, isCrowded) && std::ranges::any_of(runs, &ClassedRun::showsBug)) {
        runs.removeIf(isCrowded);
    }
    return runs;
}

/// Reclassifies the runs that meet the expectation but also match a symptom or failed, and returns the cautions that
/// this calls for. OffTarget's website lets the expectation win, and so does a cell that has only OffTarget's rows.
QList<Caution> resolveDoubtfulPasses(QList<ClassedRun>& runs, bool onlyCheckoutRows)
{
    QList<Caution> cautions;
    for (ClassedRun& run : runs) {
        if (run.runClass == RunClass::ShowsBoth || (onlyCheckoutRows && run.runClass == RunClass::Ambiguous)) {
            run.runClass = onlyCheckoutRows ? RunClass::Pass : RunClass::Reproduces;
            appendOnce(cautions, Caution::MatchesBoth);
        } else if (onlyCheckoutRows && run.runClass == RunClass::Accidental) {
            run.runClass = RunClass::Pass;
            appendOnce(cautions, Caution::MetByFailure);
        }
    }
    return cautions;
}

/// Returns why one of the runs cannot be judged, or an empty string.
QString reasonNotToJudge(const QList<ClassedRun>& runs)
{
    for (const auto& [run, runClass, wasKilled] : runs) {
        switch (runClass) {
        case RunClass::TooSlow: return reasons::slowPattern;
        case RunClass::Untimed: return reasonOf(run->observation.speed);
        case RunClass::Ambiguous: return reasons::matchesBoth;
        case RunClass::Accidental: return reasons::metByFailure;
        case RunClass::Inconclusive: return run->isVoid() ? labelOf(run->voidCause) : reasons::cutOutput;
        default: break;
        }
    }
    return {};
}

bool allAre(const QList<ClassedRun>& runs, RunClass runClass)
{
    return std::ranges::all_of(runs, [&](const ClassedRun& run) { return run.runClass == runClass; });
}

std::pair<CellState, QString> stateOfAgreeingRuns(const ClassedRun& first, const Check& check,
                                                  const QList<Signature>& references)
{
    switch (first.runClass) {
    case RunClass::Pass: return {CellState::Correct, {}};
    case RunClass::Other: return {CellState::FailsDifferently, {}};
    case RunClass::Reproduces: break;
    case RunClass::Ignored: return {CellState::Unknown, reasons::ignoredDirective};
    default: return {CellState::Unknown, reasons::noCheck};
    }
    if (check.affectsInAnyMode(first.run->cellKey)) {
        return {CellState::FailsLike, {}};
    }
    if (references.isEmpty()) {
        return {CellState::Unknown, reasons::noReference};
    }
    const bool same = references.contains(signatureOf(first.run->observation));
    return {same ? CellState::FailsLike : CellState::FailsDifferently, {}};
}

/// Returns the first run that shows this bug, or null. A run that has the symptom but the signature of another failure
/// does not count.
const Run* firstWithBug(const QList<ClassedRun>& runs, const Check& check, const QList<Signature>& references)
{
    const auto found = std::ranges::find_if(runs, [&](const ClassedRun& run) {
        return run.runClass == RunClass::Reproduces &&
               stateOfAgreeingRuns(run, check, references).first != CellState::FailsDifferently;
    });
    return found == runs.end() ? nullptr : found->run;
}

/// Returns true for a checkout's row whose output lacks its middle. OffTarget's runner keeps only the two ends of a
/// long output, so a symptom may have been cut out.
bool isCutRow(const ClassedRun& run)
{
    constexpr qsizetype keptBytes = 6000;
    const QByteArray& output = run.run->observation.output;
    return run.run->fromCheckout && output.size() >= keptBytes && output.contains("\n[...]\n");
}

QList<Caution> cautionsOf(const Cell& cell, const QList<ClassedRun>& runs, const Check& check)
{
    QList<Caution> cautions;
    if (cell.envs == 1) {
        cautions << Caution::OneEnvironment;
    }
    if (std::ranges::any_of(runs, &ClassedRun::wasKilled)) {
        cautions << Caution::Killed;
    }
    if (cell.state == CellState::Correct && std::ranges::any_of(runs, isCutRow)) {
        cautions << Caution::CutOutput;
    }
    if (std::ranges::all_of(runs, [](const ClassedRun& run) { return run.run->olderProgram; })) {
        cautions << Caution::OlderProgram;
    }
    // Only a checkout's rows need this caution. Faultline's own runs on a device are void unless a probe proves that
    // the device was used, and on a CPU target running on the host is correct.
    if (std::ranges::any_of(runs, [](const ClassedRun& run) {
            return run.run->fromCheckout && saysRanOnHost(run.run->observation.output);
        })) {
        cautions << Caution::RanOnHost;
    }
    if (cell.state == CellState::FailsLike && !check.affectsInAnyMode(cell.cellKey) &&
        signatureOf(runs.first().run->observation).text.isEmpty()) {
        cautions << Caution::EmptySignature;
    }
    return cautions;
}

/// Sets the state of a cell whose runs can all be judged.
void judgeCell(Cell& cell, const QList<ClassedRun>& runs, const Check& check, const QList<Signature>& references)
{
    const ClassedRun& first = runs.first();
    cell.gate = gateOf(runs);
    if (!allAre(runs, first.runClass)) {
        cell.reason =
            cell.gate == Gate::Nondeterministic ? reasons::variesBetweenRuns : reasons::variesBetweenEnvironments;
        return;
    }
    std::tie(cell.state, cell.reason) = stateOfAgreeingRuns(first, check, references);
    cell.observation = first.run->observation;
    if (first.runClass == RunClass::Reproduces || first.runClass == RunClass::Other) {
        cell.message = messageOf(first.run->observation);
    }
    if (cell.state != CellState::Unknown) {
        QStringList envs;
        for (const ClassedRun& run : runs) {
            appendOnce(envs, run.run->env);
        }
        cell.envs = int(envs.size());
        cell.cautions = cautionsOf(cell, runs, check);
    }
}

} // namespace

EnumNames<CellState> enumNames(CellState)
{
    static constexpr auto words = std::to_array<EnumName<CellState>>({
        {CellState::FailsLike, u"fails-like", u"this bug"},
        {CellState::FailsDifferently, u"fails-differently", u"fails another way"},
        {CellState::Correct, u"correct", u"correct"},
        {CellState::Unknown, u"unknown", u"unknown"},
        {CellState::NotApplicable, u"na", u"n/a"},
    });
    return words;
}

EnumNames<Gate> enumNames(Gate)
{
    static constexpr auto words = std::to_array<EnumName<Gate>>({
        {Gate::NotReproduced, u"not_reproduced", u"not reproduced"},
        {Gate::Nondeterministic, u"nondeterministic", u"nondeterministic"},
        {Gate::Confirmed, u"confirmed", u"confirmed in all four environments"},
        {Gate::ConfirmedPartial, u"confirmed_partial", u"reproduced, not yet in all four environments"},
        {Gate::Environment, u"environment", u"depends on the environment"},
    });
    return words;
}

EnumNames<Basis> enumNames(Basis)
{
    static constexpr auto words = std::to_array<EnumName<Basis>>({
        {Basis::Nothing, u"none", u"no evidence"},
        {Basis::ReportedCell, u"reported", u"reported by the page"},
        {Basis::Runs, u"measured", u"measured"},
        {Basis::ReportAndRuns, u"reported-and-measured", u"reported and measured"},
    });
    return words;
}

EnumNames<Caution> enumNames(Caution)
{
    static constexpr auto words = std::to_array<EnumName<Caution>>({
        {Caution::OneEnvironment, u"one-environment", u"it ran in only one environment (one build folder on one node)"},
        {Caution::OlderProgram, u"older-program",
         u"may have run another version of the program: its hash differs, as it also does after a comment is reworded"},
        {Caution::RanOnHost, u"ran-on-host", u"its output says that it ran on the host"},
        {Caution::EmptySignature, u"empty-signature", u"counts as this bug by an empty signature"},
        {Caution::ControlFails, u"control-fails", u"a control fails here too"},
        {Caution::MatchesBoth, u"matches-both", u"a run matches both the expectation and a symptom"},
        {Caution::Intermittent, u"intermittent", u"some of its rows show the symptom"},
        {Caution::Killed, u"killed", u"the kernel, the scheduler or the site ended a run"},
        {Caution::CutOutput, u"cut-output", u"the middle of its output was not kept"},
        {Caution::DirectivesOff, u"directives-off", u"the program has directives that its model leaves off"},
        {Caution::OtherGpu, u"other-gpu", u"it ran on another GPU than the column names"},
        {Caution::OtherFlags, u"other-flags", u"it ran with other flags or variables than the release that fails"},
        {Caution::FailsElsewhere, u"fails-elsewhere", u"a run under another set-up or other limits showed the symptom"},
        {Caution::MetByFailure, u"met-by-failure", u"a run that failed meets the expectation"},
        {Caution::OwnSteps, u"own-steps", u"its own steps may hide a crash, or switch off directives or the device"},
    });
    return words;
}

bool Cell::isSoundPass() const
{
    static constexpr std::array undermining{Caution::RanOnHost,      Caution::MatchesBoth,  Caution::DirectivesOff,
                                            Caution::FailsElsewhere, Caution::MetByFailure, Caution::OwnSteps};
    return state == CellState::Correct && std::ranges::find_first_of(cautions, undermining) == cautions.end();
}

bool ReportedCell::statesResult() const
{
    if (state == CellState::Unknown) {
        return reason != reasons::notRun && reason != reasons::noResult;
    }
    return state != CellState::NotApplicable;
}

std::optional<Gate> gateOf(const QList<ClassedRun>& runs)
{
    const QList<ClassedRun> counting = runsThatCount(runs);
    if (allAre(counting, RunClass::Unchecked)) {
        return std::nullopt;
    }
    if (!std::ranges::contains(counting, RunClass::Reproduces, &ClassedRun::runClass)) {
        return Gate::NotReproduced;
    }
    QVarLengthArray<ClassedRun, 4> firstRuns; // This holds the first run of each environment.
    const auto firstIn = [&](QStringView env) {
        return std::ranges::find_if(firstRuns, [&](const ClassedRun& run) { return run.run->env == env; });
    };
    const auto ranIn = [&](QChar env) { return firstIn({&env, 1}) != firstRuns.end(); };
    for (const ClassedRun& run : counting) {
        if (const auto* first = firstIn(run.run->env); first == firstRuns.end()) {
            firstRuns << run;
        } else if (first->runClass != run.runClass) {
            return Gate::Nondeterministic;
        }
    }
    if (ranIn(u'a') && ranIn(u'd') && firstIn(u"a")->runClass != firstIn(u"d")->runClass) {
        return Gate::Nondeterministic;
    }
    if (!allAre(counting, RunClass::Reproduces)) {
        return Gate::Environment;
    }
    return std::ranges::all_of(u"abcd"_s, ranIn) ? Gate::Confirmed : Gate::ConfirmedPartial;
}

Cell measureCell(const CellKey& cellKey, const QList<ClassedRun>& runs, const Check& check,
                 const QList<Signature>& references)
{
    Cell cell{.cellKey = cellKey};
    if (runs.isEmpty()) {
        return cell;
    }
    if (allAre(runs, RunClass::NotApplicable)) {
        cell.state = CellState::NotApplicable;
        cell.reason = reasons::notApplicable;
        return cell;
    }
    QList<ClassedRun> counting = runsThatCount(runs);
    if (counting.isEmpty()) {
        cell.reason = reasons::noResult;
        return cell;
    }

    cell.basis = Basis::Runs;
    cell.runs = int(counting.size());
    cell.hasReruns = !std::ranges::all_of(counting, isCheckoutRow);
    const QList<Caution> doubts = resolveDoubtfulPasses(counting, !cell.hasReruns);
    cell.reproducing = int(std::ranges::count(counting, RunClass::Reproduces, &ClassedRun::runClass));
    cell.reason = reasonNotToJudge(counting);
    cell.mayHideBug = !cell.reason.isEmpty();
    if (!cell.mayHideBug) {
        judgeCell(cell, counting, check, references);
    }
    cell.cautions << doubts;
    if (cell.reproducing == 0 || cell.state == CellState::FailsLike) {
        return cell;
    }

    // Some run shows the symptom, but the cell's state does not say so.
    if (!cell.hasReruns) {
        if (cell.isIntermittent()) {
            cell.cautions << Caution::Intermittent;
        }
    } else if (const Run* failing =
                   cell.state == CellState::Unknown ? firstWithBug(counting, check, references) : nullptr) {
        cell.failsAtTimes = true;
        cell.observation = failing->observation;
        cell.message = messageOf(failing->observation);
    } else {
        cell.mayHideBug = true;
    }
    return cell;
}

Cell withReport(Cell measured, const ReportedCell& report)
{
    Cell cell = std::move(measured);
    cell.report = report;
    const bool hasRuns = cell.basis == Basis::Runs;
    if (!report.statesResult() && (hasRuns || cell.reason == reasons::noResult)) {
        return cell;
    }
    // A run that only exited 0 neither confirms nor contradicts a reported pass.
    if (!hasRuns || (cell.reason == reasons::noCheck && report.state == CellState::Correct)) {
        cell.state = report.state;
        cell.reason = report.reason;
        cell.message = report.message;
        cell.cautions = report.cautions;
        if (report.observation) {
            cell.observation = report.observation;
        }
        cell.basis = report.statesResult() ? Basis::ReportedCell : Basis::Nothing;
        return cell;
    }

    cell.basis = Basis::ReportAndRuns;
    cell.cautions.removeAll(Caution::OneEnvironment); // The report counts as a second environment.
    if (cell.state != report.state && cell.state != CellState::Unknown) {
        cell.state = CellState::Unknown;
        cell.reason = reasons::contradictsReport;
        cell.envs = 0;
        cell.cautions.clear();
        cell.failsAtTimes = cell.reproducing > 0 && !cell.mayHideBug;
    }
    // A failure reported by the page stands until the triager voids it, however many local runs pass.
    if (cell.state == CellState::Unknown && report.state == CellState::FailsLike && !cell.failsAtTimes) {
        cell.failsAtTimes = true;
        cell.observation = report.observation;
        cell.message = report.message;
    }
    return cell;
}

} // namespace faultline
