#pragma once

#include "models/domain/program/source.h"

namespace faultline {

constexpr int mostRetries = 10;

/// Says where a test suite is, and how to run it.
struct SuiteSource {
    QString folder;
    QString machine;  ///< The folder is on this machine. If the name is empty, it is on this computer.
    QStringList only; ///< If there are any of these wildcard patterns, a test's name must match one.
    QString flags;    ///< These are added to every build.
    QString command;  ///< If this is set, it builds and runs the tests, and leaves `resultFile`.
    QString resultFile;
    int seconds = 0; ///< This limits each program, or the whole command. With 0, the limit is the usual one.
    int retries = 1; ///< A step that fails is made again up to this many times.

    /// Returns a text such as "lab:~/OpenMP_VV".
    QString place() const { return machine.isEmpty() ? folder : machine + u':' + folder; }
    bool operator==(const SuiteSource&) const = default;
};

/// What a job that runs a suite's tests must remember in order to judge them, and to be resubmitted.
struct SuiteLaunch {
    QString id; ///< All jobs of one launch have this id, and so have those that make up for them.
    SuiteSource source;
    QList<SourceFile> files; ///< These are the files that the job's tests need, under their paths in the folder.

    bool operator==(const SuiteLaunch&) const = default;
};

} // namespace faultline
