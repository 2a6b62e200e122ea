#pragma once

#include "models/domain/machine/machine.h"

/// The bash code that works on a job's folder, and the readers of what it prints. The folder holds all that is needed
/// to collect the job, so any process can carry on from another.
namespace faultline::requests {

/// A log or a file is read in pieces of at most this size, so that each fits its deadline.
constexpr qsizetype maxPiece = qsizetype(2) * 1024 * 1024;

struct JobFolder {
    QString jobId;
    QString path; ///< The path on the machine. It ends in `job-ID`, and may use variables.
};

/// Makes the job's folder, writes the script into it, unpacks the .tar.gz there, and submits the job. If this exits
/// with a status from 1 to 127, nothing was submitted. Otherwise `readLog` tells what the scheduler answered.
QString submit(const Machine& machine, const JobFolder& folder, const QString& script, const QByteArray& archive);
/// Submits the script once more, for another node, unless that has been done.
QString submitOnOtherNode(const Machine& machine, const JobFolder& folder, const QString& avoidedNode);
/// Tries again to submit a job for which the queue had no room.
QString submitHeld(const Machine& machine, const JobFolder& folder);
/// Makes the job end as soon as it starts. This stops a job whose id the scheduler has not given yet.
QString withdraw(const JobFolder& folder);

/// Puts a round into an allocation's inbox, where it appears whole. See resources/jobs/serve.sh.
QString sendRound(const JobFolder& folder, const QString& roundId, const QString& script, const QByteArray& archive);

/// Prints the submissions and the next piece of the log. It fails if the log cannot be read.
QString readLog(const JobFolder& folder, qint64 offset);
/// Prints the same as `readLog`, but does not touch the log.
QString readSubmissions(const JobFolder& folder);

struct Submission {
    std::optional<int> exitCode; ///< It is absent if the scheduler has not answered.
    QString output;
};

struct FolderState {
    bool folderMissing = false;
    bool isWithdrawn = false;
    QList<Submission> submissions;
    QString heldBecause;         ///< If the queue had no room for the next submission, these are the scheduler's words.
    QString schedulersLastWords; ///< The last line of the scheduler's own output file.
    QByteArray log;              ///< The log from the offset on, up to `maxPiece` bytes.
};

/// Parses a reply to `readLog` or `readSubmissions`. Returns nothing for any other output.
std::optional<FolderState> folderStateIn(const QByteArray& output);

/// Prints the size of a file in the job's folder and, unless that is above `maxBytes`, its piece at `offset`.
QString readFile(const JobFolder& folder, const QString& name, qint64 offset, qint64 maxBytes);

struct FilePiece {
    qint64 fileSize = 0;
    QByteArray bytes;
};

/// Parses a reply to `readFile`. Returns nothing if the output is a complaint instead.
std::optional<FilePiece> filePieceIn(const QByteArray& output);

QString removeFolder(const JobFolder& folder);

/// Makes the folder that jobs go into, and prints its path.
QString tryWorkdir(const Machine& machine);

/// Runs the code in the job's folder.
QString inFolder(const JobFolder& folder, const QString& code);

} // namespace faultline::requests
