#include "models/remote/schedulers/queue.h"

#include "models/remote/connection/setup.h"

namespace faultline {
namespace {

using namespace std::chrono_literals;

constexpr int slowestFactor = 8;

} // namespace

Queue::Queue(Channel& channel, Machine machine, QObject* parent)
    : QObject(parent),
      m_channel(channel),
      m_machine(std::move(machine)),
      m_scheduler(schedulerFor(m_machine)),
      m_interval(pollInterval(m_machine))
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &Queue::ask);
}

void Queue::watch(const QString& id, QObject* watcher)
{
    if (!m_watched.contains(watcher)) {
        connect(watcher, &QObject::destroyed, this, [this, watcher] { m_states.remove(m_watched.take(watcher)); });
    }
    m_watched[watcher] = id;
    m_interval = pollInterval(m_machine);
    if (!m_asking && (!m_timer.isActive() || m_timer.remainingTime() > m_interval.count())) {
        m_timer.start(m_interval);
    }
}

std::optional<QueueState> Queue::stateOf(const QString& id) const
{
    return m_states.contains(id) ? std::optional(m_states[id]) : std::nullopt;
}

void Queue::hurry()
{
    if (!m_asking && m_rest.hasExpired()) {
        ask();
    }
}

void Queue::ask()
{
    m_timer.stop();
    // It never logs in by itself.
    if (m_watched.isEmpty() || !m_channel.isConnected()) {
        return;
    }
    m_asking = true;
    const QStringList ids = m_watched.values();
    m_channel.request(withSetup(m_machine, m_scheduler->query(ids)), this,
                      [this, ids](const Result<Channel::Reply>& reply) {
                          m_asking = false;
                          if (!reply) {
                              return;
                          }
                          const QHash<QString, QueueState> before = m_states;
                          const QList<QueueState> states = m_scheduler->statesIn(QString::fromUtf8(reply->output), ids);
                          for (qsizetype index = 0; index < ids.size(); ++index) {
                              m_states[ids[index]] = states[index];
                          }
                          const std::chrono::milliseconds fastest = pollInterval(m_machine);
                          m_interval = m_states == before ? std::min(m_interval * 2, fastest * slowestFactor) : fastest;
                          m_timer.start(m_interval);
                          m_rest.setRemainingTime(std::min<std::chrono::milliseconds>(fastest, 1s));
                          if (m_states != before) {
                              emit changed();
                          }
                      });
}

} // namespace faultline
