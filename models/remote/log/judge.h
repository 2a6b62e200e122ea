#pragma once

#include "models/domain/machine/job.h"

namespace faultline {

/// One step of a run, as the job's log tells it.
struct StepRecord {
    /// setup, surroundings, gpu, version, banner, probe-flags, probe-compile, probe-launch, folder, probe-run, compile,
    /// probe-program or run.
    QString name;
    QByteArray output;
    std::optional<int> exitCode; ///< Nothing if the step never ended.
    int milliseconds = 0;
    int stoppedAtMib = 0; ///< The memory limit, if the step was stopped for passing it.
};

/// Why a run is void. Its cause is `None` for a run that counts.
struct Fault {
    VoidCause cause = VoidCause::None;
    QString text;

    explicit operator bool() const { return cause != VoidCause::None; }
};

struct RunRecord {
    QString node;
    QDateTime started;
    QList<StepRecord> steps;
    QStringList compilerCalls;     ///< Those that its own steps made. See `faultInOwnSteps`.
    bool bypassedCompiler = false; ///< A job that an older release started says this in place of its calls.
    bool madeNoProgram = false;    ///< The usual build exited 0, and left nothing to run.
    Fault interruption;            ///< Why the run stopped short, if it did.

    QList<StepRecord> stepsNamed(QStringView name) const;
};

/// The run to store. It is void, with its cause, unless the record shows the right compiler on the right target.
Run judgeRun(const PlannedRun& planned, const RunRecord& record);

} // namespace faultline
