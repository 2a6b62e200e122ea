#pragma once

#include "models/trackers/ratelimits.h"

#include <QTimer>

class QNetworkAccessManager;
class QNetworkReply;

namespace faultline::trackers {

/// Sends one request at a time to a tracker's own address. It follows redirects only within that address, obeys rate
/// limits, and limits an answer's time and size. Destroying it cancels the request.
class Requester : public QObject
{
public:
    struct Request {
        Site site = Site::GitHub;
        QString path; ///< This follows the site's base address. It starts with a slash, and has its query encoded.
        RateLimit::Allowance allowance = RateLimit::Allowance::Tickets;
    };
    struct Answer {
        int status = 0;
        QByteArray body;
    };
    struct Failure {
        QString message;
        bool concernsSite = true; ///< Any other request to this site would fail too.
    };
    using Outcome = std::expected<Answer, Failure>;
    using Handler = std::function<void(const Outcome&)>;

    explicit Requester(std::chrono::milliseconds timeLimit = std::chrono::seconds(30));
    ~Requester() override;

    /// Cancels the request that is under way, and sends this one. `handler` is called later, and never from within.
    void get(const Request& request, Handler handler);
    /// Drops the request without calling its handler.
    void cancel();

private:
    Result<> begin();
    void send(const QUrl& address);
    void receive();
    void followRedirect(const QUrl& target);
    void finish(const Outcome& outcome);
    void dropReply();

    QNetworkAccessManager* m_manager = nullptr; ///< It is made for the first request.
    QNetworkReply* m_reply = nullptr;
    QTimer m_start;
    QTimer m_deadline;
    Request m_request;
    Handler m_handler;
    QUrl m_base;
    int m_redirects = 0;
};

} // namespace faultline::trackers
