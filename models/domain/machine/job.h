#pragma once

#include "models/domain/check/check.h"
#include "models/domain/machine/suitesource.h"
#include "models/domain/program/reproducer.h"
#include <chrono>

namespace faultline {

/// What a run must show when its program has build or run steps of its own.
struct OwnStepsDuty {
    bool builds = false;        ///< The steps replace the usual build.
    bool onlyCompiles = false;  ///< Nothing is linked, so a call with `-fsyntax-only` is a build too.
    QStringList sources;        ///< The files that the cell's compiler must build, and no other may.
    QStringList withDirectives; ///< The sources that have directives.
    QString otherCompiler;      ///< A compiler that the steps call by its path. The job cannot see such a call.

    bool operator==(const OwnStepsDuty&) const = default;
};

struct PlannedRun {
    Run run; ///< It holds what is known before the run starts.
    Check check;
    bool device = false;
    std::optional<OwnStepsDuty> ownSteps;
    QString replaces; ///< This is the id of the run that it makes up for, in a job that was cut off.

    bool operator==(const PlannedRun&) const = default;
};

constexpr int usualReductionMinutes = 30;

struct ReductionOptions {
    bool shrinks = true;
    bool findsControls = false; ///< This comes last, and studies what the bug depends on.
    bool hidesNames = false;
    bool keeps = false;                  ///< A confirmed result becomes the finding's program, and not only its draft.
    int minutes = usualReductionMinutes; ///< This does not count the wait in the queue.

    bool operator==(const ReductionOptions&) const = default;
};

/// A reduction that has not ended, with all that is needed to carry on.
struct OpenReduction {
    QString finding;
    QList<CellKey> cellKeys; ///< The first of these that fails is reduced.
    ReductionOptions options;
    QString startedFrom;         ///< This is `startingPointOf` the finding.
    std::optional<Variant> best; ///< This is the smallest program so far. It has a check of its own.
    int firstLines = 0;
    int builds = 0;
    int seconds = 0;

    bool operator==(const OpenReduction&) const = default;
};

/// A batch of runs on one machine, with all that is needed to collect it later.
struct Job {
    QString id;
    QString machine;
    QString folder; ///< The folder on the machine, which is made for this job alone.
    QDateTime created;
    QList<PlannedRun> runs;
    /// If this is set, it says what ended the job early. The job has then been collected, and `runs` has only those
    /// that it did not get to finish.
    QString cutOff;
    QString batch; ///< The jobs over which one launch was spread all have the id of the first of them here.
    std::optional<OpenReduction> reduction; ///< If this is set, the job has no runs, and is the reduction's allocation.
    /// If this is set, the runs are of a suite's tests, and each has its test's name in place of a finding's id.
    std::optional<SuiteLaunch> suite;

    bool operator==(const Job&) const = default;
};

/// A job before it starts.
struct JobPlan {
    Job job;
    QString script;
    QStringList warnings;                ///< They say why a pass might mean less than it seems.
    QList<SourceFile> files;             ///< Each is named by its path in the job's folder.
    QMap<QString, QString> ownCommands;  ///< Maps each `Reproducer::commands` in the script to its finding.
    std::chrono::seconds expectedTime{}; ///< This leaves out the wait in the queue.
    bool isGuess = false;                ///< Some of the runs have never been timed.
    std::optional<int> workers;          ///< It is absent if only the job itself will tell.
};

} // namespace faultline
