#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/reduction/failure.h"
#include "models/domain/reduction/tester.h"
#include "models/domain/shrinking/hostforms.h"

namespace faultline::reduction {

/// A second build that each candidate must pass, so that it stays a legal program.
struct Guard {
    enum class Kind {
        Builds,   ///< Another compiler builds the program, or refuses it as it did the original.
        Parses,   ///< Another compiler's front end accepts it.
        OwnBuild, ///< The compiler under test builds it without its directives, which proves little.
        Answers,  ///< This and the kinds below run the program, and give the reference for its answer.
        Sanitizers,
        Bounds,
        Valgrind,
    };

    Kind kind = Kind::Builds;
    CellKey cellKey;
    shrinking::HostForm form = shrinking::HostForm::AsItIs;
    QString flags;
    bool links = false; ///< A guard that does not run the program links it, unless the program itself stops before.
    Run original;       ///< This is how it went for the original program.

    /// `variant` is the outline's program, which for the original is not the printed one.
    Attempt attemptFor(const outline::Outline& outline, const Variant& variant) const;
    bool isPassedBy(const Run& run) const;
    bool runs() const { return kind != Kind::Builds && kind != Kind::Parses && kind != Kind::OwnBuild; }
    /// Returns true if its runs are ordinary runs of the program in another cell.
    bool isPlain() const;
    QString sentence() const;
};

/// Finds out which guards a machine can offer, by trying them on the original program.
class GuardChooser
{
public:
    GuardChooser(Tester& tester, const Finding& finding, const Machine& machine, const Failure& failure);

    /// Looks for another compiler that accepts the program as it was written, or another cell that runs it correctly.
    void chooseWitness(const Variant& original);
    /// Adds the guards that need the program's outline.
    void chooseOthers(const outline::Outline& outline);

    const QList<Guard>& guards() const { return m_guards; }
    /// Says which guards there are, and which are missing.
    QStringList sentences() const;

private:
    QList<CellKey> otherCells(const Variant& variant) const;
    QList<Guard> hostBuilds(const outline::Outline& outline) const;
    /// Returns those that the original passes.
    QList<Guard> passing(QList<Guard> guards, const outline::Outline& outline, const Variant& variant);
    bool addFirstPassing(const QList<Guard>& guards, const outline::Outline& outline);
    bool has(Guard::Kind kind) const { return std::ranges::contains(m_guards, kind, &Guard::kind); }

    Tester& m_tester;
    const Finding& m_finding;
    const Machine& m_machine;
    const Failure& m_failure;
    QList<Guard> m_guards;
    QStringList m_objections; ///< These quote the checkers that the original does not pass.
};

/// Returns a time limit for candidates, some of which loop for ever: ten times what the original took, and a margin.
int runSecondsLike(const Run& original, const Check& check);

} // namespace faultline::reduction
