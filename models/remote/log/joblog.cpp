#include "models/remote/log/joblog.h"

#include "models/remote/script/gateenvironment.h"

namespace faultline {
namespace {

constexpr qsizetype keptStrayBytes = 2000;
constexpr int unwritableExit = 125;           ///< The harness exits with this status when it cannot write.
constexpr qsizetype transcriptBytes = 100000; ///< The transcript shows at most this much of one step.

/// Returns how many bytes at the end of `bytes` could be the start of `mark`.
qsizetype partialMarkLength(const QByteArray& bytes, const QByteArray& mark)
{
    qsizetype length = std::min(bytes.size(), mark.size() - 1);
    while (length > 0 && !bytes.endsWith(mark.first(length))) {
        --length;
    }
    return length;
}

const Fault killedFromOutside{VoidCause::Stopped, u"killed from outside"_s};
const Fault tornLog{VoidCause::TornLog, u"the job's log could not be written whole, as on a full disk"_s};
const Fault lostRun{VoidCause::Lost, u"lost: the job's log has no record of it, as after a full disk"_s};

bool mayShowBug(const Run& run, const Check& check)
{
    const RunClass found = Classifier(check).classify(run);
    return found == RunClass::Reproduces || found == RunClass::ShowsBoth || found == RunClass::Ambiguous ||
           (found == RunClass::Other && check.symptoms.isEmpty());
}

void noteInRecord(RunRecord& record, const QStringList& words)
{
    const QString& verb = words.first();
    if (verb == u"step") {
        record.steps << StepRecord(words.value(1));
    } else if (verb == u"end" && !record.steps.isEmpty()) {
        StepRecord& step = record.steps.last();
        if (step.exitCode) {
            record.interruption = tornLog; // The mark that began this step is missing.
        }
        step.exitCode = words.value(1).toInt();
        step.milliseconds = words.value(2).toInt();
        step.stoppedAtMib = words.value(3).toInt();
    } else if (verb == u"called") {
        record.compilerCalls << words.mid(1).join(u' ');
    } else if (verb == u"gpu") {
        record.gpuChoice = words.value(1);
    } else if (verb == u"bypassed") {
        record.bypassedCompiler = true;
    } else if (verb == u"unbuilt") {
        record.madeNoProgram = true;
    } else if (verb == u"built") {
        record.isBuilt = true;
    }
}

} // namespace

JobLog::JobLog(Job job) : m_job(std::move(job)), m_states(m_job.runs.size()) {}

JobLog::Update JobLog::feed(const QByteArray& bytes)
{
    // A piece of a lane may end anywhere, even within a mark. So the marks that switch lanes are taken out first.
    const QByteArray mark = '\n' + m_job.id.toUtf8() + " lane ";
    m_unread += bytes;
    while (true) {
        const qsizetype start = m_unread.indexOf(mark);
        const qsizetype textEnd = start >= 0 ? start : m_unread.size() - partialMarkLength(m_unread, mark);
        feedLane(m_lanes[m_lane], m_unread.first(textEnd));
        m_unread.remove(0, textEnd);
        const qsizetype end = start < 0 ? -1 : m_unread.indexOf('\n', mark.size());
        if (end < 0) {
            break;
        }
        const QByteArray words = m_unread.sliced(mark.size(), end - mark.size());
        const bool isWhole = words.endsWith(" ;");
        m_lane = isWhole ? words.chopped(2).toInt() : 0;
        m_unread.remove(0, isWhole ? end + 1 : end);
    }
    // A last line end may be a mark's, or begin the next switch. If the lane's mark lacks only that, a run may be
    // waiting.
    Lane& lane = m_lanes[m_lane];
    if (m_unread == "\n" && lane.unread.startsWith('\n' + m_job.id.toUtf8() + ' ') &&
        (lane.unread.endsWith(" ;") || !m_marksHaveSemicolons)) {
        feedLane(lane, "\n");
        lane.hasHadLineEnd = true;
    }
    return std::exchange(m_update, {});
}

JobLog::Update JobLog::interrupt(const Fault& fault)
{
    feedLane(m_lanes[m_lane], std::exchange(m_unread, {}));
    for (auto& [number, lane] : m_lanes) {
        addOutput(lane, std::exchange(lane.unread, {}));
        if (lane.isInSetUp && m_states[lane.group] == RunState::NotBegun) {
            beginRun(lane, lane.group, lane.record.started);
        }
        if (!lane.record.interruption) {
            lane.record.interruption = fault;
        }
        endRun(lane);
    }
    return std::exchange(m_update, {});
}

QString JobLog::lastStrayLine() const
{
    const QStringList lines = nonBlankLines(QString::fromUtf8(m_stray));
    return lines.isEmpty() ? QString() : lines.last();
}

void JobLog::feedLane(Lane& lane, const QByteArray& bytes)
{
    const QByteArray mark = '\n' + m_job.id.toUtf8() + ' ';
    const bool repeatsLineEnd = !bytes.isEmpty() && std::exchange(lane.hasHadLineEnd, false) && bytes.startsWith('\n');
    QByteArray& unread = lane.unread += bytes.sliced(repeatsLineEnd ? 1 : 0);
    while (true) {
        const qsizetype start = unread.indexOf(mark);
        const qsizetype outputEnd = start < 0 ? unread.size() - partialMarkLength(unread, mark) : start;
        addOutput(lane, unread.first(outputEnd));
        unread.remove(0, outputEnd);
        const qsizetype end = start < 0 ? -1 : unread.indexOf('\n', mark.size());
        if (end < 0) {
            return;
        }
        handleMark(lane, QString::fromUtf8(unread.sliced(mark.size(), end - mark.size())).split(u' '));
        unread.remove(0, end + 1);
    }
}

void JobLog::addOutput(Lane& lane, const QByteArray& bytes)
{
    if (bytes.isEmpty()) {
        return;
    }
    QList<StepRecord>& steps = lane.record.steps;
    StepRecord* step = steps.isEmpty() || steps.last().exitCode ? nullptr : &steps.last();
    const qsizetype before = step ? step->output.size() : 0;
    if (step) {
        step->output += bytes;
    } else {
        m_stray = (m_stray + bytes).right(keptStrayBytes);
    }

    // Of a group's shared steps, the transcript shows only the set-up. The stored run has what the others found.
    const StepKind kind = step ? step->kind : StepKind::Unknown;
    const bool isGathering = kind == StepKind::Gather || kind == StepKind::Attachments;
    if (((lane.run >= 0 && !isGathering) || kind == StepKind::SetUp) && before < transcriptBytes) {
        const bool floods = before + bytes.size() >= transcriptBytes;
        show(lane.run,
             QString(lane.decoder(bytes.left(transcriptBytes - before))) + (floods ? u"\n[...]\n"_s : QString()),
             false);
    }
}

void JobLog::handleMark(Lane& lane, QStringList words)
{
    // A whole mark ends in a semicolon, except in jobs that an older release started.
    if (words.size() > 1 && words.last() == u";") {
        words.removeLast();
        m_marksHaveSemicolons = true;
    } else if (m_marksHaveSemicolons) {
        lane.record.interruption = tornLog;
        return;
    }
    const QString& verb = words.first();
    const qsizetype number = words.value(1).toInt();
    const bool namesNewRun = m_states.value(number - 1, RunState::Ended) == RunState::NotBegun;
    const auto timeAt = [&](int index) { return QDateTime::fromSecsSinceEpoch(words.value(index).toLongLong()); };

    if (verb == u"node") {
        m_node = words.value(1);
        m_workers = words.value(2).toInt();
        m_firstNode = std::exchange(m_paused, false) ? m_firstNode : m_node;
    } else if (verb == u"group" && namesNewRun) {
        endTornRun(lane);
        lane.group = number - 1;
        lane.isInSetUp = true;
        lane.record = {.node = m_node, .started = timeAt(3), .workers = m_workers};
        m_groups[lane.group] = {std::min<qsizetype>(words.value(2).toInt(), m_job.runs.size())};
    } else if (verb == u"ready") {
        endSetUp(lane);
    } else if (verb == u"begin" && namesNewRun) {
        endTornRun(lane);
        beginRun(lane, number - 1, timeAt(2));
    } else if (verb == u"again" && lane.run >= 0) {
        beginRepeatAlone(lane);
    } else if (verb == u"retry") {
        beginRetry(lane);
    } else if (verb == u"done" || verb == u"ungroup") {
        if (number == unwritableExit ||
            (number <= 128 && lane.run >= 0 && (verb == u"ungroup" || runLacksItsEnd(lane.record)))) {
            lane.record.interruption = tornLog;
        } else if (number > 128) {
            lane.record.interruption = killedFromOutside;
        }
        endRun(lane);
        if (verb == u"ungroup") {
            endGroup(lane, int(number), words.size() > 2 ? words[2].toInt() - 1 : lane.group);
        }
    } else if (verb == u"finished") {
        finish();
    } else if (verb == u"paused") {
        m_paused = true;
    } else {
        noteInRecord(lane.record, words);
    }
}

/// Returns true if the run stops in a step, or after a build that it should have gone on from.
bool JobLog::runLacksItsEnd(const RunRecord& record) const
{
    if (!m_marksHaveSemicolons || record.steps.isEmpty()) {
        return false;
    }
    const StepRecord& last = record.steps.last();
    return !last.exitCode ||
           (last.kind == StepKind::Compile && last.exitCode == 0 && !record.madeNoProgram && !record.isBuilt);
}

void JobLog::endSetUp(Lane& lane)
{
    if (std::exchange(lane.isInSetUp, false)) {
        m_groups[lane.group].record = std::exchange(lane.record, {});
    }
}

void JobLog::beginRun(Lane& lane, qsizetype index, const QDateTime& started)
{
    endSetUp(lane);
    const auto after = m_groups.upper_bound(index);
    if (after == m_groups.begin() || index >= std::prev(after)->second.end) {
        return; // Without its group's checks, the run is lost.
    }
    const bool isOnlyRun = !m_states.contains(RunState::UnderWay);
    m_states[index] = RunState::UnderWay;
    lane.run = index;
    lane.record = std::prev(after)->second.record;
    lane.record.started = started;
    if (isOnlyRun) {
        show(index, {}, true);
    }
}

/// Keeps the run so far as a try, and forgets its last step, which is about to be made again.
void JobLog::beginRetry(Lane& lane)
{
    if (lane.run >= 0 && !lane.record.steps.isEmpty()) {
        m_earlierTries[lane.run] << judgeRun(m_job.runs.at(lane.run), lane.record);
        lane.record.steps.removeLast();
    }
}

void JobLog::beginRepeatAlone(Lane& lane)
{
    show(lane.run, u"-> other runs may have starved it, so it will be repeated alone\n"_s, true);
    m_firstAttempts[lane.run] = judgeRun(m_job.runs.at(lane.run), lane.record);
    m_earlierTries[lane.run].removeIf([](const Run& run) {
        return run.isVoid() || run.observation.stage == Stage::RunTimeout ||
               run.observation.stage == Stage::CompileTimeout;
    });
    m_states[std::exchange(lane.run, -1)] = RunState::NotBegun;
    lane.record = {};
}

void JobLog::endRun(Lane& lane)
{
    if (lane.run >= 0) {
        report(std::exchange(lane.run, -1), std::exchange(lane.record, {}));
    }
}

/// Ends a run whose last marks are missing.
void JobLog::endTornRun(Lane& lane)
{
    if (lane.run >= 0) {
        lane.record.interruption = tornLog;
        endRun(lane);
    }
}

/// Ends a group. Its runs that never began are void, with the cause that ended the group.
void JobLog::endGroup(Lane& lane, int status, qsizetype first)
{
    const bool wasInSetUp = lane.isInSetUp;
    endSetUp(lane);
    lane.record = {};
    const auto group = m_groups.find(first);
    if (group == m_groups.end()) {
        return;
    }
    RunRecord record = group->second.record;
    if (status == unwritableExit) {
        record.interruption = lostRun;
    } else if (!wasInSetUp) {
        record.interruption = status > 128 ? killedFromOutside : lostRun;
    }
    for (qsizetype index = first; index < group->second.end; ++index) {
        if (m_states[index] == RunState::NotBegun) {
            report(index, record);
        }
    }
}

/// Reports each planned run that the log has not ended as lost.
void JobLog::finish()
{
    for (auto& [number, lane] : m_lanes) {
        endTornRun(lane);
    }
    m_finished = true;
    for (qsizetype index = 0; index < m_states.size(); ++index) {
        if (m_states[index] != RunState::Ended) {
            report(index, {.node = m_node, .started = m_job.created, .interruption = lostRun});
        }
    }
}

void JobLog::report(qsizetype index, RunRecord record)
{
    m_states[index] = RunState::Ended;
    const PlannedRun& planned = m_job.runs.at(index);
    // The bug can have filled the disk only if the program's build had begun.
    if (record.interruption.cause == VoidCause::TornLog && record.stepsOf(StepKind::Compile).isEmpty()) {
        record.interruption.cause = VoidCause::Lost;
    }
    Run run = judgeRun(planned, record);
    if (run.voidCause == VoidCause::TornLog || run.voidCause == VoidCause::Lost) {
        ++m_lost;
    }
    if (const Run first = m_firstAttempts.take(index);
        !first.id.isEmpty() && mayShowBug(first, planned.check) && !mayShowBug(run, planned.check)) {
        // The neighbours may have starved it, or the bug may come and go. A pass must not hide that.
        const QString repeat =
            run.isVoid() ? u"its repeat alone is void (%1)"_s.arg(run.voidText) : u"not when it was repeated alone"_s;
        run = first;
        run.voidCause = VoidCause::Crowded;
        run.voidText = u"it showed the symptom beside other runs, and %1; set FAULTLINE_ALONE=1 among its variables, "
                       "and run it several times"_s.arg(repeat);
    }
    if (run.env == keyOf(GateEnvironment::OtherNode) && run.node == m_firstNode && !run.isVoid()) {
        run.env = keyOf(GateEnvironment::Repeat); // It still counts, but only as a repeat.
        m_gotSameNode = true;
    }
    // A bundle's script ends in the same way wherever the bug is.
    const QString ending = run.purpose == Purpose::BundleTest ? u"the script exited %1"_s.arg(run.observation.exitCode)
                                                              : run.observation.ending();
    const QString outcome = run.isVoid() ? u"void: "_s + run.voidText
                                         : u"%1; %2"_s.arg(ending, labelOf(Classifier(planned.check).classify(run)));
    show(index, u"-> "_s + outcome + u'\n', true);
    m_update.runs << run;
    if (const QList<Run> tries = m_earlierTries.take(index); !tries.isEmpty()) {
        m_update.earlierTries[run.id] = tries;
    }
}

/// Adds text to the transcript, under a heading if the text before it was another run's. `run` is -1 for a set-up.
void JobLog::show(qsizetype run, const QString& text, bool asLine)
{
    QString& transcript = m_update.transcript;
    const bool needsHeading = std::exchange(m_shownRun, run) != run;
    if ((asLine || needsHeading) && !std::exchange(m_atLineStart, true)) {
        transcript += u'\n';
    }
    if (needsHeading && run >= 0) {
        const Run& planned = m_job.runs.at(run).run;
        transcript += u"== %1 on %2\n"_s.arg(planned.label(), planned.cellKey.label());
    }
    transcript += text;
    m_atLineStart = text.isEmpty() ? m_atLineStart : text.endsWith(u'\n');
}

} // namespace faultline
