#pragma once

#include "models/remote/connection/channel.h"
#include "models/remote/schedulers/scheduler.h"

#include <QDeadlineTimer>

namespace faultline {

/// Asks one machine's scheduler about all its jobs at once, and less often while nothing changes.
class Queue : public QObject
{
    Q_OBJECT

public:
    /// `channel` must outlive this object.
    Queue(Channel& channel, Machine machine, QObject* parent = nullptr);

    Channel& channel() const { return m_channel; }
    const Machine& machine() const { return m_machine; }
    const Scheduler& scheduler() const { return *m_scheduler; }

    /// Until `watcher` goes, or watches another.
    void watch(const QString& id, QObject* watcher);
    /// Nothing before the first answer.
    std::optional<QueueState> stateOf(const QString& id) const;
    /// Asks now, unless it has within the last second.
    void hurry();

signals:
    void changed();

private:
    void ask();

    Channel& m_channel;
    Machine m_machine;
    std::shared_ptr<const Scheduler> m_scheduler;
    QHash<QObject*, QString> m_watched;
    QHash<QString, QueueState> m_states;
    QTimer m_timer;
    std::chrono::milliseconds m_interval;
    QDeadlineTimer m_rest;
    bool m_asking = false;
};

} // namespace faultline
