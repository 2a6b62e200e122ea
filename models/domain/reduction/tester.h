#pragma once

#include "models/domain/program/reproducer.h"

namespace faultline::reduction {

/// One build, and perhaps run, of a program in a cell.
struct Attempt {
    Variant variant;
    CellKey cellKey;
    Purpose purpose = Purpose::Trial;
};

/// What C-Vise needs in order to go on with a program that fails to build.
struct HandOver {
    Variant variant;
    CellKey cellKey;
    Observation seen;
    std::optional<Attempt> witness; ///< This must go on working. Its files are not used.
    /// The message must stay the same to the letter, and no error may be added. Otherwise the oracle would reject the
    /// result.
    bool isStrict = true;
};

/// A `Tester` throws this when it can run no more.
struct Halt {
};

/// Connects a reduction, which is plain sequential code, with a machine and a user. Its calls block.
class Tester
{
public:
    enum class SetUp {
        Remembered, ///< Checks of a compiler that have succeeded in this allocation are not repeated.
        FromScratch,
    };

    virtual ~Tester() = default;

    /// Returns one run for each attempt, judged as a rerun's would be.
    virtual QList<Run> run(const QList<Attempt>& attempts, SetUp setUp) = 0;
    /// Returns the files as C-Vise has left them, or none if the machine lacks it.
    virtual QList<SourceFile> runCVise(const HandOver& handOver) = 0;
    virtual int workers() const = 0;
    /// Returns true once the budget is spent or the user has asked to stop.
    virtual bool isTimeToStop() const = 0;

    virtual void showStep(const QString& step) = 0;
    virtual void showGuards(const CellKey& failing, const QStringList& sentences) = 0;
    /// The program has a check of its own, so a reduction can start again from it.
    virtual void showBest(const Variant& best) = 0;
};

} // namespace faultline::reduction
