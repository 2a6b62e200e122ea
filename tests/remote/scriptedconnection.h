#pragma once

#include "models/remote/connection/connection.h"

#include <QRegularExpression>

namespace faultline::test {

/// Plays a Slurm machine with one job's folder, without starting any process. A test changes the members at will.
class ScriptedConnection : public Connection
{
public:
    QByteArray sbatchAnswer = "12\n\nexit 0"; ///< A submission leaves this in its `submitted-N` file.
    QByteArray queueState = "RUNNING";
    QByteArray log;
    QByteArrayList submissions;
    bool hasFolder = false;
    QHash<RequestKind, Reply> failures; ///< Requests of these kinds do nothing, and get this reply.
    QSet<RequestKind> hanging;          ///< Requests of these kinds do their work, and are not answered.
    qsizetype bytesInTime = 1 << 30;    ///< A longer reply stops after this many bytes.
    std::function<void(RequestKind)> afterRequest;
    QList<RequestKind> requests;

    bool isConnected() const override { return m_connected; }
    qsizetype count(RequestKind kind) const { return requests.count(kind); }

    void drop()
    {
        m_connected = false;
        connectionLost("Lost the connection.");
    }

    /// Answers the requests that have hung so far, and lets none hang from now on.
    void release()
    {
        hanging.clear();
        for (const auto& [id, reply] : std::exchange(m_unanswered, {})) {
            answer(id, reply);
        }
    }

private:
    QString hostName() const override { return "scripted"; }

    void send(int id, RequestKind kind, const QString& script) override
    {
        requests << kind;
        QMetaObject::invokeMethod(this, [=, this] { serve(id, kind, script); }, Qt::QueuedConnection);
    }

    void serve(int id, RequestKind kind, const QString& script)
    {
        m_connected = true;
        requestStarted(id);
        const Reply reply = failures.contains(kind) ? failures[kind] : perform(kind, script);
        if (hanging.contains(kind)) {
            m_unanswered.emplace_back(id, reply);
        } else {
            answer(id, reply);
        }
        if (afterRequest) {
            afterRequest(kind);
        }
    }

    void answer(int id, const Reply& reply)
    {
        addOutput(id, reply.output.left(bytesInTime));
        if (reply.output.size() <= bytesInTime) {
            requestEnded(id, reply.exitCode);
        }
    }

    Reply perform(RequestKind kind, const QString& script)
    {
        switch (kind) {
        case RequestKind::Submit:
            hasFolder = true;
            submissions << sbatchAnswer;
            return {};
        case RequestKind::Query: return {0, "cluster=\n12|" + queueState + "|Priority\n"};
        case RequestKind::Cancel: queueState = "CANCELLED"; return {};
        case RequestKind::ReadSubmissions: return {0, folderText({})};
        case RequestKind::ReadLog:
            return {0, folderText(log.mid(QRegularExpression(" skip=(\\d+)").match(script).captured(1).toInt()))};
        case RequestKind::CleanUp: hasFolder = false; return {};
        default: return {};
        }
    }

    QByteArray folderText(const QByteArray& piece) const
    {
        QByteArray text;
        for (int number = 0; QByteArray submission : submissions) {
            text += "submitted-" + QByteArray::number(++number) + ' ' + submission.replace('\n', '\r') + '\n';
        }
        return hasFolder ? text + "log\n" + piece : "missing\n";
    }

    QList<std::pair<int, Reply>> m_unanswered;
    bool m_connected = false;
};

} // namespace faultline::test
