#pragma once

#include "models/remote/judge.h"

#include <QStringDecoder>

namespace faultline {

/// Reads a job's log in pieces of any size, as resources/jobs/harness.sh writes it.
class JobLog
{
public:
    struct News {
        QString transcript; ///< For people to watch.
        QList<Run> runs;    ///< Those that ended in this piece.
    };

    explicit JobLog(Job job);

    News feed(const QByteArray& bytes);
    /// Ends the run that was under way, if one was, as void for this cause.
    News interrupt(const QString& cause);

    qint64 size() const { return m_size; }
    bool isFinished() const { return m_finished; }
    /// The last thing printed outside any step, such as a login script's complaint.
    QString lastStrayLine() const;

private:
    void addOutput(const QByteArray& bytes, News& news);
    void handleMark(const QStringList& words, News& news);
    void endRun(News& news);

    Job m_job;
    QByteArray m_unread;
    QByteArray m_stray;
    qint64 m_size = 0;
    bool m_finished = false;
    bool m_atLineStart = true;
    qsizetype m_current = -1;
    RunRecord m_record;
    QStringDecoder m_decoder{QStringDecoder::Utf8};
};

} // namespace faultline
