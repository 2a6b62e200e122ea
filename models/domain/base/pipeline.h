#pragma once

#include "models/domain/base/parallel.h"

#include <QThreadPool>
#include <deque>
#include <functional>
#include <mutex>

namespace faultline {

/// Holds tasks that helper threads and its owner take in order. Destroying it waits only for those that have begun.
class Backlog
{
public:
    Backlog() { m_helpers.setMaxThreadCount(helperThreadCount()); }
    ~Backlog() { m_helpers.clear(); }
    Q_DISABLE_COPY_MOVE(Backlog)

    void add(std::move_only_function<void()> task)
    {
        const std::scoped_lock locked(m_lock);
        m_tasks.push_back(std::move(task));
    }

    /// Has a helper run one task, unless none is left by then.
    void callHelper()
    {
        m_helpers.start([this] { runNext(); });
    }

    /// Runs the oldest task on this thread. Returns false if there was none.
    bool runNext()
    {
        std::unique_lock locked(m_lock);
        if (m_tasks.empty()) {
            return false;
        }
        std::move_only_function<void()> task = std::move(m_tasks.front());
        m_tasks.pop_front();
        locked.unlock();
        task();
        return true;
    }

private:
    std::mutex m_lock;
    std::deque<std::move_only_function<void()>> m_tasks;
    QThreadPool m_helpers; ///< It is the last member, so its threads end before the others are destroyed.
};

/// Takes `count` items through three steps, and runs the middle one in parallel.
///
/// `prepare` and `finish` run in order on the caller's thread, so they may use its database. `work` runs on any thread,
/// `batch` items at a time. It stays at most 16 batches ahead, which bounds the memory used. If `finish` returns
/// false, the pipeline stops and returns false.
template <class Prepare, class Work, class Finish>
bool pipeline(qsizetype count, qsizetype batch, Prepare prepare, Work work, Finish finish)
{
    constexpr size_t mostBatchesAhead = 16;
    using Prepared = std::invoke_result_t<Prepare, qsizetype>;
    using Worked = std::invoke_result_t<Work, Prepared&>;
    const auto workOn = [&work](std::vector<Prepared>& inputs) {
        std::vector<Worked> outputs;
        outputs.reserve(inputs.size());
        for (Prepared& input : inputs) {
            outputs.push_back(work(input));
        }
        inputs.clear(); // The task that owns them lives on until its outputs are taken.
        return outputs;
    };

    Backlog backlog;
    std::deque<std::future<std::vector<Worked>>> ahead;
    for (qsizetype prepared = 0, finished = 0; finished < count;) {
        while (prepared < count && ahead.size() < mostBatchesAhead) {
            std::vector<Prepared> inputs;
            for (const qsizetype end = std::min(count, prepared + batch); prepared < end; ++prepared) {
                inputs.push_back(prepare(prepared));
            }
            std::packaged_task<std::vector<Worked>()> task(
                [&workOn, inputs = std::move(inputs)]() mutable { return workOn(inputs); });
            ahead.push_back(task.get_future());
            backlog.add(std::move(task));
            if (count > batch) {
                backlog.callHelper();
            }
        }
        // The caller works on later batches rather than wait for the next one.
        while (ahead.front().wait_for(std::chrono::seconds(0)) != std::future_status::ready && backlog.runNext()) {
        }
        std::vector<Worked> outputs = ahead.front().get();
        ahead.pop_front();
        for (Worked& output : outputs) {
            if (!finish(finished++, output)) {
                return false;
            }
        }
    }
    return true;
}

} // namespace faultline
