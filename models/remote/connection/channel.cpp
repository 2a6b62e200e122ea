#include "models/remote/connection/channel.h"

#include "models/domain/run/signature.h"

#include <QUuid>

#include <csignal>
#include <unistd.h>

namespace faultline {
namespace {

constexpr int silentSeconds = 30;

// Schedulers and scratch folders are known only to a login shell. Its scripts must not read the requests.
const QByteArray becomeLoginShell = "exec bash --login -c 'exec bash -s <&9 9<&-' 9<&0 </dev/null\n";

// A request is a line that gives its length, then its bytes. The braces around them keep one that was cut short from
// running. A reply is one line, and its mark tells it from a banner.
const QByteArray frames = R"sh(frame() {
    local code
    code=$(head -c "$1")
    printf '\n%s ' "$mark"
    (eval "$code") </dev/null 2>&1 | base64 -w0
    echo " ${PIPESTATUS[0]}"
}
)sh";

} // namespace

Channel::Channel(Machine machine, Prompts prompts, QObject* parent)
    : QObject(parent),
      m_machine(std::move(machine)),
      m_prompts(prompts),
      m_mark(QUuid::createUuid().toByteArray(QUuid::Id128))
{
    m_process.setChildProcessModifier([prompts] {
        if (prompts == Prompts::Signalled) {
            setsid(); // So that it can be ended together with a jump host's ssh and the askpass helper.
        } else {
            std::signal(SIGINT, SIG_IGN); // After Ctrl+C, the channel is needed to cancel the job.
        }
    });
    m_silence.setSingleShot(true);
    m_silence.callOnTimeout(this, [this] { hangUp(u"no answer in %1 s"_s.arg(silentSeconds)); });

    connect(&m_askpass, &Askpass::prompted, this, [this](Prompt* prompt) {
        m_silence.stop();
        connect(prompt, &Prompt::declined, this, [this] { hangUp(u"the login was cancelled"_s); });
        emit prompted(m_machine.label(), prompt);
    });
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &Channel::readReplies);
    connect(&m_process, &QProcess::finished, this, [this](int exitCode) {
        readReplies();
        const QStringList lines = nonBlankLines(QString::fromUtf8(m_process.readAllStandardError()));
        if (!m_hangUpCause.isEmpty()) {
            failAll(std::exchange(m_hangUpCause, {}));
        } else if (lines.isEmpty()) {
            failAll(u"%1 ended with status %2"_s.arg(m_process.program()).arg(exitCode));
        } else {
            failAll(lines.mid(std::max<qsizetype>(0, lines.size() - 2)).join(u' ').simplified());
        }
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
        killProcess();
        m_process.waitForFinished();
    }
}

bool Channel::adopt(const Machine& machine)
{
    const bool same = machine.ssh == m_machine.ssh && machine.sshOptions == m_machine.sshOptions;
    m_machine = same ? machine : m_machine;
    return same;
}

void Channel::hangUp(const QString& cause)
{
    if (m_process.state() != QProcess::NotRunning) {
        m_hangUpCause = cause;
        killProcess();
    }
}

void Channel::killProcess()
{
    if (m_prompts == Prompts::Signalled && m_process.processId() > 0) {
        kill(-pid_t(m_process.processId()), SIGKILL);
    }
    m_process.kill();
}

void Channel::request(const QString& script, QObject* context, Handler handler)
{
    m_waiting.enqueue({context, std::move(handler)});
    if (m_process.state() == QProcess::NotRunning) {
        connectToMachine();
    }
    if (m_process.state() != QProcess::NotRunning) {
        const QByteArray code = "{ " + script.toUtf8() + "\n}";
        m_process.write("frame " + QByteArray::number(code.size()) + '\n' + code);
    }
}

QStringList Channel::sshArguments() const
{
    // ssh keeps the first value that it meets for an option, so the machine's own come first.
    QStringList arguments = m_machine.sshOptions;
    arguments << u"-T"_s << u"-oServerAliveInterval=15"_s << u"-oRemoteCommand=none"_s
              << u"-oNumberOfPasswordPrompts=1"_s;
    // ConnectTimeout also runs while someone answers a jump host's prompt.
    if (m_prompts == Prompts::OnTerminal && isatty(STDIN_FILENO) == 0 && !qEnvironmentVariableIsSet("SSH_ASKPASS")) {
        arguments << u"-oConnectTimeout=%1"_s.arg(silentSeconds);
    }
    return arguments << u"--"_s << m_machine.ssh << u"bash -s"_s;
}

void Channel::connectToMachine()
{
    const bool remote = !m_machine.ssh.isEmpty();
    if (remote && m_prompts == Prompts::Signalled) {
        const Result<QProcessEnvironment> environment = m_askpass.environment();
        if (!environment) {
            QMetaObject::invokeMethod(
                this, [this, environment] { failAll(environment.error().message); }, Qt::QueuedConnection);
            return;
        }
        m_process.setProcessEnvironment(*environment);
        m_silence.start(std::chrono::seconds(silentSeconds));
    }
    remote ? m_process.start(u"ssh"_s, sshArguments()) : m_process.start(u"bash"_s, {u"-s"_s});
    if (m_process.state() != QProcess::NotRunning) {
        m_process.write("echo; echo " + m_mark + '\n' + (remote ? becomeLoginShell : QByteArray()) + "mark=" + m_mark +
                        '\n' + frames);
    }
}

void Channel::readReplies()
{
    while (m_process.canReadLine()) {
        const QList<QByteArray> words = m_process.readLine().trimmed().split(' ');
        if (words.first() != m_mark) {
            continue;
        }
        m_silence.stop();
        m_hasReplied = true;
        if (m_process.state() != QProcess::NotRunning) {
            m_process.readAllStandardError(); // A banner would otherwise pass for the cause of a later failure.
        }
        if (words.size() < 3 || m_waiting.isEmpty()) {
            continue;
        }
        if (const Waiting waiting = m_waiting.dequeue(); waiting.context) {
            waiting.handler(Reply{words[2].toInt(), QByteArray::fromBase64(words[1])});
        }
    }
}

void Channel::failAll(const QString& cause)
{
    m_silence.stop();
    QString message =
        (std::exchange(m_hasReplied, false) ? u"Lost the connection to %1: %2"_s : u"Cannot reach %1: %2"_s)
            .arg(m_machine.label(), cause);
    if (!message.endsWith(u'.')) {
        message += u'.';
    }
    for (const Waiting& waiting : std::exchange(m_waiting, {})) {
        if (waiting.context) {
            waiting.handler(fail(message));
        }
    }
    emit closed(message);
}

} // namespace faultline
