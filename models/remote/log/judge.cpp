#include "models/remote/log/judge.h"

#include "models/domain/check/excerpt.h"
#include "models/domain/matrix/cell.h"
#include "models/domain/vendormessages/compileridentity.h"
#include "models/domain/vendormessages/diagnosis.h"
#include "models/domain/vendormessages/endings.h"
#include "models/remote/log/attachmentlog.h"
#include "models/remote/log/runenvironment.h"
#include "models/remote/script/jobscript.h"
#include "models/remote/script/ownsteps.h"
#include "models/remote/script/probes.h"

namespace faultline {
namespace {

constexpr int brokenPipeExit = 141;
constexpr qsizetype quotedLength = 200;

/// Returns the cause followed by a line of the step's output: a compiler's main message, or else the last line.
QString withOutput(const QString& cause, const StepRecord& step)
{
    const bool compiles = step.kind == StepKind::ProbeFlags || step.kind == StepKind::ProbeCompile;
    QString line = compiles ? diagnose({Stage::CompileFail, 1, step.output}).line : QString();
    if (const QStringList lines = nonBlankLines(QString::fromUtf8(step.output)); line.isEmpty() && !lines.isEmpty()) {
        line = lines.last();
    }
    return line.isEmpty() ? cause : cause + u": "_s + line.simplified().left(quotedLength);
}

Observation observe(const StepRecord& step, const Check& check)
{
    Observation observation{.exitCode = step.exitCode.value_or(0),
                            .output = step.kind == StepKind::Surroundings || step.kind == StepKind::Gpu ? QByteArray()
                                                                                                        : step.output};
    if (step.exitCode && step.kind == StepKind::Compile) {
        observation.stage = timedOut(*step.exitCode, step.milliseconds, check.compileSeconds) ? Stage::CompileTimeout
                                                                                              : Stage::CompileFail;
    } else if (step.exitCode == 0 && step.kind == StepKind::Run) {
        observation.stage = Stage::RunOk;
    } else if (step.exitCode && step.kind == StepKind::Run) {
        observation.stage =
            timedOut(*step.exitCode, step.milliseconds, check.runSeconds) ? Stage::RunTimeout : Stage::RunFail;
    }
    return observation;
}

Fault faultInSetup(const RunRecord& record)
{
    // A failure inside `a && b` or a pipeline leaves no exit status behind, only one of these messages.
    static const QRegularExpression complaint(
        uR"(: line \d+: \K.*: command not found|Lmod has detected the following error.*|ERROR: Unable to locate a modulefile.*)"_s);
    for (const StepRecord& setup : record.stepsOf(StepKind::SetUp)) {
        if (const QRegularExpressionMatch match = complaint.match(QString::fromUtf8(setup.output)); match.hasMatch()) {
            return {VoidCause::SetUp, u"the toolchain's set-up failed: "_s + match.captured().simplified()};
        }
        if (setup.exitCode != 0) {
            return {VoidCause::SetUp, withOutput(u"the toolchain's set-up failed"_s, setup)};
        }
    }
    for (const StepRecord& folder : record.stepsOf(StepKind::Folder)) {
        if (folder.exitCode != 0) {
            return {VoidCause::Machine, withOutput(u"the build folder that it needs could not be made"_s, folder)};
        }
    }
    if (record.stepsOf(StepKind::Version).isEmpty()) {
        return {VoidCause::Machine, u"the build folder could not be made"_s};
    }
    return {};
}

Fault faultInCompiler(const PlannedRun& planned, const RunRecord& record)
{
    const Toolchain& asked = planned.run.cellKey.toolchain;
    for (const StepRecord& version : record.stepsOf(StepKind::Version)) {
        if (version.exitCode != 0) {
            return {VoidCause::Compiler, withOutput(u"the compiler could not be started"_s, version)};
        }
        if (const Result<QString> confirmed = confirmCompiler(asked, QString::fromUtf8(version.output)); !confirmed) {
            return {VoidCause::Compiler, confirmed.error().message};
        }
    }
    for (const StepRecord& banner : record.stepsOf(StepKind::Banner)) {
        if (const QString wrong = wrongVendor(asked, QString::fromUtf8(banner.output));
            banner.exitCode == 0 && !wrong.isEmpty()) {
            return {VoidCause::Compiler, wrong};
        }
    }
    return {};
}

bool failsAlike(const Observation& left, const Observation& right)
{
    const Diagnosis one = diagnose(left);
    const Diagnosis other = diagnose(right);
    return one.kind == other.kind && one.key == other.key;
}

Fault faultInFlags(const PlannedRun& planned, const RunRecord& record, const Observation& observation)
{
    for (const StepRecord& probe : record.stepsOf(StepKind::ProbeFlags)) {
        const bool isTheBug = probe.exitCode != 0 && showsSymptom(Classifier(planned.check).classify(observation));
        if (probe.exitCode != 0 && probe.output.contains(directivesOff.toUtf8())) {
            // A compiler can crash on directives under an option that defines no macro, such as -fopenmp-simd.
            if (isTheBug && diagnose(observation).kind == FailureClass::CompilerCrash) {
                continue;
            }
            return {VoidCause::Flags, u"the toolchain's flags do not switch the program's directives on"_s};
        }
        // This catches a misspelt flag, for example. But a failure that is the finding's own symptom is a result.
        if (probe.exitCode != 0 && !isTheBug && failsAlike({Stage::CompileFail, 1, probe.output}, observation)) {
            return {VoidCause::Flags, withOutput(u"the toolchain fails in the same way on an empty program"_s, probe)};
        }
    }
    static const QRegularExpression noHeader(
        uR"('(?:omp|openacc)\.h' file not found|\b(?:omp|openacc)\.h: No such file)"_s);
    if (const QString line =
            observation.stage == Stage::CompileFail ? noHeader.match(observation.body()).captured() : QString();
        !line.isEmpty() && !planned.check.patterns().contains(QRegularExpression(uR"((?:omp|openacc)\\?\.h)"_s))) {
        return {VoidCause::Compiler, u"the toolchain is not complete: "_s + line};
    }
    for (const StepRecord& probe : record.stepsOf(StepKind::ProbeCompile)) {
        // A compiler can show its bug without the libraries that a whole offload program needs.
        const bool failsToBuild = observation.stage == Stage::CompileFail || observation.stage == Stage::CompileTimeout;
        const bool counts =
            failsToBuild && !failsAlike({Stage::CompileFail, 1, probe.output}, observation) &&
            (planned.check.symptoms.isEmpty() || showsSymptom(Classifier(planned.check).classify(observation)));
        if (probe.exitCode != 0 && !counts) {
            return {VoidCause::Device,
                    withOutput(u"the toolchain cannot build even a minimal offload program"_s, probe)};
        }
    }
    return {};
}

Fault faultInSteps(const PlannedRun& planned, const RunRecord& record)
{
    for (const StepRecord& probe : record.stepsOf(StepKind::ProbeLaunch)) {
        if (probe.exitCode != 0) {
            return {VoidCause::Launcher, withOutput(u"the launcher cannot start a program"_s, probe)};
        }
    }
    const StepKind last = record.steps.last().kind;
    QString text = record.bypassedCompiler ? bypassedCompilerText : QString();
    if (planned.ownSteps && !record.stepsOf(StepKind::Compile).isEmpty()) {
        text = faultInOwnSteps(*planned.ownSteps, record.compilerCalls, last == StepKind::Run || record.isBuilt);
    }
    if (text.isEmpty() && last == StepKind::ProbeProgram) {
        text = u"its build steps made no program named repro"_s;
    }
    return text.isEmpty() ? Fault() : Fault{VoidCause::OwnSteps, text};
}

Fault faultInDevice(const PlannedRun& planned, const RunRecord& record, const Observation& observation)
{
    if (!planned.device || record.steps.last().kind != StepKind::Run) {
        return {};
    }
    const QString fellBack = u"no device was used: a minimal offload program fell back to the host"_s;
    const QList<StepRecord> probes = record.stepsOf(StepKind::ProbeRun);
    if (probes.isEmpty()) {
        return {VoidCause::Device, fellBack}; // Without a probe step there is no proof either.
    }
    for (const StepRecord& probe : probes) {
        if (probe.exitCode != 0) {
            return {VoidCause::Device, withOutput(u"no usable device: a minimal offload program failed"_s, probe)};
        }
        if (!probe.output.contains("probe: on the device")) {
            return {VoidCause::Device, fellBack};
        }
    }
    if (isUnwantedHostFallback(observation, planned.check)) {
        return {VoidCause::Device, u"the program says that it ran on the host (ran_on_host=1)"_s};
    }
    return {};
}

Fault faultInLimits(const RunRecord& record)
{
    for (const StepRecord& step : record.steps) {
        if (step.stoppedAtMib > 0) {
            return {VoidCause::Memory, u"stopped at Faultline's memory limit of %1 MiB"_s.arg(step.stoppedAtMib)};
        }
        if (step.output.size() >= maxStepOutput) {
            return {VoidCause::Output, u"stopped after %1 MiB of output"_s.arg(maxStepOutput >> 20)};
        }
    }
    return {};
}

Fault faultInEnding(const PlannedRun& planned, const Observation& observation)
{
    if (observation.stage == Stage::HarnessError) {
        return {VoidCause::Stopped, u"the job ended the run early"_s};
    }
    if (planned.ownSteps && observation.exitCode == brokenPipeExit) {
        return {VoidCause::Output, u"a pipe in its own steps was closed before its writer had finished"_s};
    }
    const std::optional<OutsideEnding> ending = outsideEndingOf(observation);
    if (!ending) {
        return {};
    }
    const QString said = ending->line.isEmpty() ? QString() : u": "_s + ending->line.simplified().left(quotedLength);
    using enum OutsideEnding::Kind;
    switch (ending->kind) {
    case OutOfMemory: return {VoidCause::Memory, u"killed for lack of memory"_s + said};
    case Killed: return {VoidCause::Killed, u"killed from outside, as by a memory limit"_s + said};
    case ResourceLimit: return {VoidCause::Killed, u"stopped by the machine's limits"_s + said};
    case Terminated: {
        // With nothing but its exit status to go by, it may also be a program that has counted 143 errors.
        const bool mayBeTheBug = said.isEmpty() && showsSymptom(Classifier(planned.check).classify(observation));
        return {mayBeTheBug ? VoidCause::Killed : VoidCause::Stopped,
                u"killed from outside, as by the scheduler"_s + said};
    }
    case NotStarted: return {VoidCause::Machine, u"the command could not be started"_s + said};
    case LauncherRefused: return {VoidCause::Launcher, u"the scheduler refused or ended the program"_s + said};
    case MachineFault: break;
    }
    return {VoidCause::Machine, u"stopped by the machine's limits or libraries"_s + said};
}

/// The machine's faults are checked first, so that a program is never blamed for passing a limit on the wrong compiler
/// or device.
Fault faultOf(const PlannedRun& planned, const RunRecord& record, const Observation& observation)
{
    if (record.interruption) {
        return record.interruption;
    }
    if (const Fault fault = faultInSetup(record)) {
        return fault;
    }
    for (const Fault& fault :
         {faultInCompiler(planned, record), faultInSteps(planned, record), faultInFlags(planned, record, observation),
          faultInDevice(planned, record, observation), faultInLimits(record), faultInEnding(planned, observation)}) {
        if (fault) {
            return fault;
        }
    }
    return {};
}

/// A long log loses its middle, but never the line that says that a directive was ignored.
QString buildLogOf(const QByteArray& output)
{
    QString log = QString::fromUtf8(endsOf(output));
    if (output.size() <= wholeOutputBytes || !ignoredDirectiveIn(log).isEmpty()) {
        return log;
    }
    return log + u'\n' + ignoredDirectiveIn(QString::fromUtf8(output)) + u'\n';
}

/// A bundle's script judges itself, so its run is void only if the script did not get to its end.
Run withBundleTest(Run run, const Check& check, const RunRecord& record)
{
    const QList<StepRecord> scripts = record.stepsOf(StepKind::Run);
    if (!scripts.isEmpty()) {
        run.observation = observe(scripts.last(), check);
        run.observation.output = endsOf(run.observation.output);
        run.runMs = scripts.last().milliseconds;
    }
    for (const StepRecord& step : record.stepsOf(StepKind::Attachments)) {
        run.attachments = attachmentsIn(step.output);
    }
    Fault fault = record.interruption ? record.interruption : faultInLimits(record);
    if (!fault && run.observation.stage == Stage::HarnessError) {
        const QString cause = u"the bundle could not be started"_s;
        fault = {VoidCause::Machine, record.steps.isEmpty() ? cause : withOutput(cause, record.steps.last())};
    }
    run.voidCause = fault.cause;
    run.voidText = fault.text;
    return run;
}

} // namespace

StepRecord::StepRecord(QAnyStringView name, QByteArray printed, std::optional<int> exit, int duration, int memoryLimit)
    : kind(fromKey<StepKind>(name.toString()).value_or(StepKind::Unknown)),
      output(std::move(printed)),
      exitCode(exit),
      milliseconds(duration),
      stoppedAtMib(memoryLimit)
{
    if (kind == StepKind::OwnBuild) {
        kind = StepKind::Compile; // Both kinds of build are judged alike.
    }
}

QList<StepRecord> RunRecord::stepsOf(StepKind kind) const
{
    QList<StepRecord> found = steps;
    found.removeIf([&](const StepRecord& step) { return step.kind != kind; });
    return found;
}

Run judgeRun(const PlannedRun& planned, const RunRecord& record)
{
    Run run = planned.run;
    run.node = record.node;
    run.started = record.started;
    if (run.purpose == Purpose::BundleTest) {
        return withBundleTest(run, planned.check, record);
    }
    run.environment = runEnvironmentIn(record);
    if (run.purpose == Purpose::Control || run.purpose == Purpose::Sweep) {
        run.environment.compilerDetails.clear(); // It is long, and no ticket is about such a run.
    }
    QStringList banners;
    QString buildLog;
    for (const StepRecord& step : record.steps) {
        if ((step.kind == StepKind::Version || step.kind == StepKind::Banner) && step.exitCode == 0) {
            const QString text = QString::fromUtf8(endsOf(step.output));
            appendOnce(banners, text.trimmed());
            if (step.kind == StepKind::Version) {
                run.compilerVersion = confirmCompiler(run.cellKey.toolchain, text).value_or(versionIn(text));
            }
        } else if (step.kind == StepKind::Compile) {
            run.compileMs += step.milliseconds;
            buildLog += &step == &record.steps.last() && !record.isBuilt ? QString() : buildLogOf(step.output);
        } else if (step.kind == StepKind::ProbePragmas) {
            const QString ignored = ignoredDirectiveIn(QString::fromUtf8(step.output));
            if (!ignored.isEmpty() && ignoredDirectiveIn(buildLog).isEmpty()) {
                buildLog += u"Asked with -Wunknown-pragmas, the compiler says:\n%1\n"_s.arg(ignored);
            }
        } else if (step.kind == StepKind::Run) {
            run.runMs = step.milliseconds;
        }
    }
    run.compilerBanner = banners.join(u'\n');
    if (record.isBuilt) {
        run.observation = {.stage = Stage::RunOk};
        for (const StepRecord& step : record.stepsOf(StepKind::Compile)) {
            run.observation.output += step.output;
        }
    } else if (!record.steps.isEmpty()) {
        run.observation = observe(record.steps.last(), planned.check);
    }
    run.observation.buildLog = buildLog;
    run.observation.lastStep = planned.run.observation.lastStep;
    if (record.interruption) {
        run.observation.stage = Stage::HarnessError;
    }
    const Fault fault = faultOf(planned, record, run.observation);
    run.voidCause = fault.cause;
    run.voidText = fault.text;
    cutOutput(run, planned.check);
    return run;
}

} // namespace faultline
