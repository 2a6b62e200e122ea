#include "models/domain/finding/derive.h"

#include "models/domain/check/annotation.h"
#include "models/domain/finding/cautions.h"
#include "models/domain/finding/controls.h"
#include "models/domain/vendormessages/diagnosis.h"

namespace faultline {
namespace {

std::pair<Kind, QString> failureOf(const Observation& observation)
{
    const FailureClass failure = diagnose(observation).kind;
    const bool isRefused = failure == FailureClass::Refusal || failure == FailureClass::LinkFailure;
    return {isRefused ? Kind::Unsupported : Kind::Incorrect, labelOf(failure)};
}

void deriveKind(DerivedFinding& finding)
{
    finding.kind = finding.imported.kind;
    finding.failure = finding.wording->failure(finding);
    for (const Cell& cell : std::as_const(finding.matrix.cells)) {
        if (finding.failure.isEmpty() && cell.showsBug() && cell.observation) {
            std::tie(finding.kind, finding.failure) = failureOf(*cell.observation);
        }
    }
}

void deriveStatus(DerivedFinding& finding)
{
    const ImportedFinding& imported = finding.imported;
    const bool measured = std::ranges::any_of(finding.matrix.cells, [](const Cell& cell) { return cell.runs > 0; });
    finding.families = familyStatuses(finding.matrix, finding.values.check);
    // The source has no cells to say where a family failed, so a rerun cannot contradict the status that it states.
    for (const FamilyStatus& stated : imported.statedFamilies) {
        const auto known = std::ranges::find(finding.families, stated.family, &FamilyStatus::family);
        if (known == finding.families.end()) {
            finding.families << stated;
        } else if (stated.status.standing < known->status.standing) {
            *known = stated;
        }
    }

    finding.status = imported.statedStatus && !measured ? *imported.statedStatus : overallStatus(finding.families);
    if (finding.values.disposition && finding.values.disposition->kind == DispositionKind::Mixed) {
        finding.status = {Standing::Mixed, {}};
    } else if (finding.status.standing == Standing::NotReproduced && imported.statedNotRun && !measured) {
        // A page does not list its affected compilers, so its passing cells may all belong to others.
        finding.status = {};
    }
}

/// Chooses the program. The trials of the draft that became this revision are added to its runs.
void deriveProgram(DerivedFinding& finding)
{
    const ImportedFinding& imported = finding.imported;
    const std::optional<Revision>& own = finding.values.program;
    finding.program = own ? own->program : imported.program();
    finding.revision = own ? own->program.revision() : finding.sourceRevision;

    for (const Run& run : std::as_const(finding.sideRuns)) {
        if (own && run.purpose == Purpose::Trial && run.variant == own->draft && run.revision == finding.revision &&
            !std::ranges::contains(finding.runs, run.id, &Run::id)) {
            const auto later = std::ranges::find_if(
                finding.runs, [&](const Run& other) { return !other.isImported() && other.started > run.started; });
            finding.runs.insert(later, run);
        }
    }
    const Variant ofRows = imported.rowSettings();
    // The finding's own runs come last, since the latest of them says how a machine is set up.
    finding.recipe = CurrentRecipe(finding.variant(), finding.revision,
                                   finding.sideRuns.isEmpty() ? finding.runs : finding.sideRuns + finding.runs,
                                   finding.machines, ofRows.check, ofRows.extras);
    if (imported.shared) {
        finding.recipe.withdraw(imported.shared->withdrawnRuns);
    }
    if (needsAnnotation(finding.values.check)) {
        annotateRuns(finding, finding.values.check);
    }
}

/// Keeps cells whose runs have gone stale in the matrix, and marks them as stale.
void markStaleCells(DerivedFinding& finding)
{
    QList<CellKey> cellKeys;
    for (const Run& run : std::as_const(finding.runs)) {
        if (!run.offMatrix && !finding.isCurrent(run)) {
            appendOnce(cellKeys, run.cellKey);
        }
    }
    if (cellKeys.isEmpty()) {
        return;
    }
    finding.matrix = widened(finding.matrix, cellKeys);
    for (Cell& cell : finding.matrix.cells) {
        if (cell.reason == reasons::notRun && cellKeys.contains(cell.cellKey)) {
            cell.hasStaleRuns = true;
        }
    }
}

/// If the program passes where the user saw it fail, it may lack what the bug needs. Then no pass means anything until
/// some run has shown the bug.
void doubtPassesOfUnprovenProgram(DerivedFinding& finding, const QList<ReportedFailure>& seen)
{
    const auto wasRerun = [&](const ReportedFailure& failure) {
        const Cell* cell = finding.matrix.find(failure.cellKey);
        return cell && cell->runs > 0 && cell->showsBug();
    };
    if (std::ranges::none_of(seen, wasRerun) ||
        std::ranges::any_of(std::as_const(finding.matrix.cells),
                            [](const Cell& cell) { return cell.reproducing > 0; })) {
        return;
    }
    for (Cell& cell : finding.matrix.cells) {
        if (cell.state == CellState::Correct) {
            cell.state = CellState::Unknown;
            cell.reason = u"passes, as it also does where the bug was seen"_s;
            cell.envs = 0;
            cell.cautions.clear();
        }
    }
}

/// Returns the commands of imported runs: those of each failing cell, then those of one correct cell. That cell is in
/// another family if there is one.
QList<ShownCommands> commandsOfRows(const DerivedFinding& finding)
{
    QList<ShownCommands> commands;
    const auto add = [&](const Cell& cell) {
        const auto run = std::ranges::find_if(finding.runs, [&](const Run& other) {
            return other.isImported() && other.cellKey == cell.cellKey && !other.commands.isEmpty();
        });
        if (run != finding.runs.end()) {
            commands << ShownCommands{cell.cellKey, cell.state == CellState::Correct, run->commands.split(u'\n')};
        }
        return run != finding.runs.end();
    };
    const QList<Toolchain> witnesses = witnessesOf(finding.matrix);
    for (const Cell& cell : finding.matrix.cells) {
        if (cell.state == CellState::FailsLike) {
            add(cell);
        }
    }
    for (const Cell& cell : finding.matrix.cells) {
        if (cell.state == CellState::Correct && (witnesses.isEmpty() || witnesses.contains(cell.cellKey.toolchain)) &&
            add(cell)) {
            break;
        }
    }
    return commands;
}

QList<ReportedFailure> currentReportedFailures(const DerivedFinding& finding)
{
    QList<ReportedFailure> failures = finding.values.reportedFailures;
    failures.removeIf([&](const ReportedFailure& failure) {
        return failure.revision != finding.revision || failure.flags != finding.values.flags;
    });
    return failures;
}

ReportedCell reportedCellOf(const ReportedFailure& failure, const Check& check)
{
    Observation observation = observationOfOutput(failure.output.toUtf8());
    if (check.speedLimit() && observation.stage == Stage::RunOk) {
        observation.complaint = Complaint::TooSlow;
    } else if (const Complaint complaint = Classifier(check).complaintAbout(observation).first;
               complaint != Complaint::None && observation.complaint == Complaint::None) {
        observation.complaint = complaint;
    }
    return {.cellKey = failure.cellKey,
            .state = CellState::FailsLike,
            .message = messageOf(observation),
            .observation = observation};
}

/// Returns the runs, reports and overrules that hold for the present program.
Evidence evidenceOf(const DerivedFinding& finding)
{
    Evidence evidence{.check = finding.values.check,
                      .grid = finding.grid,
                      .runs = finding.runs,
                      .voidings = finding.values.voidings,
                      .cellMoves = finding.values.cellMoves};
    const auto isOutdated = [&](const auto& entry) { return entry.revision != finding.revision; };
    evidence.voidings.removeIf(isOutdated);
    evidence.cellMoves.removeIf(isOutdated);
    evidence.runs.removeIf([&](const Run& run) { return !finding.isCurrent(run); });
    if (finding.reportsApply()) {
        evidence.grid.targets << finding.imported.targets;
        evidence.reports = finding.imported.reports;
    }
    for (const ReportedFailure& failure : currentReportedFailures(finding)) {
        evidence.reports.removeIf([&](const ReportedCell& report) { return report.cellKey == failure.cellKey; });
        evidence.reports << reportedCellOf(failure, evidence.check);
    }
    return evidence;
}

} // namespace

DerivedFinding derive(StoredFinding stored, const DeriveContext& context)
{
    DerivedFinding finding{std::move(stored), context.machines};
    const ImportedFinding& imported = finding.imported;
    finding.undecided = imported.values;
    finding.undecided.extras = imported.extras();
    if (finding.undecided.citations.isEmpty()) {
        finding.undecided.citations = context.borrowedCitations;
    }
    finding.values = overlay(finding.undecided, finding.decisions);
    finding.mergeConflicts.removeIf([&](const MergeConflict& conflict) {
        return readsTheSame(conflict.decision.field, conflict.decision.value, finding.values);
    });
    deriveProgram(finding);

    finding.matrix = buildMatrix(evidenceOf(finding));
    doubtPassesOfUnprovenProgram(finding, currentReportedFailures(finding));
    markStaleCells(finding);
    markFailingControls(finding);
    addFindingCautions(finding);
    finding.constructs = imported.constructs.isEmpty() || finding.values.program
                             ? constructsOf(finding.program.files, finding.program.language)
                             : imported.constructs;
    deriveStatus(finding);
    deriveKind(finding);
    if (!std::ranges::contains(finding.decisions, Field::Title, &Decision::field)) {
        finding.values.title = finding.wording->title(finding);
    }
    for (const Citation& citation : std::as_const(finding.values.citations)) {
        const SpecificationPtr specification = context.specification(citation.spec + u' ' + citation.version);
        finding.citationChecks << (specification ? CitationCheck::of(citation, *specification) : CitationCheck());
    }
    return finding;
}

Finding withDetails(DerivedFinding derived, const QStringList& members)
{
    Finding finding{std::move(derived)};
    finding.messages = groupMessages(finding.matrix);
    finding.commands = finding.imported.commands + commandsOfRows(finding);
    for (const ReportedFailure& failure : currentReportedFailures(finding)) {
        if (!failure.commands.isEmpty()) {
            finding.commands << ShownCommands{failure.cellKey, false, failure.commands.split(u'\n')};
        }
    }
    finding.controls = controlsOf(finding);
    finding.observed = finding.wording->observed(finding);
    finding.members = finding.imported.members + members;
    finding.members.removeDuplicates();
    return finding;
}

} // namespace faultline
