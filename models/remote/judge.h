#pragma once

#include "models/domain/job.h"

namespace faultline {

/// One step of a run, as the job's log tells it.
struct StepRecord {
    QString name; ///< setup, surroundings, gpu, version, probe-flags, probe-compile, probe-run, probe-launch, compile,
                  ///< probe-program or run.
    QByteArray output;
    std::optional<int> exitCode; ///< Nothing if the step never ended.
    int milliseconds = 0;
    int stoppedAtMib = 0; ///< The memory limit, if the step was stopped for passing it.
};

struct RunRecord {
    QString node;
    QDateTime started;
    QList<StepRecord> steps;
    bool bypassedCompiler = false; ///< Its own build steps never started the cell's compiler.
    QString interruption;          ///< Why the run stopped short, if it did.
};

/// The run to store. It is void, with its cause, unless the record shows the right compiler on the right target.
Run judgeRun(const PlannedRun& planned, const RunRecord& record);

} // namespace faultline
