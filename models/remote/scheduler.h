#pragma once

#include "models/domain/job.h"
#include "models/domain/machine.h"

#include <chrono>

namespace faultline {

/// How one kind of machine starts, watches and stops `job.sh`. Each method gives bash code to run in the job's folder.
/// The job must outlive the connection, and write all its output to the file `log`.
class Scheduler
{
public:
    virtual ~Scheduler() = default;

    virtual QString start() const = 0;
    /// Succeeds unless the job has certainly ended.
    virtual QString mayBeRunning() const = 0;
    /// Returns once the job has ended, or fails and prints why.
    virtual QString cancel() const = 0;
    virtual std::chrono::milliseconds pollInterval() const = 0;
};

/// Refuses a scheduler that is not implemented: the job would otherwise run on a login node.
Result<std::shared_ptr<const Scheduler>> schedulerFor(const Machine& machine);

/// Requests for a `Channel`.
namespace requests {

constexpr qsizetype maxLogPiece = qsizetype(1024) * 1024;

QString start(const Scheduler& scheduler, const JobPlan& plan);
/// Prints a line with `running`, `ended` or `missing`, then a piece of the log from `offset` on.
QString poll(const Scheduler& scheduler, const Job& job, qint64 offset);
QString cancel(const Scheduler& scheduler, const Job& job);
QString removeFolder(const Job& job);

} // namespace requests
} // namespace faultline
