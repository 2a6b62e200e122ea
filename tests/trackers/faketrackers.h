#pragma once

#include "tests/support/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUrlQuery>
#include <QtNetwork/QTcpServer>
#include <QtNetwork/QTcpSocket>

namespace faultline::test {

/// A small web server on loopback, which records its requests.
class WebServer
{
public:
    struct Request {
        QUrl url;
        QMap<QByteArray, QByteArray> headers; ///< The names are in lower case.

        QString item(const QString& name) const { return QUrlQuery(url).queryItemValue(name, QUrl::FullyDecoded); }
    };
    struct Response {
        int status = 200; ///< With 0, the server never answers.
        QByteArray body;
        QByteArrayList headers;
        qsizetype missingBytes = 0; ///< The connection is closed this long before the end of the body.
    };

    WebServer()
    {
        if (!m_server.listen(QHostAddress::LocalHost)) {
            abandon(m_server.errorString());
        }
        m_address = "http://127.0.0.1:" + QByteArray::number(m_server.serverPort());
        QObject::connect(&m_server, &QTcpServer::newConnection, &m_server, [this] {
            while (QTcpSocket* socket = m_server.nextPendingConnection()) {
                QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket] { serve(*socket); });
            }
        });
    }

    const QByteArray& address() const { return m_address; }
    void close() { m_server.close(); }

    QList<Request> requests;
    std::function<Response(const Request&)> respond = [](const Request&) { return Response{404}; };

private:
    void serve(QTcpSocket& socket)
    {
        if (!socket.peek(socket.bytesAvailable()).contains("\r\n\r\n")) {
            return;
        }
        const QByteArrayList lines = socket.readAll().split('\n');
        Request request{QUrl::fromEncoded(lines.first().split(' ').value(1))};
        for (const QByteArray& line : lines.mid(1)) {
            request.headers[line.left(line.indexOf(':')).toLower()] = line.mid(line.indexOf(':') + 1).trimmed();
        }
        requests << request;
        const Response response = respond(request);
        if (response.status != 0) {
            const QByteArrayList head{"HTTP/1.1 " + QByteArray::number(response.status) + " Status",
                                      "Connection: close",
                                      "Content-Length: " + QByteArray::number(response.body.size())};
            socket.write((head + response.headers).join("\r\n") + "\r\n\r\n" +
                         response.body.chopped(response.missingBytes));
            socket.disconnectFromHost();
        }
    }

    QTcpServer m_server;
    QByteArray m_address;
};

inline QByteArray bytesOf(const QJsonObject& object)
{
    return QJsonDocument(object).toJson();
}

/// Stands in for GitHub and GCC Bugzilla for as long as it exists, also for programs that the test starts. Make it
/// after the `Sandbox`.
class FakeTrackers
{
public:
    using Request = WebServer::Request;
    using Response = WebServer::Response;

    FakeTrackers()
    {
        github.respond = [this](const Request& request) { return asGitHub(request); };
        bugzilla.respond = [this](const Request& request) { return asBugzilla(request); };
        qputenv("FAULTLINE_TEST_GITHUB", github.address());
        qputenv("FAULTLINE_TEST_BUGZILLA", QByteArray(bugzilla.address() + "/bugzilla"));
    }

    /// An empty `reason` makes an open issue.
    QJsonObject& addIssue(const QString& repository, int number, const QString& reason, const QString& title = "A bug")
    {
        return issues[QString("/repos/%1/issues/%2").arg(repository).arg(number)] = {
                   {"number", number},
                   {"title", title},
                   {"state", reason.isEmpty() || reason == "reopened" ? "open" : "closed"},
                   {"state_reason", reason.isEmpty() ? QJsonValue() : reason},
                   {"html_url", QString("https://github.com/%1/issues/%2").arg(repository).arg(number)},
                   {"comments", 0},
                   {"created_at", "2020-01-02T03:04:05Z"},
                   {"updated_at", "2020-02-02T03:04:05Z"}};
    }

    /// `state` is a status, with a resolution after a space if it has one.
    QJsonObject& addBug(int id, const QString& state, const QString& summary = "A bug")
    {
        return bugs[id] = {{"id", id},
                           {"summary", summary},
                           {"status", state.section(' ', 0, 0)},
                           {"resolution", state.section(' ', 1)},
                           {"dupe_of", QJsonValue()},
                           {"target_milestone", "---"},
                           {"creation_time", "2020-01-02T03:04:05Z"},
                           {"last_change_time", "2020-01-02T03:04:05Z"}};
    }

    WebServer github;
    WebServer bugzilla;
    QMap<QString, QJsonObject> issues;
    QMap<int, QJsonObject> bugs;
    QMap<QString, Response> special; ///< GitHub gives these answers for their paths.
    QByteArrayList linkHeaders;      ///< GitHub adds these to each page of a search.
    int allowance = 1000;            ///< GitHub refuses requests beyond this number.

private:
    Response asGitHub(const Request& request)
    {
        const QString path = request.url.path();
        const bool isSpent = allowance == 0;
        allowance = std::max(0, allowance - 1);
        Response response{404, bytesOf({{"message", "Not Found"}})};
        if (isSpent) {
            response = {403, bytesOf({{"message", "API rate limit exceeded"}})};
        } else if (special.contains(path)) {
            return special[path];
        } else if (path == "/search/issues") {
            response = searchIssues(request);
        } else if (issues.contains(path)) {
            response = {200, bytesOf(issues[path])};
        }
        response.headers << "X-RateLimit-Remaining: " + QByteArray::number(allowance)
                         << "X-RateLimit-Reset: " + QByteArray::number(QDateTime::currentSecsSinceEpoch() + 1800);
        return response;
    }

    Response searchIssues(const Request& request) const
    {
        QStringList words = request.item("q").split(' ');
        words.removeLast();
        const QString repository = words.takeLast().mid(5);
        QList<QJsonObject> found;
        for (const auto& [path, issue] : issues.asKeyValueRange()) {
            const auto has = [&](QString word) { return issue["title"].toString().contains(word.remove('"')); };
            if (path.startsWith("/repos/" + repository + '/') && std::ranges::all_of(words, has)) {
                found << issue;
            }
        }
        const qsizetype size = request.item("per_page").toInt();
        QJsonArray items;
        std::ranges::copy(found.mid((request.item("page").toInt() - 1) * size, size), std::back_inserter(items));
        return {200, bytesOf({{"total_count", found.size()}, {"incomplete_results", false}, {"items", items}}),
                linkHeaders};
    }

    Response asBugzilla(const Request& request) const
    {
        if (request.url.path() != "/bugzilla/rest.cgi/bug") {
            return {404, "<html>Not found</html>"};
        }
        QList<QJsonObject> found;
        for (const QString& id : request.item("id").split(',', Qt::SkipEmptyParts)) {
            if (!bugs.contains(id.toInt())) {
                return {404, bytesOf({{"error", true}, {"code", 101}, {"message", "Bug #" + id + " does not exist."}})};
            }
            found << bugs[id.toInt()];
        }
        if (const QString phrase = request.item("summary"); !phrase.isEmpty()) {
            std::ranges::copy_if(bugs, std::back_inserter(found),
                                 [&](const QJsonObject& bug) { return bug["summary"].toString().contains(phrase); });
            found = found.mid(request.item("offset").toInt(), request.item("limit").toInt());
        }
        QJsonArray list;
        std::ranges::copy(found, std::back_inserter(list));
        return {200, bytesOf({{"bugs", list}})};
    }
};

} // namespace faultline::test
