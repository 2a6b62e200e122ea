#include "models/tickets/evidence/lead.h"

#include "models/domain/finding/controls.h"
#include "models/domain/finding/followup.h"

namespace faultline::tickets {
namespace {

/// Returns the commands with the program's real file name. A checkout's harness compiles a copy under another name,
/// which the vendor will not receive.
QString withProgramFileName(QString commands, const Reproducer& program)
{
    QStringList named;
    for (const QString& word : commands.simplified().split(u' ')) {
        if (compiledLanguage(word) && !word.startsWith(u'-')) {
            appendOnce(named, word);
        }
    }
    const QString own = program.files.value(0).name;
    if (program.files.size() != 1 || named.size() != 1 || own.contains(QRegularExpression(uR"([^\w.+-])"_s))) {
        return commands;
    }
    return commands.replace(QRegularExpression(uR"((?<!\S)%1(?!\S))"_s.arg(QRegularExpression::escape(named.first()))),
                            own);
}

} // namespace

Result<Lead> Lead::of(const Finding& finding, Tracker tracker)
{
    const Vendor vendor = ownerOf(tracker);
    std::optional<Lead> best;
    for (const Cell* cell : newestFailures(finding.matrix, vendor)) {
        Lead lead{tracker, cell};
        for (const ShownCommands& shown : finding.commands) {
            if (shown.cellKey == cell->cellKey && !shown.runsCorrectly) {
                lead.commands = shown.lines.join(u'\n');
            }
        }
        for (const Run& run : finding.runs) {
            if (run.cellKey == cell->cellKey && finding.counts(run) && cell->isShownBy(run) &&
                !run.commands.isEmpty()) {
                lead.run = &run;
                lead.commands = run.commands;
            }
        }
        const auto preference = [](const Lead& each) { return std::pair(!each.commands.isEmpty(), each.cell->envs); };
        if (!best || preference(lead) > preference(*best)) {
            best = lead;
        }
    }
    if (!best) {
        return fail(u"No compiler of %1 is recorded as showing %2, so there is nothing to report there."_s.arg(
            labelOf(vendor), finding.id()));
    }
    if ((!best->run || best->run->isImported()) && finding.origin.kind != SourceKind::Own) {
        best->commands = withProgramFileName(best->commands, finding.program);
    }
    return *best;
}

QList<Control> passingControls(const Finding& finding, const Lead& lead)
{
    QList<Control> controls = finding.controls;
    controls.removeIf([&](const Control& control) {
        Check check = control.variant.value_or(Variant()).check;
        check.affected.reset();
        const Matrix matrix = buildMatrix({.check = check, .grid = finding.grid, .runs = runsOf(control, finding)});
        const Cell* cell = matrix.find(lead.cell->cellKey);
        return !cell || cell->state != CellState::Correct;
    });
    return controls;
}

} // namespace faultline::tickets
