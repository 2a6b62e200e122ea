#include "models/remote/channel.h"

#include "models/domain/signature.h"

#include <QUuid>

#include <csignal>

namespace faultline {

Channel::Channel(Machine machine, Prompts prompts, QObject* parent)
    : QObject(parent),
      m_machine(std::move(machine)),
      m_prompts(prompts),
      m_mark(QUuid::createUuid().toByteArray(QUuid::Id128))
{
    // Ctrl+C in a terminal reaches the whole process group, and the channel is needed afterwards to cancel the job.
    m_process.setChildProcessModifier([] { std::signal(SIGINT, SIG_IGN); });
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &Channel::readReplies);
    connect(&m_process, &QProcess::finished, this, [this](int exitCode) {
        readReplies();
        const QStringList lines = nonBlankLines(QString::fromUtf8(m_process.readAllStandardError()));
        failAll(lines.isEmpty() ? u"%1 ended with status %2"_s.arg(m_process.program()).arg(exitCode)
                                : lines.mid(std::max<qsizetype>(0, lines.size() - 2)).join(u' ').simplified());
    });
    connect(
        &m_process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart) {
                failAll(u"%1 could not be started; is it installed?"_s.arg(m_process.program()));
            }
        },
        Qt::QueuedConnection);
}

Channel::~Channel()
{
    m_process.disconnect(this);
    m_process.closeWriteChannel();
    if (m_process.state() != QProcess::NotRunning && !m_process.waitForFinished(m_hasReplied ? 200 : 0)) {
        m_process.kill();
        m_process.waitForFinished();
    }
}

bool Channel::reaches(const Machine& machine) const
{
    return machine.name == m_machine.name && machine.ssh == m_machine.ssh && machine.sshOptions == m_machine.sshOptions;
}

void Channel::request(const QString& script, QObject* context, Handler handler)
{
    m_waiting.enqueue({context, std::move(handler)});
    if (m_process.state() == QProcess::NotRunning) {
        connectToMachine();
    }
    // Base64 both ways keeps each message on one line. The mark tells a reply from a login banner.
    m_process.write("reply=$( (eval \"$(echo " + script.toUtf8().toBase64() +
                    " | base64 -d)\") </dev/null 2>&1 | base64 -w0; exit \"${PIPESTATUS[0]}\"); printf '\\n" + m_mark +
                    " %s %s\\n' $? \"$reply\"\n");
}

void Channel::connectToMachine()
{
    m_hasReplied = false;
    if (m_machine.ssh.isEmpty()) {
        m_process.start(u"bash"_s, {u"-s"_s});
        return;
    }
    // ssh keeps the first value that it meets for an option, so the machine's own come first.
    QStringList arguments = m_machine.sshOptions;
    arguments << u"-T"_s << u"-oConnectTimeout=20"_s << u"-oServerAliveInterval=15"_s << u"-oRemoteCommand=none"_s;
    if (m_prompts == Prompts::Refuse) {
        arguments << u"-oBatchMode=yes"_s;
    }
    m_process.start(u"ssh"_s, arguments << u"--"_s << m_machine.ssh << u"bash -s"_s);
}

void Channel::readReplies()
{
    while (m_process.canReadLine()) {
        const QList<QByteArray> words = m_process.readLine().trimmed().split(' ');
        if (words.first() != m_mark || m_waiting.isEmpty()) {
            continue;
        }
        if (!std::exchange(m_hasReplied, true)) {
            m_process.readAllStandardError(); // A banner would otherwise pass for the cause of a later failure.
        }
        if (const Waiting waiting = m_waiting.dequeue(); waiting.context) {
            waiting.handler(Reply{words.value(1).toInt(), QByteArray::fromBase64(words.value(2))});
        }
    }
}

void Channel::failAll(const QString& cause)
{
    QString message =
        (m_hasReplied ? u"Lost the connection to %1: %2"_s : u"Cannot reach %1: %2"_s).arg(m_machine.label(), cause);
    if (!message.endsWith(u'.')) {
        message += u'.';
    }
    if (m_prompts == Prompts::Refuse && (cause.contains(u"Permission denied") || cause.contains(u"Host key"))) {
        message += u" Faultline cannot answer prompts here: “ssh %1” must log in without one."_s.arg(m_machine.ssh);
    }
    for (const Waiting& waiting : std::exchange(m_waiting, {})) {
        if (waiting.context) {
            waiting.handler(fail(message));
        }
    }
    emit closed(message);
}

} // namespace faultline
