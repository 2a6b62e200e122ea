#include "models/remote/judge.h"

#include "models/domain/signature.h"
#include "models/remote/jobscript.h"

#include <ranges>

namespace faultline {
namespace {

constexpr int timeoutExit = 124;
constexpr int cannotExecuteExit = 126;
constexpr int notFoundExit = 127;
constexpr int killedExit = 137;
constexpr int terminatedExit = 143;

const StepRecord* lastStep(const RunRecord& record, QStringView name)
{
    const auto steps = record.steps | std::views::reverse;
    const auto found = std::ranges::find(steps, name, &StepRecord::name);
    return found == steps.end() ? nullptr : &*found;
}

QString withOutput(const QString& cause, const StepRecord& step)
{
    const QStringList lines = nonBlankLines(QString::fromUtf8(step.output));
    return lines.isEmpty() ? cause : cause + u": "_s + lines.last().simplified().left(200);
}

bool timedOut(const StepRecord& step, int seconds)
{
    return (step.exitCode == timeoutExit || step.exitCode == killedExit) && step.milliseconds >= qint64(seconds) * 1000;
}

Observation observe(const StepRecord& step, const Check& check)
{
    Observation observation{.exitCode = step.exitCode.value_or(0), .output = step.output};
    if (step.exitCode && step.name == u"compile") {
        observation.stage = timedOut(step, check.compileSeconds) ? Stage::CompileTimeout : Stage::CompileFail;
    } else if (step.exitCode == 0 && step.name == u"run") {
        observation.stage = Stage::RunOk;
    } else if (step.exitCode && step.name == u"run") {
        observation.stage = timedOut(step, check.runSeconds) ? Stage::RunTimeout : Stage::RunFail;
    }
    return observation;
}

QString causeInToolchain(const PlannedRun& planned, const RunRecord& record)
{
    if (const StepRecord* setup = lastStep(record, u"setup"); setup && setup->exitCode != 0) {
        return withOutput(u"the toolchain's set-up failed"_s, *setup);
    }
    const StepRecord* version = lastStep(record, u"version");
    if (!version) {
        return u"the build folder could not be made"_s;
    }
    if (version->exitCode != 0) {
        return withOutput(u"the compiler could not be started"_s, *version);
    }
    const QString text = QString::fromUtf8(version->output);
    const Toolchain& asked = planned.run.place.toolchain;
    if (!confirmVersion(asked.release(), text)) {
        return u"the compiler is not version %1; it says: %2"_s.arg(asked.release(),
                                                                    nonBlankLines(text).value(0).simplified());
    }
    if (const StepRecord* probe = lastStep(record, u"probe-compile"); probe && probe->exitCode != 0) {
        return withOutput(u"the toolchain cannot build even a minimal offload program"_s, *probe);
    }
    return {};
}

QString causeInLastStep(const StepRecord& step, const Observation& observation)
{
    static const QRegularExpression loaderFailed(uR"(\A\./repro: error while loading shared libraries)"_s);
    if (observation.stage == Stage::HarnessError) {
        return u"the job ended the run early"_s;
    }
    if (step.output.size() >= maxStepOutput) {
        return u"stopped after %1 MiB of output"_s.arg(maxStepOutput >> 20);
    }
    const bool failed = observation.stage == Stage::CompileFail || observation.stage == Stage::RunFail;
    // A compiler driver outlives the pass that the kernel kills, and reports it: GCC's words, then clang's.
    const bool passKilled =
        observation.stage == Stage::CompileFail && (step.output.contains("Killed signal terminated program") ||
                                                    step.output.contains("unable to execute command: Killed"));
    if (passKilled || (failed && (step.exitCode == killedExit || step.exitCode == terminatedExit))) {
        return u"killed from outside, as by a memory limit"_s;
    }
    if ((step.exitCode == notFoundExit || step.exitCode == cannotExecuteExit) &&
        (step.output.startsWith("timeout: ") || observation.body().contains(loaderFailed))) {
        return withOutput(u"the command could not be started"_s, step);
    }
    return {};
}

QString causeInDevice(const PlannedRun& planned, const RunRecord& record, const Observation& observation)
{
    static const QRegularExpression ranOnHost(uR"(\bran_on_host= *1\b)"_s);
    if (!planned.device || record.steps.last().name != u"run") {
        return {};
    }
    const StepRecord* probe = lastStep(record, u"probe-run");
    if (!probe || probe->exitCode != 0 || !probe->output.contains("probe: on the device")) {
        return probe && probe->exitCode != 0
                   ? withOutput(u"no usable device: a minimal offload program failed"_s, *probe)
                   : u"no device was used: a minimal offload program fell back to the host"_s;
    }
    const bool fallbackIsSymptom = !planned.check.symptoms.filter(u"ran_on_host"_s).isEmpty() &&
                                   Classifier(planned.check).classify(observation) == RunClass::Reproduces;
    if (observation.body().contains(ranOnHost) && !fallbackIsSymptom) {
        return u"the program says that it ran on the host (ran_on_host=1)"_s;
    }
    return {};
}

} // namespace

Run judgeRun(const PlannedRun& planned, const RunRecord& record)
{
    Run run = planned.run;
    run.node = record.node;
    run.started = record.started;
    for (const StepRecord& step : record.steps) {
        if (step.name == u"version" && step.exitCode == 0) {
            const QString text = QString::fromUtf8(step.output);
            run.compilerVersion = confirmVersion(run.place.toolchain.release(), text).value_or(versionIn(text));
        } else if (step.name == u"compile") {
            run.compileMs += step.milliseconds;
            run.buildLog += &step == &record.steps.last() ? QString() : QString::fromUtf8(step.output);
        } else if (step.name == u"run") {
            run.runMs = step.milliseconds;
        }
    }
    if (!record.steps.isEmpty()) {
        run.observation = observe(record.steps.last(), planned.check);
    }

    if (!record.interruption.isEmpty()) {
        run.observation.stage = Stage::HarnessError;
        run.voidCause = record.interruption;
    }
    if (run.voidCause.isEmpty()) {
        run.voidCause = causeInToolchain(planned, record);
    }
    if (run.voidCause.isEmpty()) {
        run.voidCause = causeInLastStep(record.steps.last(), run.observation);
    }
    if (run.voidCause.isEmpty()) {
        run.voidCause = causeInDevice(planned, record, run.observation);
    }
    return run;
}

} // namespace faultline
