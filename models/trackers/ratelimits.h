#pragma once

#include "models/trackers/sites.h"

#include <QDateTime>

namespace faultline::trackers {

/// Holds the parts of an answer that speak of a rate limit.
struct LimitSigns {
    int status = 0;
    QByteArray retryAfter; ///< These three are the values of the headers retry-after and x-ratelimit-*.
    QByteArray remaining;
    QByteArray reset;
    bool mentionsLimit = false; ///< The body says "rate limit".

    /// Returns true if a limit has kept the site from answering.
    bool isRefusal() const;
    /// Returns the time before which the site must not be asked again. It is invalid if there is no need to wait.
    QDateTime waitUntil(const QDateTime& now) const;
};

/// Remembers until when a site must be left alone. The time is kept in the user's data folder, so that it also holds
/// for the next command and for other windows.
class RateLimit
{
public:
    /// GitHub counts searches apart from other requests.
    enum class Allowance { Tickets, Searches };

    RateLimit(Site site, const QUrl& base, Allowance allowance);

    /// Returns an error that says when to try again, unless the site may be asked now.
    Result<> check() const;
    /// Notes what an answer says about the limit. Returns an error if the answer is a refusal.
    Result<> note(const LimitSigns& signs) const;

private:
    std::unexpected<Error> refusalUntil(const QDateTime& time) const;

    Site m_site;
    QString m_siteKey;
    QString m_allowanceKey;
};

} // namespace faultline::trackers
