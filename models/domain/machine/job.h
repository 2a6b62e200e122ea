#pragma once

#include "models/domain/check/check.h"
#include "models/domain/program/source.h"

namespace faultline {

/// What a run must show when its program has build or run steps of its own.
struct OwnStepsDuty {
    bool builds = false;        ///< They take the place of the usual build.
    QStringList sources;        ///< The files that the cell's compiler must build, and no other may.
    QStringList withDirectives; ///< Those of them that have directives.
    QString otherCompiler;      ///< One that the steps call by its path, which the job cannot see.

    bool operator==(const OwnStepsDuty&) const = default;
};

struct PlannedRun {
    Run run; ///< What is known before it starts.
    Check check;
    bool device = false;
    std::optional<OwnStepsDuty> ownSteps;

    bool operator==(const PlannedRun&) const = default;
};

/// A batch of runs on one machine, with all that is needed to collect it later.
struct Job {
    QString id;
    QString machine;
    QString folder; ///< On the machine. Made for this job alone.
    QDateTime created;
    QList<PlannedRun> runs;

    bool operator==(const Job&) const = default;
};

/// A job before it starts.
struct JobPlan {
    Job job;
    QString script;
    QStringList warnings;               ///< Why a pass might mean less than it seems.
    QList<SourceFile> files;            ///< Named by their path in the job's folder.
    QMap<QString, QString> ownCommands; ///< Each `Reproducer::commands` in the script, and the finding that has it.
};

} // namespace faultline
