#pragma once

#include "models/remote/schedulers/scheduler.h"

namespace faultline {

/// An id is a number, followed by `;CLUSTER` where sbatch names one.
class SlurmScheduler : public Scheduler
{
public:
    explicit SlurmScheduler(QStringList options) : m_options(std::move(options)) {}

    QString submit(const QString& avoidedNode) const override;
    QString idIn(const QString& output) const override;
    QString query(const QStringList& ids) const override;
    QList<QueueState> statesIn(const QString& output, const QStringList& ids) const override;
    QString cancel(const QString& id) const override;
    QString dryRun() const override;
    QString nodeName() const override;

private:
    QString sbatch(const QString& avoidedNode) const;

    QStringList m_options;
};

} // namespace faultline
