#include "models/trackers/ratelimits.h"

#include <QSettings>
#include <QStandardPaths>

namespace faultline::trackers {
namespace {

constexpr qint64 usualWaitSeconds = 60; ///< GitHub asks for this wait if its refusal names none.
constexpr qint64 longestWaitSeconds = qint64(24) * 3600;

QSettings storedLimits()
{
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/faultline/tracker-limits.ini"_s,
            QSettings::IniFormat};
}

/// Reads the header retry-after, which is either a number of seconds or a date. Returns 0 if it is neither.
qint64 secondsToRetry(const QByteArray& header, const QDateTime& now)
{
    const QString date = QString::fromLatin1(header).replace(u"GMT"_s, u"+0000"_s);
    return std::max(header.toLongLong(), now.secsTo(QDateTime::fromString(date, Qt::RFC2822Date)));
}

} // namespace

bool LimitSigns::isRefusal() const
{
    return status == 429 || (status == 503 && !retryAfter.isEmpty()) ||
           (status == 403 && (!retryAfter.isEmpty() || remaining == "0" || mentionsLimit));
}

QDateTime LimitSigns::waitUntil(const QDateTime& now) const
{
    qint64 seconds = isRefusal() ? secondsToRetry(retryAfter, now) : 0;
    if (remaining == "0") {
        seconds = std::max(seconds, std::max<qint64>(0, reset.toLongLong()) - now.toSecsSinceEpoch());
    }
    if (seconds <= 0 && isRefusal()) {
        seconds = usualWaitSeconds;
    }
    return seconds > 0 ? now.addSecs(std::min(seconds, longestWaitSeconds)) : QDateTime();
}

RateLimit::RateLimit(Site site, const QUrl& base, Allowance allowance)
    : m_site(site),
      // A token has an allowance of its own, so setting one lifts the limit.
      m_siteKey(u"%1-%2-%3"_s.arg(keyOf(site), base.authority(),
                                  tokenFor(site).value.isEmpty() ? u"anonymous"_s : u"signed-in"_s)),
      m_allowanceKey(m_siteKey + (allowance == Allowance::Searches ? u"-searches"_s : u"-tickets"_s))
{
}

Result<> RateLimit::check() const
{
    const QSettings limits = storedLimits();
    const qint64 until = std::max(limits.value(m_siteKey).toLongLong(), limits.value(m_allowanceKey).toLongLong());
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    // A longer wait than any that is stored means that the clock has been put back.
    if (until > now && until - now <= longestWaitSeconds * 1000) {
        return refusalUntil(QDateTime::fromMSecsSinceEpoch(until));
    }
    return {};
}

Result<> RateLimit::note(const LimitSigns& signs) const
{
    const QDateTime until = signs.waitUntil(QDateTime::currentDateTime());
    if (until.isValid()) {
        storedLimits().setValue(signs.remaining == "0" ? m_allowanceKey : m_siteKey, until.toMSecsSinceEpoch());
    }
    return signs.isRefusal() ? refusalUntil(until) : Result<>();
}

std::unexpected<Error> RateLimit::refusalUntil(const QDateTime& time) const
{
    const qint64 minutes = (QDateTime::currentDateTime().secsTo(time) + 59) / 60;
    const bool tokenWouldHelp = m_site == Site::GitHub && tokenFor(m_site).value.isEmpty();
    return fail(u"%1's rate limit is reached. Try again in %2, after %3.%4"_s.arg(
        labelOf(m_site), counted(std::max<qint64>(1, minutes), u"minute"), time.toString(u"HH:mm:ss"),
        tokenWouldHelp ? u" A token in GITHUB_TOKEN raises the limit."_s : QString()));
}

} // namespace faultline::trackers
