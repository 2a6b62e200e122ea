#pragma once

#include <QtGlobal>
#include <atomic>

namespace faultline {

/// Reports how far a long task has come, and carries a request to cancel it. Any thread may use it.
class Progress
{
public:
    /// The range of percentages that one phase of the task covers.
    struct Span {
        int from = 0;
        int to = 100;
    };

    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled; }

    int percent() const { return m_percent; }
    /// Records that `done` of the `total` items in this phase are finished.
    void reach(Span span, qint64 done, qint64 total)
    {
        m_percent = span.from + int((span.to - span.from) * done / qMax<qint64>(1, total));
    }

private:
    std::atomic<bool> m_cancelled = false;
    std::atomic<int> m_percent = 0;
};

} // namespace faultline
