#include "models/jobs/reduce/threadedtester.h"

#include "models/formats/tarball.h"

namespace faultline {
namespace {

constexpr int mostVoidRounds = 15;
/// Nothing is kept of C-Vise's work until it ends, and the guards may then reject it.
constexpr int mostCViseSeconds = 600;

} // namespace

ThreadedTester::ThreadedTester(Allocation& allocation, Machine machine, FindingPtr finding)
    : m_allocation(allocation), m_machine(std::move(machine)), m_finding(std::move(finding))
{
}

void ThreadedTester::halt()
{
    const std::scoped_lock lock(m_mutex);
    m_isHalted = true;
    m_answered.notify_all();
}

template <class Answer, class Start>
Answer ThreadedTester::await(const Start& start)
{
    const auto slot = std::make_shared<std::optional<Answer>>();
    const auto answer = [this, slot](const Answer& value) {
        const std::scoped_lock lock(m_mutex);
        *slot = value;
        m_answered.notify_all();
    };
    // Only this object's thread sets the flag, so it can read it without the lock.
    QMetaObject::invokeMethod(
        this, [this, start, answer] { m_isHalted ? void() : start(answer); }, Qt::QueuedConnection);
    std::unique_lock lock(m_mutex);
    m_answered.wait(lock, [&] { return slot->has_value() || m_isHalted; });
    if (m_isHalted) {
        throw reduction::Halt();
    }
    return slot->value_or(Answer());
}

QList<Run> ThreadedTester::runOnce(const QList<reduction::Attempt>& attempts, SetUp setUp)
{
    const RoundPlan round = planRound(m_machine, *m_finding, attempts, setUp);
    const QList<Run> made =
        round.plan.job.runs.isEmpty()
            ? QList<Run>()
            : await<QList<Run>>([this, plan = round.plan](const auto& answer) { m_allocation.run(plan, answer); });
    m_builds += int(made.size());
    QList<Run> runs;
    for (const auto& [attempt, id] : std::views::zip(attempts, round.runIds)) {
        const auto found = std::ranges::find(made, id, &Run::id);
        runs << (found != made.end() ? *found
                                     : Run{.cellKey = attempt.cellKey,
                                           .voidCause = VoidCause::Flags,
                                           .voidText = u"the machine cannot build it for this cell"_s});
        m_workers = std::max(m_workers, runs.last().environment.workers);
    }
    return runs;
}

QList<Run> ThreadedTester::run(const QList<reduction::Attempt>& attempts, SetUp setUp)
{
    if (attempts.isEmpty()) {
        return {};
    }
    QList<Run> runs = runOnce(attempts, setUp);
    // A scheduler that ends the job may kill a program first, and a probe may fail once. Neither is the candidate's
    // fault.
    const auto isMachinesFault = [](const Run& run) {
        return run.isVoid() && !isInconclusive(run.voidCause) && run.voidCause != VoidCause::Flags &&
               run.voidCause != VoidCause::OwnSteps;
    };
    QList<reduction::Attempt> again;
    for (const auto& [attempt, run] : std::views::zip(attempts, runs)) {
        again << (isMachinesFault(run) ? QList{attempt} : QList<reduction::Attempt>());
    }
    QList<Run> repeated = again.isEmpty() ? QList<Run>() : runOnce(again, setUp);
    for (Run& run : runs) {
        run = isMachinesFault(run) ? repeated.takeFirst() : run;
    }
    m_voidRounds = std::ranges::all_of(runs, isMachinesFault) ? m_voidRounds + 1 : 0;
    if (m_voidRounds >= mostVoidRounds) {
        emit brokeDown(u"Every run on %1 is void: %2."_s.arg(m_machine.label(), runs.first().voidText));
        throw reduction::Halt();
    }
    return runs;
}

QList<SourceFile> ThreadedTester::runCVise(const reduction::HandOver& handOver)
{
    const Result<JobPlan> round =
        planCViseRound(m_machine, handOver, std::clamp<int>(m_secondsLeft, 1, mostCViseSeconds));
    if (!round) {
        return {};
    }
    const auto packed = await<Result<QByteArray>>([this, plan = *round](const auto& answer) {
        m_allocation.run(plan, [this, answer](const QList<Run>&) { m_allocation.fetch(cviseArchive, answer); });
    });
    const QList<SourceFile> smaller = packed.and_then(filesInTarball).value_or(QList<SourceFile>());
    QList<SourceFile> files;
    for (const auto& [before, after] : std::views::zip(handOver.variant.program.files, smaller)) {
        files << before.withText(after.text);
    }
    return files;
}

} // namespace faultline
