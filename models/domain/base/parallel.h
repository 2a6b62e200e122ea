#pragma once

#include <QScopeGuard>
#include <QThread>
#include <future>
#include <vector>

namespace faultline {

/// Returns how many threads help the calling one. More than three gain little, and a login node is shared.
inline int helperThreadCount()
{
    return std::clamp(QThread::idealThreadCount() - 1, 1, 3);
}

/// Calls `work` with each number below `count`, on up to four threads, and returns when all calls have. The numbers are
/// handed out in order. The calling thread runs `first`, and then joins in.
template <class Work, class First = void (*)()>
void forEachInParallel(qsizetype count, Work work, const First& first = [] {})
{
    std::atomic<qsizetype> next = 0;
    const auto workOn = [&] {
        for (qsizetype index = next++; index < count; index = next++) {
            work(index);
        }
    };
    std::vector<std::future<void>> helpers;
    while (std::ssize(helpers) < std::min<qsizetype>(count, helperThreadCount())) {
        helpers.push_back(std::async(std::launch::async, workOn));
    }
    const auto stopHelpers = qScopeGuard([&] { next = count; }); // This matters only if something throws.
    first();
    workOn();
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
}

} // namespace faultline
