#pragma once

#include "models/domain/machine/job.h"
#include "models/domain/planning/bisection.h"
#include "models/domain/planning/runoptions.h"

namespace faultline {

/// The jobs that a launch would start, or the reason why there are none.
struct LaunchPlan {
    QList<JobPlan> jobs;
    QString error;
    QString advice;    ///< Nothing is wrong, but the choices so far leave nothing to run.
    QStringList notes; ///< These concern the launch as a whole, and come before the warnings of its jobs.

    qsizetype runCount() const;
    /// Returns each different set of compile and run lines, as a person would type them, under the runs that use it.
    QString commands() const;
    /// Returns the whole scripts.
    QString scripts() const;
};

/// Plans a rerun of one finding. `selected` holds the cells that were selected in its matrix.
struct RerunChoices {
    FindingPtr finding;
    QList<CellKey> selected;
    RunOptions options;

    /// Returns the kinds of run that the finding allows.
    static QList<RunOptions::Kind> kindsFor(const Finding& finding);
    /// Returns the index of the machine that can run most of the selected cells. Among equals, it is the one on which
    /// the finding ran last.
    qsizetype bestMachine(const QList<Machine>& machines) const;
    QList<CellKey> cellsOn(const Machine& machine) const;
    /// Returns the selected cells among `offered`, or all of `offered` if it has none of them.
    QList<CellKey> tickedAtFirst(const QList<CellKey>& offered) const;
    /// Returns what the user should know when a machine offers only these cells.
    QStringList notesOn(const QList<CellKey>& offered) const;
    /// `machine` is null if there is none.
    LaunchPlan plan(const Machine* machine, const QList<CellKey>& ticked) const;
};

/// A machine, a compiler family and a target, whose releases can be bisected.
struct BisectionLine {
    Machine machine;
    QString family;
    QString target;

    QString label() const;
};

QList<BisectionLine> bisectionLinesOf(const Finding& finding, const QList<Machine>& machines);
/// Returns the index of the line that agrees best with `hint`, and then with the cells that show the bug.
qsizetype likeliestLine(const QList<BisectionLine>& lines, const Finding& finding, const CellKey& hint);
/// Plans one job with every release that the bisection may still try, so that the user sees all that may run.
LaunchPlan planBisection(const FindingPtr& finding, const BisectionLine& line, const Bisection& bisection);

} // namespace faultline
