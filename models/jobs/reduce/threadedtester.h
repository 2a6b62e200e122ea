#pragma once

#include "models/jobs/reduce/allocation.h"

#include <condition_variable>
#include <mutex>

namespace faultline {

/// The `Tester` of a reduction that runs on a thread of its own. It passes each round to an allocation on this object's
/// thread, and waits. Its signals are emitted on the reduction's thread.
class ThreadedTester : public QObject, public reduction::Tester
{
    Q_OBJECT

public:
    ThreadedTester(Allocation& allocation, Machine machine, FindingPtr finding);

    // These three are for this object's thread.
    void setSecondsLeft(int seconds) { m_secondsLeft = seconds; }
    /// Makes the call that is waiting, and every later one, throw `Halt`.
    void halt();
    int builds() const { return m_builds; }

    QList<Run> run(const QList<reduction::Attempt>& attempts, SetUp setUp) override;
    QList<SourceFile> runCVise(const reduction::HandOver& handOver) override;
    int workers() const override { return m_workers; }
    bool isTimeToStop() const override { return m_secondsLeft <= 0; }
    void showStep(const QString& step) override { emit stepTaken(step); }
    void showGuards(const CellKey& failing, const QStringList& sentences) override
    {
        emit guardsChosen(failing, sentences);
    }
    void showBest(const Variant& best) override { emit bestFound(best); }

signals:
    void stepTaken(const QString& step);
    void guardsChosen(const faultline::CellKey& failing, const QStringList& sentences);
    void bestFound(const faultline::Variant& best);
    /// The machine voids every run, for this cause. `Halt` is thrown next.
    void brokeDown(const QString& message);

private:
    /// Calls `start` on this object's thread, with a function that takes the answer.
    template <class Answer, class Start>
    Answer await(const Start& start);
    QList<Run> runOnce(const QList<reduction::Attempt>& attempts, SetUp setUp);

    Allocation& m_allocation;
    Machine m_machine;
    FindingPtr m_finding;
    std::mutex m_mutex;
    std::condition_variable m_answered;
    bool m_isHalted = false;
    std::atomic<int> m_secondsLeft = 0;
    std::atomic<int> m_builds = 0;
    int m_workers = 1;
    int m_voidRounds = 0; ///< This counts the latest rounds in which the machine has voided every run.
};

} // namespace faultline
