#pragma once

#include "models/domain/check/check.h"
#include "models/domain/run/signature.h"

namespace faultline {

enum class CellState { FailsLike, FailsDifferently, Correct, Unknown, NotApplicable };
EnumNames<CellState> enumNames(CellState);

inline bool isFailure(CellState state)
{
    return state == CellState::FailsLike || state == CellState::FailsDifferently;
}

/// How well a failure holds up across environments.
enum class Gate { NotReproduced, Nondeterministic, Confirmed, ConfirmedPartial, Environment };
EnumNames<Gate> enumNames(Gate);

/// What a cell's state rests on.
enum class Basis { Nothing, ReportedCell, Runs, ReportAndRuns };
EnumNames<Basis> enumNames(Basis);

/// What a cell's state does not say. None of these changes its state.
enum class Caution {
    OneEnvironment,
    OlderProgram,
    RanOnHost,
    EmptySignature,
    ControlFails,
    MatchesBoth,
    Intermittent,
    Killed,
    CutOutput,
    DirectivesOff,
    OtherGpu,
    OtherFlags,
    FailsElsewhere,
    MetByFailure,
    OwnSteps,
};
EnumNames<Caution> enumNames(Caution);

namespace reasons {
inline const QString notApplicable = u"not applicable"_s;
inline const QString notRun = u"not run"_s;
inline const QString noResult = u"no result"_s;
inline const QString noCheck = u"no check"_s;
inline const QString slowPattern = u"a pattern of the check takes too long"_s;
inline const QString cutOutput = u"a run's output was cut for another check"_s;
inline const QString matchesBoth = u"a run matches both the expectation and a symptom"_s;
inline const QString metByFailure = u"a run that failed meets the expectation"_s;
inline const QString ignoredDirective = u"the compiler ignored a directive"_s;
inline const QString variesBetweenRuns = u"varies between runs"_s;
inline const QString variesBetweenEnvironments = u"varies between environments"_s;
inline const QString noReference = u"fails, but no run of an affected compiler to compare with"_s;
inline const QString contradictsReport = u"runs disagree with the report"_s;
} // namespace reasons

/// A cell as a page states it, without the runs behind it.
struct ReportedCell {
    CellKey cellKey;
    CellState state = CellState::Unknown;
    QString reason;
    QString message;
    QList<Caution> cautions;

    /// False for n/a and "not run", which any run replaces.
    bool statesResult() const;
    bool operator==(const ReportedCell&) const = default;
};

struct Cell {
    CellKey cellKey;
    CellState state = CellState::Unknown;
    QString reason = reasons::notRun; ///< Empty for a decided cell.
    Basis basis = Basis::Nothing;
    std::optional<Gate> gate;
    int runs = 0;        ///< Those that count.
    int reproducing = 0; ///< Those of them that show the symptom.
    int envs = 0;        ///< Environments that agree on the state.
    QString message;
    std::optional<Observation> observation; ///< Of the first run that counts, or that shows the symptom.
    std::optional<ReportedCell> report;
    QList<Caution> cautions;
    bool overruled = false; ///< The triager has voided evidence here, or moved the cell.
    QString movedWhy;       ///< The triager's reason for giving it the other failing state.
    bool regression = false;
    bool failsAtTimes = false;        ///< It is unknown, but some of its evidence shows the bug.
    bool mayHideBug = false;          ///< A run here may have been the bug, so its release cannot be called fixed.
    bool hasReruns = false;           ///< Faultline ran it. Otherwise OffTarget's rules decide.
    bool hasStaleRuns = false;        ///< It reads "not run" because its runs have stopped deciding.
    std::optional<QStringList> flags; ///< The options and variables that it ran with, where they are known.

    bool isIntermittent() const { return reproducing > 0 && reproducing < runs; }
    /// Returns true if the cell makes its release a failing one.
    bool showsBug() const { return state == CellState::FailsLike || failsAtTimes; }
    /// Returns false for a run that passed in a cell that fails at times.
    bool isShownBy(const Run& run) const { return !failsAtTimes || !observation || run.observation == observation; }
    /// Returns true if it has a caution other than resting on one environment, which most cells do.
    bool hasDoubt() const { return cautions.size() > cautions.count(Caution::OneEnvironment); }
    /// Returns true if it is correct, and no caution suggests that the program did not really pass there.
    bool isSoundPass() const;
};

/// Whether a program says of itself that it ran on the host.
bool saysRanOnHost(const QByteArray& output);

struct ClassedRun {
    const Run* run;
    RunClass runClass;
    bool wasKilled = false; ///< For a checkout's row: the kernel, the scheduler or the site ended it.
};

/// Nothing when no run counts.
std::optional<Gate> gateOf(const QList<ClassedRun>& runs);

/// The cell that the runs of one place give. `references` are the signatures of affected toolchains' reproducing runs.
Cell measureCell(const CellKey& cellKey, const QList<ClassedRun>& runs, const Check& check,
                 const QList<Signature>& references);

/// Runs that agree with a report confirm it, and runs that disagree make the cell unknown.
Cell withReport(Cell measured, const ReportedCell& report);

} // namespace faultline
