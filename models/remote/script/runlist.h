#pragma once

#include "models/domain/machine/job.h"
#include "models/domain/planning/gaps.h"
#include "models/domain/planning/runoptions.h"
#include "models/domain/planning/workload.h"
#include "models/domain/reduction/tester.h"

namespace faultline {

/// All the runs that a launch makes on one machine, before they are divided among jobs.
struct RunList {
    /// The set-up and the checks that several runs share.
    struct Group {
        QString title;
        QStringList steps;
        QList<SourceFile> probes;
        bool onOtherNode = false;
        Workload workload;
    };

    struct Entry {
        PlannedRun planned;
        QString title;
        QStringList steps;
        qsizetype group = 0;   ///< This is an index into `groups`.
        qsizetype program = 0; ///< This is an index into `programs`.
        Sharing sharing = Sharing::All;
        QString bond; ///< Entries that have the same bond must be in the same job. It is empty for most.
        Workload workload;
    };

    QList<Group> groups;
    QList<Reproducer> programs;
    QList<Entry> entries;
    QStringList warnings;
    QString functions;                  ///< This is bash code that the steps need, beyond the harness.
    std::optional<int> workersLastTime; ///< The latest job that ran any of these findings here had this many.
};

Result<RunList> listRuns(const Machine& machine, const QList<RerunRequest>& requests, const RunOptions& runOptions);

/// Lists one run for each attempt, in their order. `isListed` says which of them the machine can make.
RunList listAttempts(const Machine& machine, const Finding& finding, const QList<reduction::Attempt>& attempts,
                     QList<bool>& isListed);

/// A program that is not a finding's, such as a suite's test, in one cell.
struct NamedProgram {
    QString name; ///< Its run has this in place of a finding's id.
    Variant variant;
    CellKey cellKey;
};
/// Lists one run for each program.
Result<RunList> listPrograms(const Machine& machine, const QList<NamedProgram>& programs);

/// Returns the error to show when a machine can run a finding in none of its cells.
Error cannotBuild(const Machine& machine, const Finding& finding);

} // namespace faultline
