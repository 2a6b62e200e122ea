#pragma once

#include "models/domain/reduction/answers.h"
#include "models/domain/reduction/guards.h"

namespace faultline::reduction {

/// The runs that show that a program still has the bug, and is still legal.
struct Evidence {
    Run failing;
    QList<Run> guards;
};

struct Confirmation {
    bool holds = false;
    QList<Run> runs; ///< These are worth storing: the draft's runs in the failing cell, and in one that is correct.
    bool isRarer = false; ///< The original always fails, but this program too seldom.
    QString remark;       ///< This is a sentence, unless every guard has passed and every run has shown the bug.
};

/// Decides whether a program has the same bug as the original, and is legal.
class Oracle
{
public:
    Oracle(Tester& tester, const Finding& finding, const Machine& machine);

    /// Finds the first of the cells in which the original fails, how often it does, and another compiler that it suits.
    Result<> survey(const Variant& original, const QList<CellKey>& cellKeys);
    /// Returns true if this, which should be the original in other words, does in those cells what the original did.
    bool behavesLikeOriginal(const Variant& variant);
    /// Completes the guards with a program that `behavesLikeOriginal`, and returns the evidence for it.
    Result<Evidence> chooseGuards(const outline::Outline& outline);

    /// Returns the position of the first candidate that is accepted. The later ones have no effect on the result.
    std::optional<std::pair<qsizetype, Evidence>> firstAccepted(const QList<outline::Outline>& candidates);
    /// Returns a check that tells this evidence's failure from a correct run.
    Check checkFor(const Variant& variant, const Evidence& evidence) const;
    /// Builds and runs the draft from scratch, with all guards.
    Confirmation confirm(const outline::Outline& outline, const Variant& draft);
    /// Says what a change has done, given the runs of the changed program in the failing cell.
    Factor::Effect effectOf(const outline::Outline& outline, const Variant& variant, const QList<Run>& runs);

    /// Returns a run in the failing cell, with a time limit that is short beside the check's.
    Attempt attemptAt(Variant variant) const;

    const Failure& failure() const { return m_failure; }
    const CellKey& cellKey() const { return m_failure.original().cellKey; }
    const QList<Guard>& guards() const { return m_chooser.guards(); }
    QStringList guardSentences() const;
    /// Returns how many runs it takes to be nearly sure to see the bug.
    int tries() const { return m_tries; }

private:
    Result<> findFailure(const Variant& original, const QList<CellKey>& cellKeys);
    qsizetype failuresOfOriginal(int count);
    bool seemsToVary();
    void noteRate(qsizetype failures);
    bool failsLikeOriginal(const Run& run) const;
    /// Returns the guards that each candidate must pass. A plain run adds nothing to the same one under Valgrind.
    QList<Guard> guardsOfCandidates() const;
    QList<Run> run(const QList<Attempt>& attempts);
    bool showsBug(const Run& run, const std::optional<Run>& reference) const;
    bool passes(const QList<Guard>& guards, const QList<Run>& runs) const;
    std::optional<Evidence> complete(const outline::Outline& candidate, const Attempt& attempt, Evidence evidence);

    Tester& m_tester;
    const Finding& m_finding;
    Variant m_original;
    Check m_check; ///< This is the original's.
    Failure m_failure;
    GuardChooser m_chooser;
    AnswerComparison m_answers;
    int m_tries = 1;
    bool m_hasWeakened = false; ///< The original fails in every run, but a result has not.
    QString m_rate;
};

} // namespace faultline::reduction
