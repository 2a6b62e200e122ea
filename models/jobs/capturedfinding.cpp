#include "models/jobs/capturedfinding.h"

#include "models/domain/check/excerpt.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/remote/script/jobscript.h"

namespace faultline {

namespace {

Confirmation confirmationOf(const Finding& finding, const CapturedFinding& captured)
{
    const CellKey& cellKey = captured.fit.cellKey;
    const Observation& first = captured.observation;
    if (const Cell* cell = finding.matrix.find(cellKey); cell && cell->reproducing > 0) {
        if (const std::optional<Observation>& again = cell->observation; again && again->stage != first.stage) {
            return {false, u"In a clean folder it shows the same symptom, but it %1, where yours %2."_s.arg(
                               again->ending(), first.ending())};
        }
        const bool isAnswer = first.stage == Stage::RunOk && finding.values.check.expect.isEmpty();
        return {
            true,
            u"It reproduces in a clean folder with %1.%2"_s.arg(
                cellKey.label(), isAnswer ? u" No run can pass until you say what the right answer is."_s : QString()),
            isAnswer};
    }
    const auto runs = finding.runs | std::views::reverse;
    const auto run = std::ranges::find(runs, cellKey, &Run::cellKey);
    if (run == runs.end() || run->isVoid()) {
        return {false, u"It is not known whether it reproduces, because the rerun %1."_s.arg(
                           run == runs.end() ? u"did not happen"_s : u"is void: "_s + run->voidText)};
    }
    const Observation& again = run->observation;
    if (finding.values.check.symptoms.isEmpty() && again.stage == first.stage && again.exitCode == first.exitCode) {
        return {true, u"In a clean folder it %1, as in yours. Now say what is wrong with that."_s.arg(again.ending()),
                true};
    }
    const QString line = diagnose(again).line;
    return {false, u"It does not reproduce in a clean folder with %1. There it %2%3"_s.arg(
                       cellKey.label(), again.ending(), line.isEmpty() ? u"."_s : u", and said: "_s + line.left(300))};
}

} // namespace

QStringList summaryOf(const CapturedFinding& captured)
{
    const Variant& variant = captured.variant;
    const Reproducer& program = variant.program;
    QStringList lines{u"Compiler and target: "_s + captured.fit.cellKey.label()};
    lines << u"Model: %1, whose flag is added for each compiler"_s.arg(labelOf(program.model)) << settingsOf(variant);
    const auto hasOwnFlags = [](const SourceFile& file) { return !file.flags.isEmpty(); };
    if (const qsizetype count = std::ranges::count_if(program.files, hasOwnFlags); count > 0) {
        lines << u"Files with further flags of their own: %1"_s.arg(count);
    }
    return lines;
}

NewFinding newFindingFrom(const CapturedFinding& captured)
{
    NewFinding request = NewFinding::of(captured.variant);
    request.title = captured.title;
    request.foundIn = u"“%1” on %2"_s.arg(captured.command.simplified(), captured.fit.machine.name);
    return request;
}

Result<JobPlan> storeCaptured(Workspace& workspace, const NewFinding& request, const CapturedFinding& captured)
{
    return readNewFinding(request, workspace.path())
        .and_then([&](const ImportedFinding& imported) { return workspace.create(imported); })
        .and_then([&] { return workspace.finding(request.id); })
        .and_then([&](const FindingPtr& finding) {
            return planJob(captured.fit.machine, {{finding, {captured.fit.cellKey}}});
        });
}

Result<Confirmation> confirmCaptured(Workspace& workspace, const QString& id, const CapturedFinding& captured)
{
    return workspace.finding(id).and_then([&](const FindingPtr& finding) -> Result<Confirmation> {
        Confirmation confirmation = confirmationOf(*finding, captured);
        const Observation& seen = captured.observation;
        const bool isAsCaptured =
            finding->program == captured.variant.program && finding->values.flags == captured.variant.flags;
        if (confirmation.reproduces || finding->values.check.symptoms.isEmpty() || !isAsCaptured) {
            return confirmation;
        }
        const QString output = seen.output.trimmed().isEmpty() ? seen.ending() : QString::fromUtf8(endsOf(seen.output));
        return workspace.edit(id, edits::addReportedFailure({captured.fit.cellKey, captured.command, output}))
            .transform([&] { return confirmation; });
    });
}

} // namespace faultline
