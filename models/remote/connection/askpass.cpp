#include "models/remote/connection/askpass.h"

#include <QCoreApplication>
#include <QLocalServer>
#include <QLocalSocket>

#include <csignal>
#include <unistd.h>

namespace faultline {
namespace {

constexpr const char* socketVariable = "FAULTLINE_ASKPASS_SOCKET";

/// `hint` is ssh's SSH_ASKPASS_PROMPT. ssh does not set it when it asks about a new host key.
Prompt::Kind kindOf(const QByteArray& hint, const QString& text)
{
    if (hint == "confirm") {
        return Prompt::Kind::Consent;
    }
    if (hint == "none") {
        return Prompt::Kind::Notice;
    }
    return text.contains(u"(yes/no") ? Prompt::Kind::HostKey : Prompt::Kind::Secret;
}

} // namespace

Prompt::Prompt(Kind kind, QString text, QLocalSocket* helper)
    : QObject(helper), m_kind(kind), m_text(std::move(text)), m_helper(helper)
{
}

void Prompt::answer(const QString& text)
{
    if (m_helper->state() == QLocalSocket::ConnectedState) {
        m_helper->write(text.toUtf8() + '\n');
        m_helper->disconnectFromServer();
    }
}

Askpass::Askpass(QObject* parent) : QObject(parent), m_server(new QLocalServer(this))
{
    connect(m_server, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket* helper = m_server->nextPendingConnection()) {
            connect(helper, &QLocalSocket::readyRead, this, [this, helper] { receive(helper); });
            connect(helper, &QLocalSocket::disconnected, helper, &QObject::deleteLater);
        }
    });
}

Result<QProcessEnvironment> Askpass::environment()
{
    if (!m_server->isListening()) {
        m_folder.emplace();
        if (!m_folder->isValid() || !m_server->listen(m_folder->filePath(u"askpass"_s))) {
            return fail(u"no socket for ssh's prompts can be made in the temporary folder: "_s +
                        (m_folder->isValid() ? m_server->errorString() : m_folder->errorString()));
        }
    }
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    variables.insert(u"SSH_ASKPASS"_s, program());
    variables.insert(u"SSH_ASKPASS_REQUIRE"_s, u"force"_s);
    variables.insert(QString::fromLatin1(socketVariable), m_server->fullServerName());
    // Before 8.4, ssh knows no SSH_ASKPASS_REQUIRE, and asks the helper only where it sees a display.
    variables.insert(u"DISPLAY"_s, variables.value(u"DISPLAY"_s, u"none"_s));
    return variables;
}

void Askpass::receive(QLocalSocket* helper)
{
    if (helper->canReadLine()) {
        const QList<QByteArray> words = helper->readLine().trimmed().split(':');
        const QString text = QString::fromUtf8(QByteArray::fromBase64(words.value(1))).trimmed();
        emit prompted(new Prompt(kindOf(words.first(), text), text, helper));
    }
}

QString& Askpass::program()
{
    static QString path = QCoreApplication::applicationFilePath();
    return path;
}

bool Askpass::isHelper()
{
    return qEnvironmentVariableIsSet(socketVariable);
}

int Askpass::runHelper(const QString& prompt)
{
    QLocalSocket socket;
    socket.connectToServer(qEnvironmentVariable(socketVariable));
    socket.write(qgetenv("SSH_ASKPASS_PROMPT") + ':' + prompt.toUtf8().toBase64() + '\n');
    socket.flush();
    while (!socket.canReadLine() && socket.waitForReadyRead(-1)) {
    }
    if (socket.canReadLine()) {
        return std::fputs(socket.readLine().constData(), stdout) < 0 ? 1 : 0;
    }
    // Faultline has gone. ssh takes a failed helper for an empty passcode and sends that, which a centre may count.
    kill(getppid(), SIGTERM);
    return 1;
}

} // namespace faultline
