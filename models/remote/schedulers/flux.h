#pragma once

#include "models/remote/schedulers/scheduler.h"

namespace faultline {

/// An id is in Flux's plain F58 form, such as `f2Y8nTq3`.
class FluxScheduler : public Scheduler
{
public:
    explicit FluxScheduler(QStringList options) : m_options(std::move(options)) {}

    QString submit(const QString& avoidedNode) const override;
    QString idIn(const QString& output) const override;
    QString query(const QStringList& ids) const override;
    QList<QueueState> statesIn(const QString& output, const QStringList& ids) const override;
    QString cancel(const QString& id) const override;
    QString dryRun() const override;

private:
    QString batch() const;

    QStringList m_options;
};

} // namespace faultline
