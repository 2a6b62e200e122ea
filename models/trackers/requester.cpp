#include "models/trackers/requester.h"

#include "models/platform/log.h"

#include <QCoreApplication>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSslSocket>

namespace faultline::trackers {
namespace {

constexpr int mostRedirects = 3;
constexpr qint64 largestAnswerMib = 8;

QString networkFailure(Site site, const QNetworkReply& reply)
{
    const QString name = labelOf(site);
    const QNetworkReply::NetworkError error = reply.error();
    if (error == QNetworkReply::SslHandshakeFailedError) {
        return u"No secure connection to %1 could be made: %2"_s.arg(name, reply.errorString());
    }
    if (error >= QNetworkReply::ProxyConnectionRefusedError && error <= QNetworkReply::UnknownProxyError) {
        return u"%1 could not be reached through the proxy: %2"_s.arg(name, reply.errorString());
    }
    return u"%1 could not be reached (%2). Are you offline, or is a proxy needed?"_s.arg(name, reply.errorString());
}

/// Returns true if no answer came, or only a part of one. Qt's higher codes stand for HTTP statuses.
bool wasCutOff(const QNetworkReply& reply)
{
    return !reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).isValid() ||
           (reply.error() != QNetworkReply::NoError && reply.error() <= QNetworkReply::UnknownProxyError);
}

} // namespace

Requester::Requester(std::chrono::milliseconds timeLimit)
{
    m_start.setSingleShot(true);
    m_deadline.setSingleShot(true);
    m_deadline.setInterval(timeLimit);
    connect(&m_start, &QTimer::timeout, this, [this] {
        if (const Result<> begun = begin(); !begun) {
            finish(std::unexpected(Failure{begun.error().message}));
        }
    });
    connect(&m_deadline, &QTimer::timeout, this, [this] {
        finish(std::unexpected(Failure{u"%1 did not answer within %2."_s.arg(
            labelOf(m_request.site), counted((m_deadline.interval() + 999) / 1000, u"second"))}));
    });
}

Requester::~Requester()
{
    cancel();
}

void Requester::get(const Request& request, Handler handler)
{
    cancel();
    m_request = request;
    m_handler = std::move(handler);
    m_redirects = 0;
    m_start.start(0);
}

void Requester::cancel()
{
    m_start.stop();
    m_deadline.stop();
    m_handler = {};
    dropReply();
}

void Requester::dropReply()
{
    if (QNetworkReply* reply = std::exchange(m_reply, nullptr)) {
        reply->disconnect(this);
        reply->abort();
        reply->deleteLater();
    }
}

Result<> Requester::begin()
{
    const Result<QUrl> base = baseAddressOf(m_request.site);
    if (!base) {
        return fail(base);
    }
    m_base = *base;
    if (m_base.scheme() == u"https" && !QSslSocket::supportsSsl()) {
        return fail(u"%1 needs a secure connection, but Qt's TLS plugin or OpenSSL is not installed."_s.arg(
            labelOf(m_request.site)));
    }
    const Token token = tokenFor(m_request.site);
    if (std::ranges::any_of(token.value, [](char each) { return each <= ' ' || each > '~'; })) {
        return fail(u"Nothing was sent, because %1 holds characters that no token has."_s.arg(token.variable));
    }
    return RateLimit(m_request.site, m_base, m_request.allowance).check().transform([this] {
        m_deadline.start();
        send(QUrl::fromEncoded(m_base.toEncoded() + m_request.path.toUtf8()));
    });
}

void Requester::send(const QUrl& address)
{
    if (!liesUnder(address, m_base)) {
        finish(std::unexpected(Failure{
            u"%1 pointed to an address that is not its own, so nothing was sent there."_s.arg(labelOf(m_request.site)),
            false}));
        return;
    }
    QNetworkRequest request(address);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    request.setHeader(QNetworkRequest::UserAgentHeader, u"Faultline/"_s + QCoreApplication::applicationVersion());
    request.setRawHeader("Accept", m_request.site == Site::GitHub ? "application/vnd.github+json" : "application/json");
    if (m_request.site == Site::GitHub) {
        request.setRawHeader("X-GitHub-Api-Version", "2022-11-28");
    }
    if (const Token token = tokenFor(m_request.site); !token.value.isEmpty()) {
        request.setRawHeader("Authorization", "Bearer " + token.value);
    }

    if (!m_manager) {
        m_manager = new QNetworkAccessManager(this);
    }
    // A test's server is on this computer, and a proxy would see the token of a request that is not encrypted.
    m_manager->setProxy(QHostAddress(address.host()).isLoopback()
                            ? QNetworkProxy(QNetworkProxy::NoProxy)
                            : QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(address)).value(0));
    m_reply = m_manager->get(request);
    connect(m_reply, &QNetworkReply::finished, this, &Requester::receive);
    connect(m_reply, &QNetworkReply::readyRead, this, [this] {
        if (m_reply->bytesAvailable() > largestAnswerMib << 20) {
            finish(std::unexpected(Failure{
                u"%1's answer is larger than %2 MiB."_s.arg(labelOf(m_request.site)).arg(largestAnswerMib), false}));
        }
    });
}

void Requester::receive()
{
    const Site site = m_request.site;
    if (wasCutOff(*m_reply)) {
        finish(std::unexpected(Failure{networkFailure(site, *m_reply)}));
        return;
    }
    const Answer answer{m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(),
                        m_reply->read(largestAnswerMib << 20)};
    const Result<> allowed =
        RateLimit(site, m_base, m_request.allowance)
            .note({answer.status, m_reply->rawHeader("retry-after"), m_reply->rawHeader("x-ratelimit-remaining"),
                   m_reply->rawHeader("x-ratelimit-reset"), answer.body.contains("rate limit")});
    const Token token = tokenFor(site);
    if (!allowed) {
        finish(std::unexpected(Failure{allowed.error().message}));
    } else if (QList{301, 302, 303, 307, 308}.contains(answer.status)) {
        followRedirect(m_reply->url().resolved(QUrl::fromEncoded(m_reply->rawHeader("location"))));
    } else if (answer.status == 401 && !token.value.isEmpty()) {
        finish(std::unexpected(
            Failure{u"GitHub refused the token in %1. Renew it, or unset that variable."_s.arg(token.variable)}));
    } else {
        finish(answer);
    }
}

void Requester::followRedirect(const QUrl& target)
{
    dropReply();
    if (++m_redirects > mostRedirects) {
        finish(std::unexpected(Failure{u"%1 redirected the request too often."_s.arg(labelOf(m_request.site)), false}));
    } else if (const Result<> allowed = RateLimit(m_request.site, m_base, m_request.allowance).check(); !allowed) {
        finish(std::unexpected(Failure{allowed.error().message}));
    } else {
        send(target);
    }
}

void Requester::finish(const Outcome& outcome)
{
    logging::record(logging::Category::Trackers,
                    outcome ? u"%1 answered with HTTP status %2."_s.arg(labelOf(m_request.site)).arg(outcome->status)
                            : u"A request to %1 failed, or was not sent."_s.arg(labelOf(m_request.site)));
    const Handler handler = std::exchange(m_handler, {});
    cancel();
    handler(outcome);
}

} // namespace faultline::trackers
