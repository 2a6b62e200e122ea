#pragma once

#include "models/domain/machine/job.h"
#include "models/remote/schedulers/scheduler.h"

/// Bash code for a `Channel`. All that is needed to collect a job lies in its folder, so any process can carry on.
namespace faultline::requests {

constexpr qsizetype maxLogPiece = qsizetype(2) * 1024 * 1024;

/// Makes the job's folder and submits the job. `read` tells how that went.
QString start(const Machine& machine, const JobPlan& plan);
/// Submits the gate's second job, unless that has been done.
QString startOnOtherNode(const Machine& machine, const Job& job, const QString& avoidedNode);

/// It fails if the log cannot be read, and may if that has more than `maxLogPiece` bytes left.
QString read(const Job& job, qint64 offset);

struct Submission {
    std::optional<int> exitCode; ///< Nothing while the scheduler has yet to answer.
    QString output;
};

struct FolderState {
    bool folderMissing = false;
    QList<Submission> submissions;
    QString schedulersLastWords;
    QByteArray log; ///< From the offset on, up to `maxLogPiece` bytes.
};

/// Nothing for output that is not a reply to `read`.
std::optional<FolderState> folderStateIn(const QByteArray& output);

QString removeFolder(const Job& job);

/// Makes the folder that jobs go into, and prints its path.
QString tryWorkdir(const Machine& machine);

} // namespace faultline::requests
