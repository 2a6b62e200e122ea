#pragma once

#include <QtGlobal>
#include <atomic>

namespace faultline {

/// How far long work has come, and the wish to stop it. Any thread may use it.
class Progress
{
public:
    /// A stretch of the work, in percent.
    struct Span {
        int from = 0;
        int to = 100;
    };

    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled; }

    int percent() const { return m_percent; }
    void reach(Span span, qint64 done, qint64 total)
    {
        m_percent = span.from + int((span.to - span.from) * done / qMax<qint64>(1, total));
    }

private:
    std::atomic<bool> m_cancelled = false;
    std::atomic<int> m_percent = 0;
};

} // namespace faultline
