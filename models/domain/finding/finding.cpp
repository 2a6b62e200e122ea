#include "models/domain/finding/finding.h"

#include "models/domain/finding/cautions.h"
#include "models/domain/finding/controls.h"
#include "models/domain/vendormessages/diagnosis.h"

#include <array>

namespace faultline {
namespace {

std::pair<Kind, QString> failureOf(const Observation& observation)
{
    const FailureClass failure = diagnose(observation).kind;
    const bool isRefused = failure == FailureClass::Refusal || failure == FailureClass::LinkFailure;
    return {isRefused ? Kind::Unsupported : Kind::Incorrect, labelOf(failure)};
}

/// OffTarget's words for an outcome, at the stage where the failing cells show it.
QString failureOf(const QString& outcome, const Matrix& matrix)
{
    static const QRegularExpression linking(
        u"lld: error|\\bld: error|undefined (?:reference to|symbol)|nvlink|mkoffload|lto1|"
        "lto-wrapper|collect2|clang-linker-wrapper|unable to find library"_s,
        QRegularExpression::CaseInsensitiveOption);
    const auto anyFails = [&](Stage stage, const QRegularExpression* message) {
        return std::ranges::any_of(matrix.cells, [&](const Cell& cell) {
            return cell.state == CellState::FailsLike && cell.observation && cell.observation->stage == stage &&
                   (!message || cell.message.section(u"\n[...]"_s, 0, 0).contains(*message));
        });
    };
    if (outcome == u"rejected") {
        return anyFails(Stage::CompileFail, &linking) ? u"refused at link time"_s : u"refused at compile time"_s;
    }
    if (outcome == u"ice") {
        return anyFails(Stage::CompileFail, &linking) ? u"compiler crash at link time"_s : u"compiler crash"_s;
    }
    if (outcome == u"timeout") {
        return anyFails(Stage::CompileTimeout, nullptr) ? u"compiler hangs"_s : u"hangs at run time"_s;
    }
    if (outcome == u"crash") {
        return u"crashes or aborts at run time"_s;
    }
    return outcome == u"run_error" ? u"run-time error"_s : QString(outcome).replace(u'_', u' ');
}

void deriveKind(Finding& finding)
{
    const ImportedFinding& imported = finding.imported;
    finding.kind = imported.kind;
    finding.failure = imported.checkout ? failureOf(imported.checkout->outcome, finding.matrix) : imported.failure;
    for (const Cell& cell : std::as_const(finding.matrix.cells)) {
        if (finding.failure.isEmpty() && cell.showsBug() && cell.observation) {
            std::tie(finding.kind, finding.failure) = failureOf(*cell.observation);
        }
    }
}

void deriveStatus(Finding& finding)
{
    const ImportedFinding& imported = finding.imported;
    const bool measured = std::ranges::any_of(finding.matrix.cells, [](const Cell& cell) { return cell.runs > 0; });
    finding.families = familyStatuses(finding.matrix, finding.values.check);
    // Without cells, nothing says where a family failed, so no run here can take back what the source states.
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

/// As on the website: made up where the file gives none, and without one compiler's name where several families fail.
QString checkoutTitle(const Finding& finding)
{
    static const QRegularExpression driver(
        uR"(^(?:/?(?:ftn|craycc|(?:amd)?[fc]lang|nvfortran|nvc))+(?: -\S+| at HSA_XNACK=\d)*: )"_s);
    QStringList families;
    QStringList labels;
    for (const Cell& cell : finding.matrix.cells) {
        if (cell.state == CellState::FailsLike) {
            appendOnce(families, cell.cellKey.toolchain.family);
            appendOnce(labels, cell.cellKey.toolchain.label());
        }
    }
    QString title = finding.imported.values.title;
    if (!title.isEmpty()) {
        return families.size() > 1 && title.contains(driver) ? capitalised(title.remove(driver)) : title;
    }
    const QStringList listed = finding.imported.checkout.value_or(CheckoutLink()).titleConstructs;
    const QStringList named = listed.isEmpty() ? finding.constructs : listed;
    title = u"%1: %2"_s.arg(labelOf(finding.kind.value_or(Kind::Incorrect)),
                            named.isEmpty() ? u"offload"_s : named.join(u", "_s));
    return labels.isEmpty() ? title : u"%1 (%2)"_s.arg(title, labels.join(u", "_s));
}

/// Also counts the trials of the draft that became this revision.
void deriveProgram(Finding& finding)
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
    // The finding's own runs come last, since the latest of them says how a machine is set up.
    finding.recipe = CurrentRecipe(finding.variant(), finding.revision,
                                   finding.sideRuns.isEmpty() ? finding.runs : finding.sideRuns + finding.runs,
                                   finding.machines, imported.values.check);
}

/// A cell whose runs have stopped deciding keeps its place in the matrix, and says so.
void markStaleCells(Finding& finding)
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

/// The commands of imported runs: those of each failing cell, then of one cell that is correct, in another family if
/// there is one.
QList<ShownCommands> commandsOfRows(const Finding& finding)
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

} // namespace

EnumNames<EditKind> enumNames(EditKind)
{
    static constexpr auto words = std::to_array<EnumName<EditKind>>({
        {EditKind::Edit, u"edit", u"changed"},
        {EditKind::Undo, u"undo", u"undid a change to"},
        {EditKind::Redo, u"redo", u"redid a change to"},
    });
    return words;
}

bool Finding::isPublished() const
{
    return !imported.hidden && (!values.disposition || values.disposition->kind == DispositionKind::Mixed);
}

Variant Finding::variant() const
{
    return {.program = program,
            .check = values.check,
            .flags = values.flags,
            .extras = imported.checkout ? imported.checkout->extras : Extras()};
}

const Voiding* Finding::voidingOf(const Run& run) const
{
    const auto found = std::ranges::find_if(
        values.voidings, [&](const Voiding& entry) { return entry.covers(run) && entry.revision == run.revision; });
    return found == values.voidings.end() ? nullptr : &*found;
}

bool Finding::hasStaleVerdict() const
{
    if (!values.verdict || values.verdict->revision == revision) {
        return false;
    }
    // A checkout's case may run a rewriting of the finding's file. A verdict on either holds.
    return values.program || values.verdict->revision != imported.ownFiles().revision();
}

FindingFields Finding::comparedValues() const
{
    FindingFields all = values;
    all.program = values.program.value_or(Revision{.program = program});
    return all;
}

QList<Field> Finding::conflictingFields() const
{
    QList<Field> fields;
    for (const Decision& decision : decisions) {
        if (conflicts(decision, undecided)) {
            fields << decision.field;
        }
    }
    return fields;
}

void derive(Finding& finding, const QList<Citation>& borrowed)
{
    const ImportedFinding& imported = finding.imported;
    finding.undecided = imported.values;
    if (finding.undecided.citations.isEmpty()) {
        finding.undecided.citations = borrowed;
    }
    finding.values = overlay(finding.undecided, finding.decisions);

    finding.mergeConflicts.removeIf([&](const MergeConflict& mergeConflict) {
        return readsTheSame(mergeConflict.decision.field, mergeConflict.decision.value, finding.values);
    });

    deriveProgram(finding);

    Evidence evidence{.check = finding.values.check,
                      .grid = finding.grid,
                      .runs = finding.runs,
                      .voidings = finding.values.voidings,
                      .cellMoves = finding.values.cellMoves};
    const auto isOutdated = [&](const auto& entry) { return entry.revision != finding.revision; };
    evidence.voidings.removeIf(isOutdated);
    evidence.cellMoves.removeIf(isOutdated);
    evidence.runs.removeIf([&](const Run& run) { return !finding.isCurrent(run); });
    if (finding.reportsApply() && !imported.checkout) {
        evidence.grid.targets = imported.targets;
        evidence.reports = imported.reports;
    }

    finding.matrix = buildMatrix(evidence);
    markStaleCells(finding);
    markFailingControls(finding);
    addFindingCautions(finding);
    finding.constructs = imported.constructs.isEmpty() || finding.values.program
                             ? constructsOf(finding.program.files, finding.program.language)
                             : imported.constructs;
    deriveStatus(finding);
    deriveKind(finding);
    if (imported.checkout && !std::ranges::contains(finding.decisions, Field::Title, &Decision::field)) {
        finding.values.title = checkoutTitle(finding);
    }
}

void checkCitations(Finding& finding, const Library& library)
{
    finding.citationChecks.clear();
    for (const Citation& citation : std::as_const(finding.values.citations)) {
        const SpecificationPtr specification = library(citation.spec + u' ' + citation.version);
        finding.citationChecks << (specification ? CitationCheck::of(citation, *specification) : CitationCheck());
    }
}

void deriveDetail(Finding& finding, const QStringList& members)
{
    const ImportedFinding& imported = finding.imported;
    finding.messages = groupMessages(finding.matrix);
    finding.commands = imported.commands + commandsOfRows(finding);
    finding.controls = controlsOf(finding);
    const auto failing = std::ranges::find(finding.matrix.cells, CellState::FailsLike, &Cell::state);
    finding.observed =
        imported.checkout && failing != finding.matrix.cells.end() ? failing->message : imported.observed;
    finding.members = imported.members + members;
    finding.members.removeDuplicates();
}

} // namespace faultline
