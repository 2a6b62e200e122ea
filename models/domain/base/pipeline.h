#pragma once

#include <QThread>
#include <deque>
#include <future>
#include <vector>

namespace faultline {

/// Takes `count` items through three steps, and runs the middle one in parallel.
///
/// `prepare` and `finish` run in order on the caller's thread, so they may use its database. `work` runs on other
/// threads, `batch` items at a time. It stays only a few batches ahead, which bounds the memory used. If `finish`
/// returns false, the pipeline stops and returns false.
template <class Prepare, class Work, class Finish>
bool pipeline(qsizetype count, qsizetype batch, Prepare prepare, Work work, Finish finish)
{
    using Prepared = std::invoke_result_t<Prepare, qsizetype>;
    using Worked = std::invoke_result_t<Work, Prepared&>;
    const auto workOn = [&work](std::vector<Prepared>&& given) {
        std::vector<Prepared> inputs = std::move(given);
        std::vector<Worked> outputs;
        outputs.reserve(inputs.size());
        for (Prepared& input : inputs) {
            outputs.push_back(work(input));
        }
        return outputs;
    };

    const size_t mostAhead = std::clamp(QThread::idealThreadCount(), 2, 4);
    std::deque<std::future<std::vector<Worked>>> ahead;
    for (qsizetype prepared = 0, finished = 0; finished < count;) {
        while (prepared < count && ahead.size() < mostAhead) {
            std::vector<Prepared> inputs;
            for (const qsizetype end = std::min(count, prepared + batch); prepared < end; ++prepared) {
                inputs.push_back(prepare(prepared));
            }
            ahead.push_back(
                std::async(count > batch ? std::launch::async : std::launch::deferred, workOn, std::move(inputs)));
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
