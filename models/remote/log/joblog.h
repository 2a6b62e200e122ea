#pragma once

#include "models/remote/log/judge.h"

#include <QStringDecoder>

#include <map>

namespace faultline {

/// Reads a job's log in pieces of any size, as the scripts in resources/jobs write it. The log interleaves lanes, each
/// of which tells of one set-up or run after another. A job that an older release started has only one lane.
class JobLog
{
public:
    struct Update {
        QString transcript; ///< The text to show to someone who watches the job.
        QList<Run> runs;    ///< The runs that ended in this piece.
        /// A suite's job makes a failed step again. These are the tries that came before each run, by its id.
        QHash<QString, QList<Run>> earlierTries;
    };

    explicit JobLog(Job job);

    Update feed(const QByteArray& bytes);
    /// Ends the runs that were under way as void for this cause.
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
    enum class RunState : quint8 { NotBegun, UnderWay, Ended };

    struct Group {
        qsizetype end = 0; ///< This is the index of the first run after the group.
        RunRecord record;  ///< Each of the group's runs starts with these steps.
    };

    struct Lane {
        QByteArray unread;
        RunRecord record;           ///< This is the record of the run under way, or else of the group.
        qsizetype run = -1;         ///< This is the index of the run under way.
        qsizetype group = -1;       ///< This is the index of the first run of the lane's latest group.
        bool isInSetUp = false;     ///< `record` is that group's.
        bool hasHadLineEnd = false; ///< The lane's next line end has been supplied ahead of time.
        QStringDecoder decoder{QStringDecoder::Utf8};
    };

    void feedLane(Lane& lane, const QByteArray& bytes);
    void addOutput(Lane& lane, const QByteArray& bytes);
    void handleMark(Lane& lane, QStringList words);
    bool runLacksItsEnd(const RunRecord& record) const;
    void endSetUp(Lane& lane);
    void beginRun(Lane& lane, qsizetype index, const QDateTime& started);
    void beginRetry(Lane& lane);
    void beginRepeatAlone(Lane& lane);
    void endRun(Lane& lane);
    void endTornRun(Lane& lane);
    void endGroup(Lane& lane, int status, qsizetype first);
    void report(qsizetype index, RunRecord record);
    void finish();
    void show(qsizetype run, const QString& text, bool asLine);

    Job m_job;
    QList<RunState> m_states;
    std::map<qsizetype, Group> m_groups;   ///< These are by the index of their first run.
    QHash<qsizetype, Run> m_firstAttempts; ///< These runs are being repeated alone.
    QHash<qsizetype, QList<Run>> m_earlierTries;
    std::map<int, Lane> m_lanes;
    int m_lane = 0;
    QByteArray m_unread;
    Update m_update;

    qsizetype m_lost = 0;
    bool m_marksHaveSemicolons = false;
    QByteArray m_stray;
    bool m_finished = false;
    bool m_paused = false;
    bool m_gotSameNode = false;
    QString m_node;
    QString m_firstNode;
    int m_workers = 0;

    qsizetype m_shownRun = -1; ///< The transcript's last heading is this run's.
    bool m_atLineStart = true;
};

} // namespace faultline
