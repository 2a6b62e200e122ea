#pragma once

#include "models/remote/log/judge.h"

#include <QStringDecoder>

namespace faultline {

/// Reads a job's log in pieces of any size, as resources/jobs/harness.sh writes it.
class JobLog
{
public:
    struct Update {
        QString transcript; ///< The text to show to someone who watches the job.
        QList<Run> runs;    ///< The runs that ended in this piece.
    };

    explicit JobLog(Job job);

    Update feed(const QByteArray& bytes);
    /// Ends the run that was under way, if one was, as void for this cause.
    Update interrupt(const Fault& fault);

    bool isFinished() const { return m_finished; }
    /// Returns how many runs the log has not recorded whole. Each has been reported as void.
    qsizetype lost() const { return m_lost; }
    /// Returns true if the gate's first job has ended, and its second, on another node, has not begun.
    bool isPaused() const { return m_paused; }
    /// Returns true if the scheduler gave the gate's second job the node of the first.
    bool gotSameNode() const { return m_gotSameNode; }
    /// Returns the node on which the first job ran.
    const QString& firstNode() const { return m_firstNode; }
    /// Returns the last line that was printed outside any step, such as a login script's complaint.
    QString lastStrayLine() const;

private:
    void addOutput(const QByteArray& bytes, Update& update);
    void handleMark(QStringList words, Update& update);
    void noteInRecord(const QStringList& words);
    bool runLacksItsEnd() const;
    void endTornRun(Update& update);
    void finish(Update& update);
    void beginRun(qsizetype index, Update& update);
    void endRun(Update& update);
    void endGroup(bool wasUnwritable, Update& update);

    Job m_job;
    QList<bool> m_ended; ///< Says for each planned run whether it has been reported.
    qsizetype m_lost = 0;
    bool m_marksHaveSemicolons = false;
    QByteArray m_unread;
    QByteArray m_stray;
    bool m_finished = false;
    bool m_atLineStart = true;
    bool m_paused = false;
    bool m_gotSameNode = false;
    QString m_firstNode;
    qsizetype m_current = -1; ///< The run under way, or -1.
    qsizetype m_next = 0;     ///< The group's first run that has not begun.
    qsizetype m_groupEnd = 0; ///< The first run after the group.
    RunRecord m_shared;       ///< The group's steps, with which each of its runs starts.
    RunRecord m_record;       ///< The record of the run under way, or else of the group.
    QStringDecoder m_decoder{QStringDecoder::Utf8};
};

} // namespace faultline
