#include "models/domain/finding/controls.h"

#include "models/domain/check/annotation.h"
#include "models/domain/program/remembered.h"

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
std::optional<Variant> variantOf(const Control& control, const DerivedFinding& finding)
{
    const ImportedFinding& imported = finding.imported;
    if (control.text.isEmpty() || imported.files.isEmpty() || belongsToOwnFileOnly(control, imported)) {
        return std::nullopt;
    }
    Variant variant{.check = finding.values.check, .flags = imported.values.flags, .extras = imported.extras()};
    if (control.hasRows) {
        variant = imported.controlSettings().value_or(variant);
    }
    variant.id = variant.what = control.what;
    if (control.file.isEmpty()) {
        variant.program = imported.program().withFiles({{imported.files.first().name, control.text}});
        return variant;
    }
    // A control that replaces one file follows the finding in all else, for as long as the finding has that file.
    Reproducer program = imported.values.program ? imported.values.program->program : imported.program();
    if (std::ranges::contains(finding.program.files, control.file, &SourceFile::name)) {
        program = finding.program;
        variant.flags = finding.values.flags;
        variant.extras = finding.values.extras;
    }
    variant.program = program.withText(control.file, control.text);
    return variant;
}

Control ownControl(Variant variant, const DerivedFinding& finding)
{
    if (variant.check.expect.isEmpty()) {
        variant.check.expect = finding.values.check.expect; // The control was made before there was a check.
        variant.check.symptoms = finding.values.check.symptoms;
    }
    // Of a large project, only the files that the control changes are shown.
    const QList<SourceFile>& files = variant.program.files;
    const bool isLarge = isLargeProject(files);
    QStringList texts;
    for (qsizetype index = 0; index < files.size(); ++index) {
        if (!isLarge || files[index] != finding.program.files.value(index)) {
            texts << files[index].text;
        }
    }
    return {.what = variant.what, .results = u"not run yet"_s, .text = texts.join(u'\n'), .variant = variant};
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

/// Names the targets only for a toolchain whose results differ between them.
QString resultsOf(const Control& control, const Matrix& matrix)
{
    QStringList results;
    for (const Toolchain& toolchain : matrix.toolchains) {
        QMap<QString, QStringList> targetsByResult;
        for (const Cell& cell : matrix.cells) {
            if (cell.runs > 0 && cell.cellKey.toolchain == toolchain) {
                targetsByResult[resultOf(control, cell)] << cell.cellKey.target;
            }
        }
        for (const auto& [result, targets] : targetsByResult.asKeyValueRange()) {
            const QString where = targetsByResult.size() > 1 ? u" on "_s + targets.join(u", "_s) : QString();
            results << u"%1%2: %3"_s.arg(toolchain.label(), where, result);
        }
    }
    return results.isEmpty() ? control.results : results.join(u"; "_s);
}

} // namespace

QList<Control> controlsOf(const DerivedFinding& finding)
{
    QList<Control> controls = finding.imported.controls;
    for (Control& control : controls) {
        control.variant = variantOf(control, finding);
        if (belongsToOwnFileOnly(control, finding.imported)) {
            control.results = u"not run: it changes the finding's own file, which the case does not run"_s;
        }
    }
    for (const Variant& own : finding.values.controls) {
        controls << ownControl(own, finding);
    }
    for (Control& control : controls) {
        // The control is what a relative speed is measured against, so it cannot itself be too slow.
        if (control.variant && control.variant->check.speedLimit().value_or(SpeedLimit()).isRelative) {
            control.variant->check.symptoms.removeIf([](const QString& text) { return text.startsWith(u"slow:"); });
        }
        const Matrix matrix = matrixOf(control, finding);
        control.metByFailing = std::ranges::any_of(matrix.cells, failsAsExpected);
        control.results = resultsOf(control, matrix);
    }
    return controls;
}

bool isExpectedToRun(const Control& control)
{
    static const QRegularExpression failure(
        uR"(^(?:compile|refused|crash|hang|runhang)(?::|$)|^re:\^?(?:COMPILE_|RUN_FAIL|RUN_TIMEOUT))"_s);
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
    if (needsAnnotation(variant.check)) {
        QList<Run*> annotated;
        std::ranges::transform(runs, std::back_inserter(annotated), [](Run& run) { return &run; });
        annotateRuns(annotated, variant.check, baselineRunsOf(finding));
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

QList<const Run*> baselineRunsOf(const DerivedFinding& finding)
{
    const QString first = finding.imported.controls.isEmpty() ? finding.values.controls.value(0).id
                                                              : finding.imported.controls.first().what;
    QList<const Run*> runs;
    // A time with other arguments or another input is that of another problem.
    if (finding.imported.controls.isEmpty() &&
        finding.values.controls.value(0).program.startSettings() != finding.program.startSettings()) {
        return runs;
    }
    for (const Run& run : finding.sideRuns) {
        if (run.purpose == Purpose::Control && run.variant == first) {
            runs << &run;
        }
    }
    return runs;
}

void annotateRuns(DerivedFinding& finding, const Check& check)
{
    QList<Run*> runs;
    for (QList<Run>* list : {&finding.runs, &finding.sideRuns}) {
        for (Run& run : *list) {
            if ((list == &finding.runs || run.purpose == Purpose::Sweep) && !finding.isVoidedByTriager(run)) {
                runs << &run;
            }
        }
    }
    annotateRuns(runs, check, baselineRunsOf(finding));
}

} // namespace faultline
