#pragma once

#include "models/remote/scheduler.h"

namespace faultline {

/// Runs the job where the shell is, detached, in a process group of its own.
class DirectScheduler : public Scheduler
{
public:
    explicit DirectScheduler(const Machine& machine);

    QString start() const override;
    QString mayBeRunning() const override;
    QString cancel() const override;
    std::chrono::milliseconds pollInterval() const override { return m_pollInterval; }

private:
    bool m_remote;
    std::chrono::milliseconds m_pollInterval;
};

} // namespace faultline
