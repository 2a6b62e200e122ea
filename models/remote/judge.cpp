#include "models/remote/judge.h"

#include "models/domain/compileridentity.h"
#include "models/domain/excerpt.h"
#include "models/domain/signature.h"
#include "models/remote/jobscript.h"
#include "models/remote/recipe.h"

namespace faultline {
namespace {

constexpr int timeoutExit = 124;
constexpr int cannotExecuteExit = 126;
constexpr int notFoundExit = 127;
constexpr int killedExit = 137;
constexpr int terminatedExit = 143;
constexpr int cpuLimitExit = 152;
constexpr int fileLimitExit = 153;

QList<StepRecord> stepsNamed(const RunRecord& record, QStringView name)
{
    QList<StepRecord> steps = record.steps;
    steps.removeIf([&](const StepRecord& step) { return step.name != name; });
    return steps;
}

QString withOutput(const QString& cause, const StepRecord& step)
{
    const QStringList lines = nonBlankLines(QString::fromUtf8(step.output));
    // A driver's last line says only that the linker failed. The one before says why.
    static const QRegularExpression summary(u"linker command failed|ld returned \\d+ exit status"_s);
    const qsizetype telling = lines.size() - (lines.size() > 1 && lines.last().contains(summary) ? 2 : 1);
    return lines.isEmpty() ? cause : cause + u": "_s + lines[telling].simplified().left(200);
}

bool timedOut(const StepRecord& step, int seconds)
{
    return (step.exitCode == timeoutExit || step.exitCode == killedExit) && step.milliseconds >= qint64(seconds) * 1000;
}

Observation observe(const StepRecord& step, const Check& check)
{
    Observation observation{.exitCode = step.exitCode.value_or(0),
                            .output = step.name == u"surroundings" || step.name == u"gpu" ? QByteArray() : step.output};
    if (step.exitCode && step.name == u"compile") {
        observation.stage = timedOut(step, check.compileSeconds) ? Stage::CompileTimeout : Stage::CompileFail;
    } else if (step.exitCode == 0 && step.name == u"run") {
        observation.stage = Stage::RunOk;
    } else if (step.exitCode && step.name == u"run") {
        observation.stage = timedOut(step, check.runSeconds) ? Stage::RunTimeout : Stage::RunFail;
    }
    return observation;
}

QString causeInSetup(const RunRecord& record)
{
    // A failure inside `a && b` or a pipeline leaves no exit status behind, but these words.
    static const QRegularExpression complaint(
        uR"(: line \d+: \K.*: command not found|Lmod has detected the following error.*|ERROR: Unable to locate a modulefile.*)"_s);
    for (const StepRecord& setup : stepsNamed(record, u"setup")) {
        if (const QRegularExpressionMatch match = complaint.match(QString::fromUtf8(setup.output)); match.hasMatch()) {
            return u"the toolchain's set-up failed: "_s + match.captured().simplified();
        }
        if (setup.exitCode != 0) {
            return withOutput(u"the toolchain's set-up failed"_s, setup);
        }
    }
    return stepsNamed(record, u"version").isEmpty() ? u"the build folder could not be made"_s : QString();
}

QString causeInCompiler(const PlannedRun& planned, const RunRecord& record)
{
    const QString asked = planned.run.place.toolchain.release();
    for (const StepRecord& version : stepsNamed(record, u"version")) {
        const QString text = QString::fromUtf8(version.output);
        if (version.exitCode != 0) {
            return withOutput(u"the compiler could not be started"_s, version);
        }
        if (!confirmVersion(asked, text)) {
            return u"the compiler is not version %1; it says: %2"_s.arg(asked,
                                                                        nonBlankLines(text).value(0).simplified());
        }
    }
    return {};
}

QString causeInFlags(const PlannedRun& planned, const RunRecord& record, const Observation& observation)
{
    for (const StepRecord& probe : stepsNamed(record, u"probe-flags")) {
        if (probe.exitCode != 0 && probe.output.contains(directivesOff.toUtf8())) {
            return u"the toolchain's flags do not switch the program's directives on"_s;
        }
        // Such as a misspelt flag. If it is the finding's very symptom, it is a result.
        if (probe.exitCode != 0 && signatureOf({Stage::CompileFail, 1, probe.output}) == signatureOf(observation) &&
            Classifier(planned.check).classify(observation) != RunClass::Reproduces) {
            return withOutput(u"the toolchain fails in the same way on an empty program"_s, probe);
        }
    }
    for (const StepRecord& probe : stepsNamed(record, u"probe-compile")) {
        if (probe.exitCode != 0) {
            return withOutput(u"the toolchain cannot build even a minimal offload program"_s, probe);
        }
    }
    return {};
}

QString causeInOwnSteps(const RunRecord& record)
{
    for (const StepRecord& probe : stepsNamed(record, u"probe-launch")) {
        if (probe.exitCode != 0) {
            return withOutput(u"the launcher cannot start a program"_s, probe);
        }
    }
    if (record.bypassedCompiler) {
        return u"its build steps did not use the cell's compiler through $FC, $CC or $CXX"_s;
    }
    return record.steps.last().name == u"probe-program" ? u"its build steps made no program named repro"_s : QString();
}

QString causeInLimits(const RunRecord& record)
{
    for (const StepRecord& step : record.steps) {
        if (step.stoppedAtMib > 0) {
            return u"stopped at Faultline's memory limit of %1 MiB"_s.arg(step.stoppedAtMib);
        }
        if (step.output.size() >= maxStepOutput) {
            return u"stopped after %1 MiB of output"_s.arg(maxStepOutput >> 20);
        }
    }
    return {};
}

QString causeInLastStep(const StepRecord& step, const Observation& observation)
{
    static const QRegularExpression notStarted(
        uR"(^(?:timeout: |\./\S+: error while loading shared libraries|bash: line \d+: .*: (?:command not found|No such file|Permission denied)))"_s,
        QRegularExpression::MultilineOption);
    // A compiler driver outlives the pass that is killed, and reports it: GCC's words, then clang's.
    static const QRegularExpression passKilled(
        u"(?:Killed|Terminated) signal terminated program|unable to execute command: (?:Killed|Terminated)"_s);
    static const QRegularExpression siteFailed(
        uR"(No space left on device|Disk quota exceeded|(?:File size|CPU time) limit exceeded|: version `\S+' not found \(required by)"_s);
    static const QRegularExpression launcherFailed(
        uR"(^(?:srun: error: Unable to |srun: Job step aborted|slurmstepd.*(?:CANCELLED|oom.kill)|.*job\.exception.*type=(?:alloc|timeout|cancel)).*)"_s,
        QRegularExpression::MultilineOption);

    if (observation.stage == Stage::HarnessError) {
        return u"the job ended the run early"_s;
    }
    if (observation.stage != Stage::CompileFail && observation.stage != Stage::RunFail) {
        return {};
    }
    const QString body = observation.body();
    if (observation.exitCode == killedExit || observation.exitCode == terminatedExit ||
        (observation.stage == Stage::CompileFail && body.contains(passKilled))) {
        return u"killed from outside, as by a memory limit"_s;
    }
    if ((observation.exitCode == notFoundExit || observation.exitCode == cannotExecuteExit) &&
        body.contains(notStarted)) {
        return withOutput(u"the command could not be started"_s, step);
    }
    if (observation.exitCode == cpuLimitExit || observation.exitCode == fileLimitExit || body.contains(siteFailed)) {
        return withOutput(u"stopped by the machine's limits or libraries"_s, step);
    }
    const QRegularExpressionMatch refusal = launcherFailed.match(body);
    return refusal.hasMatch() ? u"the scheduler refused or ended the program: "_s + refusal.captured().left(200)
                              : QString();
}

/// nvidia-smi gives a line for each GPU. rocminfo names each agent, the CPUs too, and then gives its marketing name.
QString gpuIn(const RunRecord& record)
{
    static const QRegularExpression agent(uR"(^ +Name: +(gfx\w+) *\n.*\n +Marketing Name: *(.*))"_s,
                                          QRegularExpression::MultilineOption);
    static const QRegularExpression card(uR"(^([^,:\n]+), (\d+\.[\d.]+)$)"_s, QRegularExpression::MultilineOption);

    QStringList names;
    for (const StepRecord& step : stepsNamed(record, u"gpu")) {
        const QString text = step.exitCode == 0 ? QString::fromUtf8(step.output) : QString();
        for (const QRegularExpressionMatch& match : agent.globalMatch(text)) {
            appendOnce(names, u"%1 (%2)"_s.arg(match.captured(2).trimmed(), match.captured(1)).trimmed());
        }
        for (const QRegularExpressionMatch& match : card.globalMatch(text)) {
            appendOnce(names, u"%1 (driver %2)"_s.arg(match.captured(1), match.captured(2)));
        }
    }
    return names.join(u", "_s);
}

Surroundings surroundingsIn(const RunRecord& record)
{
    const QString text = QString::fromUtf8(stepsNamed(record, u"surroundings").value(0).output);
    return {.gpu = gpuIn(record),
            .modules = text.section(u'\n', 0, 0).split(u':', Qt::SkipEmptyParts),
            .variables = nonBlankLines(text.section(u'\n', 1))};
}

QString causeInDevice(const PlannedRun& planned, const RunRecord& record, const Observation& observation)
{
    static const QRegularExpression ranOnHost(uR"(\bran_on_host= *1\b)"_s);
    if (!planned.device || record.steps.last().name != u"run") {
        return {};
    }
    // Without a probe step there is no proof either.
    const QList<StepRecord> probes = stepsNamed(record, u"probe-run");
    for (const StepRecord& probe : probes.isEmpty() ? QList{StepRecord{.exitCode = 0}} : probes) {
        if (probe.exitCode != 0) {
            return withOutput(u"no usable device: a minimal offload program failed"_s, probe);
        }
        if (!probe.output.contains("probe: on the device")) {
            return u"no device was used: a minimal offload program fell back to the host"_s;
        }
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
    run.surroundings = surroundingsIn(record);
    for (const StepRecord& step : record.steps) {
        if (step.name == u"version" && step.exitCode == 0) {
            const QString text = QString::fromUtf8(step.output);
            run.compilerVersion = confirmVersion(run.place.toolchain.release(), text).value_or(versionIn(text));
        } else if (step.name == u"compile") {
            run.compileMs += step.milliseconds;
            run.buildLog += &step == &record.steps.last() ? QString() : QString::fromUtf8(endsOf(step.output));
        } else if (step.name == u"run") {
            run.runMs = step.milliseconds;
        }
    }
    if (!record.steps.isEmpty()) {
        run.observation = observe(record.steps.last(), planned.check);
    }

    if (!record.interruption.isEmpty()) {
        run.observation.stage = Stage::HarnessError;
    }
    run.voidCause = record.interruption.isEmpty() ? causeInSetup(record) : record.interruption;
    if (run.voidCause.isEmpty()) {
        QStringList causes{causeInLimits(record),
                           causeInCompiler(planned, record),
                           causeInOwnSteps(record),
                           causeInFlags(planned, record, run.observation),
                           causeInLastStep(record.steps.last(), run.observation),
                           causeInDevice(planned, record, run.observation)};
        causes.removeAll(QString());
        run.voidCause = causes.value(0);
    }
    cutOutput(run, planned.check);
    return run;
}

} // namespace faultline
