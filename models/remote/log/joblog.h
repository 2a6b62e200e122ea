#pragma once

#include "models/remote/log/judge.h"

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
    News interrupt(const Fault& fault);

    qint64 size() const { return m_size; }
    bool isFinished() const { return m_finished; }
    /// How many runs the log has not recorded whole. Each has been given as void.
    qsizetype lost() const { return m_lost; }
    /// The gate's first job has ended, and its second, on another node, has not begun.
    bool isPaused() const { return m_paused; }
    /// The scheduler gave the gate's second job the node of the first.
    bool gotSameNode() const { return m_gotSameNode; }
    /// Where the first job ran.
    const QString& firstNode() const { return m_firstNode; }
    /// The last thing printed outside any step, such as a login script's complaint.
    QString lastStrayLine() const;

private:
    void addOutput(const QByteArray& bytes, News& news);
    void handleMark(QStringList words, News& news);
    void noteInRecord(const QStringList& words);
    bool lacksItsEnd() const;
    void tearRun(News& news);
    void finish(News& news);
    void beginRun(qsizetype index, News& news);
    void endRun(News& news);
    void endGroup(bool wasUnwritable, News& news);

    Job m_job;
    QList<bool> m_ended; ///< For each planned run.
    qsizetype m_lost = 0;
    bool m_marksAreSealed = false;
    QByteArray m_unread;
    QByteArray m_stray;
    qint64 m_size = 0;
    bool m_finished = false;
    bool m_atLineStart = true;
    bool m_paused = false;
    bool m_gotSameNode = false;
    QString m_firstNode;
    qsizetype m_current = -1;
    qsizetype m_next = 0;     ///< The group's first run that has not begun.
    qsizetype m_groupEnd = 0; ///< The first run after the group.
    RunRecord m_shared;       ///< The group's steps, with which each of its runs starts.
    RunRecord m_record;       ///< The group's, or the run's while one is under way.
    QStringDecoder m_decoder{QStringDecoder::Utf8};
};

} // namespace faultline
