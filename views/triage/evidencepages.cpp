#include "views/triage/evidencepages.h"

#include "models/domain/check/checkwords.h"
#include "models/domain/machine/compilerflags.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/workflow/milestones.h"
#include "models/items/displaytext.h"

#include <ranges>

namespace faultline::evidence {
namespace {

Tone toneOf(CellState state)
{
    switch (state) {
    case CellState::FailsLike:
    case CellState::FailsDifferently: return Tone::Failure;
    case CellState::Correct: return Tone::Good;
    default: return Tone::Quiet;
    }
}

/// Returns a line for each toolchain, such as "CCE 21.0.3: MI300A unified, MI300A copy".
QString cellsText(const QList<CellKey>& cellKeys)
{
    QString text;
    for (qsizetype index = 0; index < cellKeys.size(); ++index) {
        const CellKey& cellKey = cellKeys[index];
        const bool sameRow = index > 0 && cellKeys[index - 1].toolchain == cellKey.toolchain;
        text += (sameRow ? u", "_s : u"\n%1: "_s.arg(cellKey.toolchain.label())) + cellKey.target;
    }
    return text.trimmed();
}

QString expectedText(const Finding& finding)
{
    const QString& expect = finding.values.check.expect;
    if (!finding.imported.expected.isEmpty() && expect == finding.imported.values.check.expect) {
        return finding.imported.expected;
    }
    return expect.isEmpty() ? u"(not stated: no run can pass until you point at a right output)"_s
                            : expectationInWords(finding.values.check, lastStepOf(finding.variant()));
}

const Run* latestRun(const Finding& finding, const CellKey& cellKey)
{
    const auto runs = finding.runs | std::views::reverse;
    const auto found =
        std::ranges::find_if(runs, [&](const Run& run) { return run.cellKey == cellKey && finding.isCurrent(run); });
    return found == runs.end() ? nullptr : &*found;
}

QString outputOf(const Observation& observation)
{
    const QString body = observation.shownOutput();
    return body.trimmed().isEmpty() ? u"(no output; %1)"_s.arg(observation.head())
                                    : body.chopped(body.endsWith(u'\n') ? 1 : 0);
}

QString adviceFor(const Finding& finding, const Cell& cell)
{
    if (cell.reason == reasons::noResult) {
        const Run* run = latestRun(finding, cell.cellKey);
        const Voiding* voiding = run ? finding.voidingOf(*run) : nullptr;
        return run ? u"The latest run is void: %1."_s.arg(voiding ? voiding->why : run->voidText) : QString();
    }
    if (cell.hasStaleRuns) {
        const auto runs = finding.runs | std::views::reverse;
        return u"Its runs no longer decide: %1. Press Ctrl+R to run it again."_s.arg(
            finding.recipe.whyStale(*std::ranges::find(runs, cell.cellKey, &Run::cellKey)));
    }
    if (cell.reason == reasons::ignoredDirective) {
        const Run* run = latestRun(finding, cell.cellKey);
        return u"A pass proves nothing then. The compiler said: "_s +
               (run ? ignoredDirectiveIn(run->observation.buildLog) : QString());
    }
    if (cell.runs > 0 && !cell.showsBug() &&
        (cell.reason == reasons::noCheck || finding.values.check.symptoms.isEmpty())) {
        return u"Faultline does not know yet what is right and what is the bug. Press “Point at the output” to say."_s;
    }
    if (cell.mayHideBug && finding.values.check.speedLimit()) {
        return u"Speed is judged over at least five runs. Rerun the cell, or change the bound under “Pass and fail rules”."_s;
    }
    if (cell.reason == reasons::matchesBoth) {
        return u"Change the expectation or the symptom under “Pass and fail rules”, so that only one of them matches."_s;
    }
    if (cell.reason == reasons::metByFailure) {
        return u"Under “Pass and fail rules”, write outre: to expect a run that exits 0, or compile: or crash: to expect a failure."_s;
    }
    if (cell.failsAtTimes && cell.isIntermittent()) {
        return u"A release that shows the symptom in any run fails. If a run no longer holds, void it under Runs."_s;
    }
    if (cell.mayHideBug && cell.state == CellState::Unknown && cell.reason != reasons::slowPattern) {
        return u"That run may have been the bug. Raise the limit under “Pass and fail rules” and rerun, or void the run under Runs."_s;
    }
    if (cell.reason == reasons::notRun) {
        return u"Press Ctrl+R to run it."_s;
    }
    if (cell.reason == reasons::slowPattern) {
        return u"Simplify the regular expressions under “Pass and fail rules”: repeats such as .* multiply each other's work."_s;
    }
    if (cell.state == CellState::Unknown && cell.runs > 0 && cell.reason != reasons::noCheck) {
        return u"If some of the evidence no longer holds, void it under Runs."_s;
    }
    return {};
}

void addCell(TextPane::Page& page, const Finding& finding, const Cell& cell)
{
    page.heading(cell.cellKey.label(), displaytext::state(cell, finding.kind),
                 cell.showsBug() ? Tone::Failure : toneOf(cell.state));
    page.note(capitalised(displaytext::basis(cell)));
    page.text(displaytext::cautions(cell).join(u'\n'));
    page.text(adviceFor(finding, cell));
    if (cell.observation && cell.observation->speed == Speed::Fast) {
        page.text(capitalised(cell.observation->complaintLine) + u'.');
    }
    const QString observed =
        cell.observation && cell.basis != Basis::ReportedCell ? outputOf(*cell.observation) : cell.message;
    if (cell.observation && !cell.message.isEmpty() && nonBlankLines(observed).size() > 1) {
        const Diagnosis diagnosis = diagnose(*cell.observation);
        page.text(diagnosis.line.isEmpty() ? QString()
                                           : u"%1: %2"_s.arg(capitalised(labelOf(diagnosis.kind)), diagnosis.line));
    }
    if (!observed.isEmpty()) {
        page.sideBySide(u"Expected"_s, expectedText(finding), u"Observed"_s, observed);
    } else if (const Run* run = latestRun(finding, cell.cellKey);
               run && !run->isVoid() && cell.state == CellState::Unknown) {
        page.sideBySide(u"Expected"_s, expectedText(finding), u"The latest run"_s, outputOf(run->observation));
    }
    if (cell.gate == Gate::Confirmed || cell.gate == Gate::ConfirmedPartial) {
        page.note(u"The four environments are the usual one, another build folder, another node, and a repeat. "
                  "Confirm (Ctrl+G) runs a cell in all four, to rule out luck."_s);
    }
}

void addPageCommands(TextPane::Page& page, const ShownCommands& commands)
{
    page.heading(commands.cellKey.label(), commands.runsCorrectly ? u"runs correctly"_s : u"fails"_s,
                 commands.runsCorrectly ? Tone::Good : Tone::Failure);
    page.code(commands.lines.join(u'\n'));
}

/// Returns a family's status, or what is true of the family where its status alone would mislead.
QString familyText(const Finding& finding, const FamilyStatus& family)
{
    QList<Cell> cells = finding.matrix.cells;
    cells.removeIf([&](const Cell& cell) {
        return cell.cellKey.toolchain.family != family.family || cell.state == CellState::NotApplicable;
    });
    if (cells.isEmpty()) {
        return u"Does not apply to these targets"_s;
    }
    const bool isWitness =
        std::ranges::any_of(finding.matrix.cells, &Cell::showsBug) && std::ranges::any_of(cells, &Cell::isSoundPass);
    if (family.status.standing != Standing::NotReproduced || !isWitness) {
        return family.status.label();
    }
    const bool failsOtherwise = std::ranges::contains(cells, CellState::FailsDifferently, &Cell::state);
    const QString text = failsOtherwise ? u"Does not show this bug, but fails another way in places"_s
                                        : u"Correct wherever it has a result"_s;
    return family.status.note == StatusNote::None ? text : text + u", "_s + labelOf(family.status.note);
}

QString seconds(int milliseconds)
{
    return u"%1 s"_s.arg(milliseconds / 1000.0, 0, 'f', 2);
}

} // namespace

TextPane::Page messages(const Finding& finding, const Cell* cell)
{
    TextPane::Page page;
    if (cell) {
        addCell(page, finding, *cell);
    } else if (!finding.observed.isEmpty()) {
        page.sideBySide(u"Expected"_s, expectedText(finding), u"Observed where it fails"_s, finding.observed);
    } else if (finding.messages.isEmpty()) {
        page.note(finding.runs.isEmpty() ? u"Nothing has run yet. Select cells and press Ctrl+R."_s
                                         : u"Select a cell to see its output."_s);
    }
    for (qsizetype index = 0; index < finding.messages.size(); ++index) {
        const MessageGroup& group = finding.messages[index];
        const bool selected = cell && group.where.contains(cell->cellKey);
        page.heading(u"Message %1 of %2%3"_s.arg(index + 1)
                         .arg(finding.messages.size())
                         .arg(selected ? u", shown above"_s : QString()),
                     displaytext::state({.state = group.state}, finding.kind), toneOf(group.state));
        page.note(cellsText(group.where));
        if (!selected) {
            page.code(group.text);
        }
    }
    return page;
}

TextPane::Page commands(const Finding& finding, const Cell* cell)
{
    TextPane::Page page;
    const Run* run = cell ? latestRun(finding, cell->cellKey) : nullptr;
    if (run) {
        page.heading(run->cellKey.label(), u"as last run on "_s + run->machine);
        page.code(run->commands);
    }
    QList<ShownCommands> shown = finding.commands;
    shown.removeIf(
        [&](const ShownCommands& entry) { return run && run->isImported() && entry.cellKey == run->cellKey; });
    if (shown.isEmpty()) {
        page.note(run ? QString() : u"A cell's commands show here once it has run."_s);
        return page;
    }
    if (cell) {
        std::ranges::stable_sort(shown, {}, [&](const ShownCommands& entry) {
            return std::pair(entry.cellKey != cell->cellKey, entry.cellKey.toolchain != cell->cellKey.toolchain);
        });
    }
    page.note(u"From the source, to read or copy. Faultline never runs these."_s);
    if (cell && !run && shown.first().cellKey != cell->cellKey) {
        page.note(u"It gives none for %1."_s.arg(cell->cellKey.label()));
    }
    for (const ShownCommands& entry : std::as_const(shown)) {
        addPageCommands(page, entry);
    }
    return page;
}

TextPane::Page overview(const Finding& finding)
{
    const ImportedFinding& imported = finding.imported;
    TextPane::Page page;
    const auto section = [&](const QString& title, const QString& text) {
        if (!text.isEmpty()) {
            page.heading(title);
            page.text(text);
        }
    };
    section(u"Description"_s, descriptionOf(finding));
    QStringList families;
    for (const FamilyStatus& family : finding.families) {
        families << u"%1: %2"_s.arg(family.family, familyText(finding, family));
    }
    section(u"By family"_s, families.join(u'\n'));
    QStringList witnesses;
    std::ranges::transform(witnessesOf(finding.matrix), std::back_inserter(witnesses), &Toolchain::label);
    section(u"Other compilers %1 it correctly"_s.arg(lastStepOf(finding.variant()) == LastStep::Run ? u"run"_s
                                                                                                    : u"build"_s),
            witnesses.join(u", "_s));
    for (qsizetype index = 0; index < finding.controls.size(); ++index) {
        section(u"Control %1: %2"_s.arg(QString::number(index + 1), finding.controls[index].what),
                QString(finding.controls[index].results).replace(u"; "_s, u"\n"_s));
    }
    QStringList steps;
    for (const SourceFile& file : finding.program.files) {
        if (!file.flags.isEmpty()) {
            steps << file.name + u": "_s + file.flags;
        }
    }
    section(u"How it is built and run"_s, (settingsOf(finding.variant()) + steps.mid(0, 20)).join(u'\n'));
    section(u"Kind"_s, finding.kind ? labelOf(*finding.kind) : QString());
    section(u"Constructs"_s, finding.constructs.join(u", "_s));
    section(u"Tickets"_s, ticketsLine(finding.values.tickets));
    section(u"Found in"_s, imported.foundIn);
    section(u"Duplicates"_s, finding.members.join(u'\n'));
    section(u"Id"_s, imported.id);
    section(u"Source"_s, finding.origin.kind == SourceKind::Own ? u"Created in this workspace"_s : finding.origin.path);
    return page;
}

TextPane::Page run(const Finding& finding, const Run& run, const QString& outcome)
{
    TextPane::Page page;
    page.heading(capitalised(run.observation.ending()), outcome);
    QStringList details{
        run.machine,
        run.node.isEmpty() ? QString() : u"node "_s + run.node,
        run.environment.gpu,
        run.environment.queuedAs.isEmpty() ? QString() : u"job "_s + run.environment.queuedAs,
        run.isImported() ? QString()
                         : u"compiler "_s + (run.compilerVersion.isEmpty() ? u"not measured"_s : run.compilerVersion),
        u"built in "_s + seconds(run.compileMs),
        u"ran for "_s + seconds(run.runMs)};
    details.removeAll(QString());
    page.note(details.join(u" · "_s));
    if (run.isImported()) {
        page.note(u"Imported from %1:%2"_s.arg(run.file, QString::number(run.line)));
    }
    if (run.olderProgram) {
        page.text(u"Warning: it %1."_s.arg(labelOf(Caution::OlderProgram)));
    }
    if (const Voiding* voiding = finding.voidingOf(run)) {
        page.text(u"Voided, so it does not count: "_s + voiding->why);
    }
    page.code(outputOf(run.observation));
    page.note(run.cutFor.isEmpty()
                  ? QString()
                  : u"The output was long. It was matched against the pass and fail rules, and then cut."_s);
    page.heading(u"Commands"_s);
    page.code(run.commands);
    if (!run.compilerBanner.isEmpty()) {
        page.heading(u"Compiler"_s);
        page.code((run.compilerBanner + u"\n\n"_s + run.environment.compilerDetails).trimmed());
    }
    if (!run.observation.buildLog.trimmed().isEmpty()) {
        page.heading(u"Compiler output"_s);
        page.code(run.observation.buildLog);
    }
    if (!run.sourceHash.isEmpty()) {
        page.heading(u"Where it ran"_s);
        for (const auto& [label, fact] : {std::pair(u"System: "_s, run.environment.system),
                                          {u"CPU: "_s, run.environment.cpu},
                                          {u"GPU driver: "_s, run.environment.driver},
                                          {u"ROCm: "_s, run.environment.rocm}}) {
            page.note(fact.isEmpty() ? fact : label + fact);
        }
        page.note(u"Modules: "_s +
                  (run.environment.modules.isEmpty() ? u"none"_s : run.environment.modules.join(u", "_s)));
        page.note(u"SHA-256 of the source: "_s + run.sourceHash);
        page.code(run.environment.variables.join(u'\n'));
    }
    return page;
}

} // namespace faultline::evidence
