#include "models/domain/finding/controls.h"

namespace faultline {
namespace {

/// Returns true if the control varies the finding's own file while the case runs a rewritten program. The case's check
/// fits only the rewritten program and the case's own control.
bool belongsToOwnFileOnly(const Control& control, const ImportedFinding& imported)
{
    return imported.hasRewrittenProgram() && !control.hasRows;
}

/// Returns a runnable variant of an imported control, if it has one. A source gives a control as the text of a single
/// file.
std::optional<Variant> variantOf(const Control& control, const ImportedFinding& imported, const Check& check)
{
    if (control.text.isEmpty() || imported.files.isEmpty() || belongsToOwnFileOnly(control, imported)) {
        return std::nullopt;
    }
    Variant variant{.check = check, .flags = imported.values.flags, .extras = imported.extras()};
    if (control.hasRows) {
        variant = imported.controlSettings().value_or(variant);
    }
    variant.id = variant.what = control.what;
    variant.program = imported.program().withFiles({{imported.files.first().name, control.text}});
    return variant;
}

Matrix matrixOf(const Control& control, const DerivedFinding& finding)
{
    Check check = control.variant.value_or(Variant()).check;
    check.affected.reset();
    return buildMatrix({.check = check, .grid = finding.grid, .runs = runsOf(control, finding)});
}

QString resultOf(const Control& control, const Cell& cell)
{
    if (failsAsExpected(cell)) {
        return u"fails as expected"_s;
    }
    if (cell.state == CellState::FailsDifferently && !isExpectedToRun(control)) {
        return u"does not give the expected failure"_s;
    }
    return cell.state == CellState::Correct || isFailure(cell.state) ? labelOf(cell.state) : cell.reason;
}

QString resultsOf(const Control& control, const Matrix& matrix)
{
    QStringList results;
    for (const Cell& cell : matrix.cells) {
        if (cell.runs > 0) {
            appendOnce(results, u"%1: %2"_s.arg(cell.cellKey.toolchain.label(), resultOf(control, cell)));
        }
    }
    return results.isEmpty() ? control.results : results.join(u"; "_s);
}

} // namespace

QList<Control> controlsOf(const DerivedFinding& finding)
{
    QList<Control> controls = finding.imported.controls;
    for (Control& control : controls) {
        control.variant = variantOf(control, finding.imported, finding.values.check);
        if (belongsToOwnFileOnly(control, finding.imported)) {
            control.results = u"not run: it changes the finding's own file, which the case does not run"_s;
        }
    }
    for (const Variant& own : finding.values.controls) {
        QStringList texts;
        std::ranges::transform(own.program.files, std::back_inserter(texts), &SourceFile::text);
        controls << Control{.what = own.what, .results = u"not run yet"_s, .text = texts.join(u'\n'), .variant = own};
    }
    for (Control& control : controls) {
        const Matrix matrix = matrixOf(control, finding);
        control.metByFailing = std::ranges::any_of(matrix.cells, failsAsExpected);
        control.results = resultsOf(control, matrix);
    }
    return controls;
}

bool isExpectedToRun(const Control& control)
{
    static const QRegularExpression failure(
        uR"(^(?:compile|crash|hang|runhang)(?::|$)|^re:\^?(?:COMPILE_|RUN_FAIL|RUN_TIMEOUT))"_s);
    return !control.metByFailing && !(control.variant && control.variant->check.expect.contains(failure));
}

bool failsAsExpected(const Cell& cell)
{
    return cell.state == CellState::Correct && cell.observation && cell.observation->stage != Stage::RunOk;
}

QList<Run> runsOf(const Control& control, const DerivedFinding& finding)
{
    if (!control.variant) {
        return {};
    }
    QList<Run> runs = control.hasRows ? finding.controlRuns : QList<Run>();
    const Variant& variant = *control.variant;
    QList<Run> own = finding.sideRuns;
    own.removeIf([&](const Run& run) { return run.purpose == Purpose::Sweep || run.variant != variant.id; });
    if (!own.isEmpty()) {
        const CurrentRecipe recipe(variant, variant.program.revision(), own, finding.machines, variant.check);
        std::ranges::copy_if(own, std::back_inserter(runs), [&](const Run& run) { return recipe.admits(run); });
    }
    return runs;
}

void markFailingControls(DerivedFinding& finding)
{
    if (finding.sideRuns.isEmpty()) {
        return;
    }
    for (Control control : controlsOf(finding)) {
        control.hasRows = false;
        const Matrix matrix = matrixOf(control, finding);
        for (Cell& cell : finding.matrix.cells) {
            const Cell* other = matrix.find(cell.cellKey);
            if (other && isFailure(cell.state) &&
                ((isFailure(other->state) && isExpectedToRun(control)) || other->reproducing > 0)) {
                appendOnce(cell.cautions, Caution::ControlFails);
            }
        }
    }
}

} // namespace faultline
