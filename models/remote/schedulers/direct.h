#pragma once

#include "models/remote/schedulers/scheduler.h"

namespace faultline {

/// Runs the job where the shell is, detached, in a process group of its own. An id is `NODE:LEADER:FOLDER`.
class DirectScheduler : public Scheduler
{
public:
    QString submit(const QString& avoidedNode) const override;
    QString idIn(const QString& output) const override;
    QString query(const QStringList& ids) const override;
    QList<QueueState> statesIn(const QString& output, const QStringList& ids) const override;
    QString cancel(const QString& id) const override;
    QString dryRun() const override;
    bool isBatch() const override { return false; }
};

} // namespace faultline
