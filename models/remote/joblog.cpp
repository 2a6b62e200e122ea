#include "models/remote/joblog.h"

#include "models/domain/signature.h"

namespace faultline {
namespace {

constexpr qsizetype keptStrayBytes = 2000;
constexpr qsizetype watchedBytes = 100000; ///< Of one step.

/// How many bytes at the end of `bytes` could be the start of `mark`.
qsizetype partialMarkLength(const QByteArray& bytes, const QByteArray& mark)
{
    qsizetype length = std::min(bytes.size(), mark.size() - 1);
    while (length > 0 && !bytes.endsWith(mark.first(length))) {
        --length;
    }
    return length;
}

} // namespace

JobLog::JobLog(Job job) : m_job(std::move(job)) {}

JobLog::News JobLog::feed(const QByteArray& bytes)
{
    const QByteArray mark = '\n' + m_job.id.toUtf8() + ' ';
    m_size += bytes.size();
    m_unread += bytes;

    News news;
    while (true) {
        const qsizetype start = m_unread.indexOf(mark);
        const qsizetype outputEnd = start < 0 ? m_unread.size() - partialMarkLength(m_unread, mark) : start;
        addOutput(m_unread.first(outputEnd), news);
        m_unread.remove(0, outputEnd);
        const qsizetype end = start < 0 ? -1 : m_unread.indexOf('\n', mark.size());
        if (end < 0) {
            return news;
        }
        handleMark(QString::fromUtf8(m_unread.sliced(mark.size(), end - mark.size())).split(u' '), news);
        m_unread.remove(0, end + 1);
    }
}

JobLog::News JobLog::interrupt(const QString& cause)
{
    News news;
    addOutput(std::exchange(m_unread, {}), news);
    if (m_current < 0 && m_next < m_groupEnd) {
        beginRun(m_next, news);
    }
    m_record.interruption = cause;
    endRun(news);
    return news;
}

QString JobLog::lastStrayLine() const
{
    const QStringList lines = nonBlankLines(QString::fromUtf8(m_stray));
    return lines.isEmpty() ? QString() : lines.last();
}

void JobLog::addOutput(const QByteArray& bytes, News& news)
{
    if (bytes.isEmpty()) {
        return;
    }
    StepRecord* step = m_record.steps.isEmpty() || m_record.steps.last().exitCode ? nullptr : &m_record.steps.last();
    const qsizetype before = step ? step->output.size() : 0;
    if (step) {
        step->output += bytes;
    } else {
        m_stray = (m_stray + bytes).right(keptStrayBytes);
    }

    // The run's record gives what the other shared steps found.
    if ((m_current >= 0 || (step && step->name == u"setup")) && before < watchedBytes) {
        const bool floods = before + bytes.size() >= watchedBytes;
        news.transcript +=
            QString(m_decoder(bytes.left(watchedBytes - before))) + (floods ? u"\n[...]\n"_s : QString());
        m_atLineStart = floods || bytes.endsWith('\n');
    }
}

void JobLog::handleMark(const QStringList& words, News& news)
{
    const QString& verb = words.first();
    const qsizetype number = words.value(1).toInt();
    const auto timeAt = [&](int index) { return QDateTime::fromSecsSinceEpoch(words.value(index).toLongLong()); };

    if (verb == u"node") {
        m_shared.node = words.value(1);
        m_firstNode = std::exchange(m_paused, false) ? m_firstNode : m_shared.node;
    } else if (verb == u"group" && number >= 1) {
        m_next = number - 1;
        m_groupEnd = std::min<qsizetype>(words.value(2).toInt(), m_job.runs.size());
        m_record = {.node = m_shared.node, .started = timeAt(3)};
    } else if (verb == u"begin" && number > m_next && number <= m_groupEnd) {
        beginRun(number - 1, news);
        m_record.started = timeAt(2);
    } else if (verb == u"step") {
        m_record.steps << StepRecord{.name = words.value(1) == u"own-build" ? u"compile"_s : words.value(1)};
    } else if (verb == u"end" && !m_record.steps.isEmpty()) {
        StepRecord& step = m_record.steps.last();
        step.exitCode = int(number);
        step.milliseconds = words.value(2).toInt();
        step.stoppedAtMib = words.value(3).toInt();
    } else if (verb == u"done" || verb == u"ungroup") {
        m_record.interruption = number > 128 ? u"killed from outside"_s : QString();
        verb == u"done" ? endRun(news) : endGroup(news);
    } else {
        m_finished |= verb == u"finished";
        m_paused |= verb == u"paused";
        m_record.bypassedCompiler |= verb == u"bypassed";
    }
}

void JobLog::beginRun(qsizetype index, News& news)
{
    m_shared = m_record;
    m_current = index;
    m_next = index + 1;
    const Run& run = m_job.runs[index].run;
    news.transcript += (std::exchange(m_atLineStart, true) ? u"== %1 on %2\n"_s : u"\n== %1 on %2\n"_s)
                           .arg(run.label(), run.place.label());
}

/// Runs that never began are void for whatever ended their group.
void JobLog::endGroup(News& news)
{
    endRun(news);
    while (m_next < m_groupEnd) {
        beginRun(m_next, news);
        endRun(news);
    }
    m_record = {};
}

void JobLog::endRun(News& news)
{
    if (m_current < 0) {
        return;
    }
    const PlannedRun& planned = m_job.runs[std::exchange(m_current, -1)];
    Run run = judgeRun(planned, std::exchange(m_record, m_shared));
    if (run.env == u"c" && run.node == m_firstNode && run.voidText.isEmpty()) {
        run.voidText = u"it was to run on another node, and the scheduler gave %1 again"_s.arg(run.node);
    }
    const QString outcome = run.voidText.isEmpty() ? u"%1; %2"_s.arg(labelOf(run.observation.stage),
                                                                     labelOf(Classifier(planned.check).classify(run)))
                                                   : u"void: "_s + run.voidText;
    news.transcript += (std::exchange(m_atLineStart, true) ? u"-> "_s : u"\n-> "_s) + outcome + u'\n';
    news.runs << run;
}

} // namespace faultline
