// The edits of edits.h that overrule the rules: they void runs, retire reports and move cells.

#include "models/workspace/edit/edits.h"

namespace faultline::edits {
namespace {

QList<Run> voidableRunsAt(const Place& place, const Finding& finding)
{
    QList<Run> runs = finding.runs;
    runs.removeIf([&](const Run& run) { return run.place != place || !canBeVoided(run, finding); });
    return runs;
}

/// Returns the state that a page gives the cell, if it gives one.
std::optional<CellState> reportedAt(const Place& place, const Finding& finding)
{
    const Cell* cell = finding.matrix.find(place);
    return cell && cell->report && cell->report->statesResult() ? std::optional(cell->report->state) : std::nullopt;
}

QString changeOfEvidence(const Place& place, const Finding& shown, const Finding& now)
{
    if (!std::ranges::equal(voidableRunsAt(place, shown), voidableRunsAt(place, now), {}, &Run::id, &Run::id)) {
        return u"The runs of %1 have changed."_s.arg(place.label());
    }
    const std::optional<CellState> reported = reportedAt(place, now);
    return reported && reported != reportedAt(place, shown) ? u"The report of %1 has changed."_s.arg(place.label())
                                                            : QString();
}

QString changeOfFailure(const Place& place, const Finding& shown, const Finding& now)
{
    const Cell* before = shown.matrix.find(place);
    const Cell* after = now.matrix.find(place);
    if (!before || !after || before->state != after->state || before->movedWhy != after->movedWhy) {
        return u"%1 now counts as “%2”."_s.arg(place.label(), labelOf(after ? after->state : CellState::Unknown));
    }
    return failureKey(*before) == failureKey(*after) ? QString()
                                                     : u"%1 now fails with another message."_s.arg(place.label());
}

Result<> retireOlder(const Place& place, const QString& why, Editable& values, const Finding& finding)
{
    QList<Run> runs = voidableRunsAt(place, finding);
    runs.removeIf([&](const Run& run) { return finding.isRetired(run); });
    if (why.trimmed().isEmpty()) {
        return fail(u"Give a reason for retiring evidence."_s);
    }
    if (runs.isEmpty() || runs.last().isImported()) {
        return fail(u"Rerun %1 first: there is no newer evidence to keep."_s.arg(place.label()));
    }
    const QString latest = runs.last().job;
    if (std::ranges::all_of(runs, [&](const Run& run) { return run.job != latest || run.isVoid(); })) {
        return fail(u"The latest rerun of %1 gave no result. Rerun it, or void that run."_s.arg(place.label()));
    }
    const qsizetype before = values.retirements.size();
    if (const std::optional<CellState> reported = reportedAt(place, finding)) {
        values.retirements << Retirement{
            .place = place, .reported = *reported, .why = why, .revision = finding.revision};
    }
    for (const Run& run : std::as_const(runs)) {
        if (run.job != latest) {
            values.retirements << Retirement{.place = place, .run = run.id, .why = why, .revision = finding.revision};
        }
    }
    if (values.retirements.size() == before) {
        return fail(u"%1 has no evidence older than its latest rerun."_s.arg(place.label()));
    }
    return {};
}

} // namespace

bool canBeVoided(const Run& run, const Finding& finding)
{
    return finding.isCurrent(run) && (!run.isVoid() || isInconclusive(run.voidCause));
}

Edit retireOlderEvidence(const Place& place, const QString& why)
{
    Edit edit{[place, why](Editable& values, const EditContext& context) {
        return retireOlder(place, why, values, context.finding);
    }};
    edit.premises = {.program = true, .compare = std::bind_front(changeOfEvidence, place)};
    return edit;
}

Edit voidRun(const QString& runId, const QString& why)
{
    Edit edit{[runId, why](Editable& values, const EditContext& context) -> Result<> {
        const Finding& finding = context.finding;
        const auto run = std::ranges::find(finding.runs, runId, &Run::id);
        if (run == finding.runs.end() || !finding.isCurrent(*run) || finding.isRetired(*run)) {
            return fail(u"That run no longer counts."_s);
        }
        if (why.trimmed().isEmpty()) {
            return fail(u"Give a reason for voiding the run."_s);
        }
        values.retirements << Retirement{
            .place = run->place, .run = runId, .why = why.simplified(), .revision = finding.revision};
        return {};
    }};
    edit.premises.changedFields = false;
    return edit;
}

Edit restoreRun(const QString& runId)
{
    return {[runId](Editable& values, const EditContext&) -> Result<> {
        values.retirements.removeIf([&](const Retirement& retirement) { return retirement.run == runId; });
        return {};
    }};
}

Edit moveCell(const Place& place, const QString& why)
{
    Edit edit{[place, why](Editable& values, const EditContext& context) -> Result<> {
        const Cell* cell = context.finding.matrix.find(place);
        if (!cell || !isFailure(cell->state)) {
            return fail(u"%1 does not fail, so it cannot be moved."_s.arg(place.label()));
        }
        if (why.trimmed().isEmpty()) {
            return fail(u"Give a reason for moving the cell."_s);
        }
        values.overrules.removeIf([&](const Overrule& overrule) { return overrule.place == place; });
        if (cell->movedWhy.isEmpty()) {
            values.overrules << Overrule{
                place, cell->state == CellState::FailsLike ? CellState::FailsDifferently : CellState::FailsLike,
                why.simplified(), context.finding.revision, failureKey(*cell)};
        }
        return {};
    }};
    edit.premises = {.changedFields = false, .program = true, .compare = std::bind_front(changeOfFailure, place)};
    return edit;
}

Edit restoreEvidence(const Place& place)
{
    return {[place](Editable& values, const EditContext&) -> Result<> {
        values.retirements.removeIf([&](const Retirement& retirement) { return retirement.place == place; });
        values.overrules.removeIf([&](const Overrule& overrule) { return overrule.place == place; });
        return {};
    }};
}

} // namespace faultline::edits
