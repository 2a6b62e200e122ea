#pragma once

#include "models/domain/machine/job.h"
#include "models/domain/reduction/reducer.h"
#include "models/domain/reduction/study.h"

namespace faultline::reduction {

/// All that a reduction has to store or tell.
struct Outcome {
    CellKey cellKey;
    QStringList guards;
    std::optional<Reduced> reduced;
    std::optional<Studied> studied;
    QStringList warnings;
};

/// Returns what a reduction works on: the draft if there is one, and otherwise the program.
Variant subjectOf(const Finding& finding);
/// Returns a hash of that, by which a reduction notices that the triager has changed it meanwhile.
QString startingPointOf(const Finding& finding);

/// Returns a reduction that is ready to start, or says why the finding cannot be reduced.
Result<OpenReduction> planReduction(const Finding& finding, const QList<CellKey>& cellKeys,
                                    const ReductionOptions& options);

/// Carries a reduction from its start, or from its best program, to its end. A `Halt` from the tester passes through.
/// `beforeStudy` is given the outcome so far, which is worth keeping if the study is cut short.
Result<Outcome> carryOut(Tester& tester, const Finding& finding, const Machine& machine, const OpenReduction& reduction,
                         const std::function<void(const Outcome&)>& beforeStudy);

} // namespace faultline::reduction
