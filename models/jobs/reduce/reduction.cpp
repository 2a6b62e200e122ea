#include "models/jobs/reduce/reduction.h"

#include "models/domain/base/sha256.h"
#include "models/domain/outline/printing.h"
#include "models/remote/script/runlist.h"
#include "models/workspace/edit/draftedits.h"
#include <QDir>
#include <QUuid>
#include <unistd.h>

namespace faultline {
namespace {

QString droppedFlags(const Variant& before, const Variant& after)
{
    const auto flagsOf = [](const Variant& variant) {
        QStringList texts{variant.flags};
        std::ranges::transform(variant.extras.flags, std::back_inserter(texts), &ScopedFlags::flags);
        std::ranges::transform(variant.program.files, std::back_inserter(texts), &SourceFile::flags);
        return texts.join(u' ').split(u' ', Qt::SkipEmptyParts);
    };
    const QStringList kept = flagsOf(after);
    QStringList dropped = flagsOf(before);
    dropped.removeIf([&](const QString& flag) { return kept.contains(flag); });
    dropped.removeDuplicates();
    return dropped.join(u' ');
}

/// The lock lies beside the workspace, where every process finds it. Each computer and user has one of its own, since
/// nobody else could tell that its holder has died, or remove it.
std::unique_ptr<QLockFile> lockFor(const QString& workspace, const QString& finding)
{
    const QFileInfo file(QFileInfo(workspace).canonicalFilePath());
    const QStringList key{QSysInfo::machineHostName(), QString::number(getuid()), file.fileName(), finding};
    auto lock = std::make_unique<QLockFile>(
        file.dir().filePath(u".faultline-%1.lock"_s.arg(sha256HexOf(key.join(u'\n').toUtf8()).left(24))));
    lock->setStaleLockTime(0);
    return lock;
}

/// Returns true if the finding has changed since the reduction started.
Result<bool> storeOutcome(Workspace& workspace, const OpenReduction& state, const reduction::Outcome& outcome)
{
    const Result<FindingPtr> finding = workspace.finding(state.finding);
    if (!finding) {
        return fail(finding);
    }
    const bool hasChanged = reduction::startingPointOf(**finding) != state.startedFrom;
    const reduction::Confirmation confirmation =
        outcome.reduced ? outcome.reduced->confirmation : reduction::Confirmation();
    const Edit edit = edits::takeReduction(
        outcome.reduced.transform([](const reduction::Reduced& reduced) { return reduced.draft; }),
        outcome.studied.transform([](const reduction::Studied& studied) { return studied.dependence; }),
        state.options.keeps && confirmation.holds && !hasChanged);
    return workspace.addRuns(confirmation.runs + (outcome.studied ? outcome.studied->runs : QList<Run>()))
        .and_then([&] { return workspace.edit(state.finding, edit); })
        .transform([&] { return hasChanged; });
}

} // namespace

Reduction::Reduction(WorkspaceThread& workspaceThread, Queue& queue, FindingPtr finding, Job job, QObject* parent)
    : QObject(parent),
      m_workspaceThread(workspaceThread),
      m_finding(std::move(finding)),
      m_machine(queue.machine()),
      m_job(std::move(job)),
      m_state(m_job.reduction.value_or(OpenReduction())),
      m_allocation(queue, [this](const Job& next, Allocation::Next goOn) { storeJob(next, std::move(goOn)); }),
      m_tester(m_allocation, m_machine, m_finding),
      m_servedMs(m_state.seconds * qint64(1000)),
      m_earlierBuilds(m_state.builds),
      m_samples{{0, m_state.firstLines}}
{
    connect(&m_allocation, &Allocation::changed, this, &Reduction::changed);
    connect(&m_allocation, &Allocation::notice, this, &Reduction::notice);
    connect(&m_allocation, &Allocation::failed, this, &Reduction::breakOff);
    connect(&m_tester, &ThreadedTester::brokeDown, this, [this](const QString& message) { breakOff(message, false); });
    connect(&m_tester, &ThreadedTester::bestFound, this, &Reduction::noteBest);
    connect(&m_tester, &ThreadedTester::stepTaken, this, [this](const QString& step) {
        m_step = step;
        emit changed();
    });
    connect(&m_tester, &ThreadedTester::guardsChosen, this,
            [this](const CellKey& failing, const QStringList& sentences) {
                m_state.cellKeys = {failing};
                m_guards = sentences;
                emit changed();
            });
    m_clock.callOnTimeout(this, [this] {
        noteTime();
        if (std::exchange(m_hasNewBest, false)) {
            storeProgress();
        }
        emit changed();
    });
}

Reduction::~Reduction()
{
    m_tester.halt();
    if (m_thread) {
        m_thread->wait();
    }
}

bool Reduction::isUnderWay(const QString& workspace, const QString& finding)
{
    const std::unique_ptr<QLockFile> lock = lockFor(workspace, finding);
    return !lock->tryLock() && lock->error() == QLockFile::LockFailedError;
}

void Reduction::start()
{
    // Another process may hold the lock for a moment, only to see whether it is free.
    m_lock = lockFor(m_workspaceThread.path(), m_state.finding);
    if (!m_lock->tryLock(std::chrono::milliseconds(200)) && m_lock->error() == QLockFile::LockFailedError) {
        m_isEnding = true;
        QMetaObject::invokeMethod(
            this,
            [this] { releaseAndFinish(fail(u"Another Faultline is already reducing %1."_s.arg(m_state.finding))); },
            Qt::QueuedConnection);
        return;
    }
    if (!m_job.id.isEmpty()) {
        m_allocation.adopt(m_job);
    }
    m_sinceTick.start();
    noteTime();
    m_clock.start(std::chrono::seconds(1));
    m_thread.reset(QThread::create([this, state = m_state] {
        try {
            const Result<reduction::Outcome> outcome =
                reduction::carryOut(m_tester, *m_finding, m_machine, state, [this](const reduction::Outcome& soFar) {
                    QMetaObject::invokeMethod(this, [this, soFar] { m_beforeStudy = soFar; }, Qt::QueuedConnection);
                });
            QMetaObject::invokeMethod(this, [this, outcome] { conclude(outcome); }, Qt::QueuedConnection);
        } catch (const reduction::Halt&) {
            return; // Whoever has halted the tester ends the reduction.
        }
    }));
    m_thread->start();
}

void Reduction::stop()
{
    const bool isSecondCall = std::exchange(m_isStopping, true);
    if (m_beforeStudy) {
        conclude(*m_beforeStudy);
    } else if (isSecondCall || !m_allocation.isServing() || !m_state.best) {
        keepUnconfirmed();
    } else {
        noteTime();
        m_allocation.interruptRound();
    }
    emit changed();
}

QString Reduction::step() const
{
    const QString waiting = m_allocation.status();
    return m_isEnding ? u"Giving the allocation back"_s : waiting.isEmpty() ? m_step : capitalised(waiting);
}

QString Reduction::figures() const
{
    const QString builds = counted(m_earlierBuilds + m_tester.builds(), u"build");
    return m_state.options.shrinks ? u"%1 (at first %2), %3"_s.arg(counted(m_samples.last().lines, u"line"),
                                                                   QString::number(m_state.firstLines), builds)
                                   : builds;
}

double Reduction::seconds() const
{
    return double(m_servedMs) / 1000;
}

void Reduction::noteTime()
{
    const qint64 passed = m_sinceTick.restart();
    m_servedMs += m_allocation.isServing() ? passed : 0;
    m_state.seconds = int(seconds());
    m_state.builds = m_earlierBuilds + m_tester.builds();
    const qint64 left = (m_state.options.minutes * qint64(60)) - m_state.seconds;
    m_tester.setSecondsLeft(m_isStopping ? 0 : int(std::min<qint64>(left, std::numeric_limits<int>::max())));
}

void Reduction::noteBest(const Variant& best)
{
    if (m_isEnding) {
        return;
    }
    noteTime();
    m_state.best = best;
    m_hasNewBest = true;
    m_samples << Sample{seconds(), outline::lineCountOf(best.program.files)};
    emit changed();
}

void Reduction::storeJob(const Job& job, Allocation::Next next)
{
    const QString earlier = std::exchange(m_job, job).id;
    m_job.reduction = m_state;
    m_workspaceThread.write(
        [job = m_job, earlier](Workspace& workspace) {
            return workspace.addJob(job).and_then([&] { return workspace.closeJob(earlier); });
        },
        this,
        [this, next = std::move(next)](const Result<>& written) {
            written ? next() : breakOff(written.error().message, false);
        });
}

void Reduction::storeProgress()
{
    m_job.reduction = m_state;
    // If the workspace cannot be written now, the next best program or the result will find that out.
    m_workspaceThread.write([job = m_job](Workspace& workspace) { return workspace.updateJob(job); }, this,
                            [](const Result<>&) {});
}

/// Ends with an error, and leaves in the workspace whatever is worth resuming.
void Reduction::breakOff(const QString& message, bool mayLive)
{
    if (std::exchange(m_isEnding, true)) {
        return;
    }
    m_clock.stop();
    m_tester.halt();
    if (m_job.id.isEmpty() || (!mayLive && !m_state.best)) {
        close(fail(message));
        return;
    }
    storeProgress();
    m_workspaceThread.whenAnswered(this, [this, message] {
        releaseAndFinish(fail(message + u" The reduction is not lost, and can be resumed."_s));
    });
}

void Reduction::keepUnconfirmed()
{
    reduction::Outcome outcome{.cellKey = m_state.cellKeys.value(0), .guards = m_guards};
    if (m_state.best) {
        outcome.reduced = {.draft = *m_state.best, .isUnfinished = true};
        outcome.reduced->draft.id = QUuid::createUuid().toString(QUuid::Id128);
        outcome.warnings << (m_state.options.hidesNames ? QStringList{u"Its names may not have been replaced."_s}
                                                        : QStringList());
    }
    conclude(outcome);
}

void Reduction::conclude(const Result<reduction::Outcome>& outcome)
{
    if (!outcome && m_state.best && !m_isEnding) {
        breakOff(outcome.error().message,
                 false); // A resumed reduction must not lose its program to a machine's bad day.
    }
    if (std::exchange(m_isEnding, true)) {
        return;
    }
    noteTime();
    m_clock.stop();
    m_tester.halt();
    emit changed();
    if (!outcome) {
        close(fail(u"%1: %2"_s.arg(m_state.finding, outcome.error().message)));
        return;
    }
    m_workspaceThread.write(
        [state = m_state, result = *outcome](Workspace& workspace) { return storeOutcome(workspace, state, result); },
        this,
        [this, result = *outcome](const Result<bool>& stored) {
            if (stored) {
                close(reportOf(result, *stored));
            } else {
                m_isEnding = false;
                breakOff(stored.error().message, false);
            }
        });
}

/// Removes the job from the workspace, and then from the machine.
void Reduction::close(const Result<Report>& report)
{
    m_workspaceThread.write(
        [id = m_job.id](Workspace& workspace) { return id.isEmpty() ? Result<>() : workspace.closeJob(id); }, this,
        [this, report](const Result<>&) { releaseAndFinish(report); });
}

void Reduction::releaseAndFinish(const Result<Report>& report)
{
    m_allocation.release([this, report] {
        m_lock.reset();
        m_result = report;
        emit done();
    });
}

Reduction::Report Reduction::reportOf(const reduction::Outcome& outcome, bool hasChangedMeanwhile) const
{
    Report report{.outcome = outcome, .hasSucceeded = outcome.studied.has_value()};
    QStringList sentences;
    if (const std::optional<reduction::Reduced>& reduced = outcome.reduced) {
        const bool holds = report.hasSucceeded = reduced->confirmation.holds;
        sentences << u"Reduced %1 from %2 to %3 on %4, with %5 in %6 s."_s.arg(
            m_state.finding, QString::number(m_state.firstLines),
            counted(outline::lineCountOf(reduced->draft.program.files), u"line"), outcome.cellKey.label(),
            counted(m_state.builds, u"build"), QString::number(m_state.seconds));
        if (const QString dropped = droppedFlags(reduction::subjectOf(*m_finding), reduced->draft);
            !dropped.isEmpty()) {
            sentences << u"The result is built without `%1`."_s.arg(dropped);
        }
        if (reduced->isUnfinished) {
            sentences << (m_isStopping ? u"It was stopped, and may shrink further."_s
                                       : u"The budget ran out, and it may shrink further."_s);
        }
        const QString confirmation = holds ? u"was confirmed from scratch"_s
                                     : reduced->confirmation.runs.isEmpty()
                                         ? u"has not been confirmed"_s
                                         : u"did not hold up when it was built from scratch"_s;
        sentences << u"The result %1, and is now the %2."_s.arg(
            confirmation, holds && m_state.options.keeps && !hasChangedMeanwhile ? u"program"_s : u"draft"_s);
        if (!reduced->confirmation.remark.isEmpty()) {
            sentences << reduced->confirmation.remark;
        }
        if (!holds && !reduced->confirmation.runs.isEmpty()) {
            sentences << u"Try the draft before you keep it, or discard it."_s;
        }
        if (m_state.options.findsControls && !outcome.studied) {
            sentences << u"What the bug depends on has not been studied."_s;
        }
        if (hasChangedMeanwhile) {
            sentences << u"The finding was edited meanwhile. Undo brings back a draft that this has replaced."_s;
        }
    }
    if (const std::optional<reduction::Studied>& studied = outcome.studied) {
        const Dependence& dependence = studied->dependence;
        sentences << u"The study tried %1, and found %2."_s.arg(counted(dependence.factors.size(), u"small change"),
                                                                counted(dependence.controls.size(), u"passing control"))
                  << dependence.sentence();
    }
    report.summary = sentences.isEmpty() ? u"Stopped before anything was found. %1 is as it was."_s.arg(m_state.finding)
                                         : sentences.join(u' ').trimmed();
    return report;
}

Result<JobPlan> previewOf(const Machine& machine, const Finding& finding, const OpenReduction& reduction)
{
    const Variant variant = reduction.best.value_or(reduction::subjectOf(finding));
    QList<reduction::Attempt> attempts;
    for (const CellKey& cellKey : reduction.cellKeys) {
        attempts << reduction::Attempt{variant, cellKey};
    }
    const JobPlan plan = planRound(machine, finding, attempts, reduction::Tester::SetUp::FromScratch).plan;
    return plan.job.runs.isEmpty() ? Result<JobPlan>(std::unexpected(cannotBuild(machine, finding))) : plan;
}

std::optional<Job> resumableAmong(const QList<Job>& reductions, const Finding& finding, const QString& machine)
{
    for (const Job& job : reductions | std::views::reverse) {
        if (job.machine == machine && job.reduction && job.reduction->finding == finding.id() &&
            job.reduction->startedFrom == reduction::startingPointOf(finding)) {
            return job;
        }
    }
    return std::nullopt;
}

} // namespace faultline
