#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// The stages of the way from a failing build to a fixed compiler.
enum class Milestone { Reproduced, Reduced, Confirmed, RuledOn, Reported, Fixed };
EnumNames<Milestone> enumNames(Milestone);

/// Something that the triager can do to bring a finding further.
enum class NextStep {
    Rerun,
    PointAtOutput,
    ReviewDraft,
    UseReduction,
    Reduce,
    Confirm,
    GiveVerdict,
    WriteTicket,
    ShowTicket,
    GoToOriginal,
    SettleConflict,
};
EnumNames<NextStep> enumNames(NextStep);

/// Says how far a finding has come.
struct Milestones {
    struct State {
        Milestone milestone;
        bool isReached = false;
        QString remark; ///< This sentence says why it is reached, or what reaching it takes.
        NextStep step;  ///< This leads to the milestone, or shows what stands behind it.
    };

    QList<State> states;          ///< There is one for each milestone, in their order.
    std::optional<NextStep> next; ///< This is empty if nothing is left to do.
    QString advice;               ///< This explains `next`, or says why there is none.

    static Milestones of(const DerivedFinding& finding);
    const State& at(Milestone milestone) const { return states[qsizetype(milestone)]; }
};

/// Returns the triager's description or, without one, the opening paragraph of the program's header comment.
QString descriptionOf(const DerivedFinding& finding);

} // namespace faultline
