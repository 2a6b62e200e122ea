#pragma once

#include "models/domain/machine/machine.h"

#include <chrono>

namespace faultline {

/// What a scheduler says of a job. Only the job's own log says what it has done.
struct QueueState {
    enum class Kind {
        Unknown, ///< The scheduler gave no answer. The job may well be running.
        Waiting,
        Running,
        Ended,
    };

    Kind kind = Kind::Unknown;
    QString why;             ///< It waits, has ended, or is unknown. May be empty.
    bool lacksNodes = false; ///< It waits for nodes that are down or do not exist.

    bool operator==(const QueueState&) const = default;
};

/// How one kind of machine starts, watches and stops a job, as bash code and readers of its output.
class Scheduler
{
public:
    virtual ~Scheduler() = default;

    /// Starts `start.sh` of the working folder, so that it outlives the connection. With `avoidedNode`, a bash word,
    /// it runs on any other node and gets the argument `other-node`.
    virtual QString submit(const QString& avoidedNode) const = 0;
    /// The job's id in what `submit` printed, or nothing.
    virtual QString idIn(const QString& output) const = 0;

    /// One request for any number of jobs.
    virtual QString query(const QStringList& ids) const = 0;
    /// One for each id.
    virtual QList<QueueState> statesIn(const QString& output, const QStringList& ids) const = 0;

    virtual QString cancel(const QString& id) const = 0;
    /// Fails, and says why, if a job would be refused. It starts none.
    virtual QString dryRun() const = 0;

    /// A bash word for the node's name, inside a job.
    virtual QString nodeName() const { return uR"sh("$(uname -n)")sh"_s; }
    /// Whether jobs run on other nodes than the shell's.
    virtual bool isBatch() const { return true; }
};

std::shared_ptr<const Scheduler> schedulerFor(const Machine& machine);

/// The shortest time between two questions to the machine's scheduler.
std::chrono::milliseconds pollInterval(const Machine& machine);

} // namespace faultline
