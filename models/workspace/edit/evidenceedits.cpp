// This file implements the edits of edits.h that overrule Faultline's judgement: they void runs and reported cells, and
// move cells.

#include "models/workspace/edit/edits.h"

namespace faultline::edits {
namespace {

QList<Run> voidableRunsAt(const CellKey& cellKey, const Finding& finding)
{
    QList<Run> runs = finding.runs;
    runs.removeIf([&](const Run& run) { return run.cellKey != cellKey || !canBeVoided(run, finding); });
    return runs;
}

/// Returns the state that a page gives the cell, if it gives one.
std::optional<CellState> reportedAt(const CellKey& cellKey, const Finding& finding)
{
    const Cell* cell = finding.matrix.find(cellKey);
    return cell && cell->report && cell->report->statesResult() ? std::optional(cell->report->state) : std::nullopt;
}

QString changeOfEvidence(const CellKey& cellKey, const Finding& shown, const Finding& now)
{
    if (!std::ranges::equal(voidableRunsAt(cellKey, shown), voidableRunsAt(cellKey, now), {}, &Run::id, &Run::id)) {
        return u"The runs of %1 have changed."_s.arg(cellKey.label());
    }
    const std::optional<CellState> reported = reportedAt(cellKey, now);
    return reported && reported != reportedAt(cellKey, shown) ? u"The report of %1 has changed."_s.arg(cellKey.label())
                                                              : QString();
}

QString changeOfFailure(const CellKey& cellKey, const Finding& shown, const Finding& now)
{
    const Cell* before = shown.matrix.find(cellKey);
    const Cell* after = now.matrix.find(cellKey);
    if (!before || !after || before->state != after->state || before->movedWhy != after->movedWhy) {
        return u"%1 now counts as “%2”."_s.arg(cellKey.label(), labelOf(after ? after->state : CellState::Unknown));
    }
    return failureKey(*before) == failureKey(*after) ? QString()
                                                     : u"%1 now fails with another message."_s.arg(cellKey.label());
}

Result<> voidOlder(const CellKey& cellKey, const QString& why, FindingFields& values, const Finding& finding)
{
    QList<Run> runs = voidableRunsAt(cellKey, finding);
    runs.removeIf([&](const Run& run) { return finding.isVoidedByTriager(run); });
    if (why.trimmed().isEmpty()) {
        return fail(u"Give a reason for voiding evidence."_s);
    }
    if (runs.isEmpty() || runs.last().isImported()) {
        return fail(u"Rerun %1 first: there is no newer evidence to keep."_s.arg(cellKey.label()));
    }
    const QString latest = runs.last().job;
    if (std::ranges::all_of(runs, [&](const Run& run) { return run.job != latest || run.isVoid(); })) {
        return fail(u"The latest rerun of %1 gave no result. Rerun it, or void that run."_s.arg(cellKey.label()));
    }
    const qsizetype before = values.voidings.size();
    if (const std::optional<CellState> reported = reportedAt(cellKey, finding)) {
        values.voidings << Voiding{.cellKey = cellKey, .reported = *reported, .why = why, .revision = finding.revision};
    }
    for (const Run& run : std::as_const(runs)) {
        if (run.job != latest) {
            values.voidings << Voiding{.cellKey = cellKey, .run = run.id, .why = why, .revision = finding.revision};
        }
    }
    if (values.voidings.size() == before) {
        return fail(u"%1 has no evidence older than its latest rerun."_s.arg(cellKey.label()));
    }
    return {};
}

} // namespace

bool canBeVoided(const Run& run, const Finding& finding)
{
    return finding.isCurrent(run) && (!run.isVoid() || isInconclusive(run.voidCause));
}

Edit voidOlderEvidence(const CellKey& cellKey, const QString& why)
{
    Edit edit{[cellKey, why](FindingFields& values, const EditContext& context) {
        return voidOlder(cellKey, why, values, context.finding);
    }};
    edit.premises = {.program = true, .compare = std::bind_front(changeOfEvidence, cellKey)};
    return edit;
}

Edit voidRun(const QString& runId, const QString& why)
{
    Edit edit{[runId, why](FindingFields& values, const EditContext& context) -> Result<> {
        const Finding& finding = context.finding;
        const auto run = std::ranges::find(finding.runs, runId, &Run::id);
        if (run == finding.runs.end() || !finding.isCurrent(*run) || finding.isVoidedByTriager(*run)) {
            return fail(u"That run no longer counts."_s);
        }
        if (why.trimmed().isEmpty()) {
            return fail(u"Give a reason for voiding the run."_s);
        }
        values.voidings << Voiding{
            .cellKey = run->cellKey, .run = runId, .why = why.simplified(), .revision = finding.revision};
        return {};
    }};
    edit.premises.changedFields = false;
    return edit;
}

Edit restoreRun(const QString& runId)
{
    return {[runId](FindingFields& values, const EditContext&) -> Result<> {
        values.voidings.removeIf([&](const Voiding& voiding) { return voiding.run == runId; });
        return {};
    }};
}

Edit moveCell(const CellKey& cellKey, const QString& why)
{
    Edit edit{[cellKey, why](FindingFields& values, const EditContext& context) -> Result<> {
        const Cell* cell = context.finding.matrix.find(cellKey);
        if (!cell || !isFailure(cell->state)) {
            return fail(u"%1 does not fail, so it cannot be moved."_s.arg(cellKey.label()));
        }
        if (why.trimmed().isEmpty()) {
            return fail(u"Give a reason for moving the cell."_s);
        }
        values.cellMoves.removeIf([&](const CellMove& cellMove) { return cellMove.cellKey == cellKey; });
        if (cell->movedWhy.isEmpty()) {
            values.cellMoves << CellMove{
                cellKey, cell->state == CellState::FailsLike ? CellState::FailsDifferently : CellState::FailsLike,
                why.simplified(), context.finding.revision, failureKey(*cell)};
        }
        return {};
    }};
    edit.premises = {.changedFields = false, .program = true, .compare = std::bind_front(changeOfFailure, cellKey)};
    return edit;
}

Edit restoreEvidence(const CellKey& cellKey)
{
    return {[cellKey](FindingFields& values, const EditContext&) -> Result<> {
        values.voidings.removeIf([&](const Voiding& voiding) { return voiding.cellKey == cellKey; });
        values.cellMoves.removeIf([&](const CellMove& cellMove) { return cellMove.cellKey == cellKey; });
        return {};
    }};
}

} // namespace faultline::edits
