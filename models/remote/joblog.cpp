#include "models/remote/joblog.h"

#include "models/domain/signature.h"

namespace faultline {
namespace {

constexpr qsizetype keptStrayBytes = 2000;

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
    const bool inStep = m_current >= 0 && !m_record.steps.isEmpty() && !m_record.steps.last().exitCode;
    if (inStep) {
        m_record.steps.last().output += bytes;
    } else {
        m_stray = (m_stray + bytes).right(keptStrayBytes);
    }
    // A compiler's version text is mostly its licence, and the run's result gives the number.
    if (m_current >= 0 && !(inStep && m_record.steps.last().name == u"version")) {
        news.transcript += m_decoder(bytes);
        m_atLineStart = bytes.endsWith('\n');
    }
}

void JobLog::handleMark(const QStringList& words, News& news)
{
    const QString& verb = words.first();
    const qsizetype number = words.value(1).toInt();
    if (verb == u"begin" && number >= 1 && number <= m_job.runs.size()) {
        m_current = number - 1;
        m_record = {.node = words.value(3), .started = QDateTime::fromSecsSinceEpoch(words.value(2).toLongLong())};
        const Run& run = m_job.runs[m_current].run;
        news.transcript += u"== %1 on %2\n"_s.arg(run.finding, run.place.label());
    } else if (verb == u"step") {
        m_record.steps << StepRecord{.name = words.value(1)};
    } else if (verb == u"end" && !m_record.steps.isEmpty()) {
        m_record.steps.last().exitCode = int(number);
        m_record.steps.last().milliseconds = words.value(2).toInt();
    } else if (verb == u"done") {
        if (number > 128) {
            m_record.interruption = u"killed from outside"_s;
        }
        endRun(news);
    } else if (verb == u"finished") {
        m_finished = true;
    }
}

void JobLog::endRun(News& news)
{
    if (m_current < 0) {
        return;
    }
    const PlannedRun& planned = m_job.runs[std::exchange(m_current, -1)];
    const Run run = judgeRun(planned, m_record);
    const QString outcome = run.voidCause.isEmpty() ? u"%1; %2"_s.arg(labelOf(run.observation.stage),
                                                                      labelOf(Classifier(planned.check).classify(run)))
                                                    : u"void: "_s + run.voidCause;
    news.transcript += (std::exchange(m_atLineStart, true) ? u"-> "_s : u"\n-> "_s) + outcome + u'\n';
    news.runs << run;
}

} // namespace faultline
