#pragma once

#include "models/domain/tracking/stateproposal.h"
#include "models/trackers/requester.h"

namespace faultline::trackers {

/// Asks the public trackers for the states of tickets, one request after the other. A site that is unreachable or has
/// reached its limit is not asked again, and the other site still is.
class StateReader : public QObject
{
    Q_OBJECT

public:
    /// `finished` follows, even if there are no tickets.
    void start(const QList<PublicTicket>& tickets);
    /// Asks no more, keeps the answers so far, and emits `finished`.
    void stop();

    const TrackerAnswers& answers() const { return m_answers; }

signals:
    void progressed();
    void finished();

private:
    /// The tickets that one request asks for. They are all at the same site.
    using Batch = QList<PublicTicket>;

    void askNext();
    void take(const Batch& batch, const Requester::Outcome& outcome);
    Result<> takeIssue(const PublicTicket& ticket, const Requester::Answer& answer);
    Result<> takeBugs(const Batch& batch, const Requester::Answer& answer);
    void failBatch(const Batch& batch, const QString& message);

    Requester m_requester;
    QList<Batch> m_waiting;
    TrackerAnswers m_answers;
    QMap<Site, int> m_failuresInARow;
    bool m_isRunning = false;
};

} // namespace faultline::trackers
