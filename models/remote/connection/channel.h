#pragma once

#include "models/domain/machine/machine.h"
#include "models/remote/connection/askpass.h"

#include <QPointer>
#include <QProcess>
#include <QQueue>
#include <QTimer>

#include <functional>

namespace faultline {

/// One bash on a machine, behind one `ssh` process. All commands and files pass through its standard input and output,
/// so a centre that forbids multiplexing sees a single login.
class Channel : public QObject
{
    Q_OBJECT

public:
    /// Who asks for passcodes and about new host keys.
    enum class Prompts {
        OnTerminal, ///< ssh itself.
        Signalled,  ///< Whoever listens to `prompted`.
    };

    struct Reply {
        int exitCode = 0;
        QByteArray output; ///< With standard error.
    };
    using Handler = std::function<void(Result<Reply>)>;

    Channel(Machine machine, Prompts prompts, QObject* parent = nullptr);
    ~Channel() override;

    /// Runs bash code in a subshell, connecting first if need be. Handlers are called in order, unless `context` is
    /// gone by then. An error means that the connection failed, and names the host. Nothing is ever sent twice.
    void request(const QString& script, QObject* context, Handler handler);

    /// Takes the machine's name for its messages, if that is reached by the same login.
    bool adopt(const Machine& machine);
    /// Ends the connection, or the attempt at one. `cause` goes into the message.
    void hangUp(const QString& cause);
    bool isConnected() const { return m_hasReplied; }

signals:
    void prompted(const QString& machine, faultline::Prompt* prompt);
    /// After the handlers of all open requests. The next request logs in anew.
    void closed(const QString& message);

private:
    struct Waiting {
        QPointer<QObject> context;
        Handler handler;
    };

    void connectToMachine();
    QStringList sshArguments() const;
    void killProcess();
    void readReplies();
    void failAll(const QString& cause);

    Machine m_machine;
    Prompts m_prompts;
    QProcess m_process;
    Askpass m_askpass;
    QTimer m_silence;
    QString m_hangUpCause;
    QByteArray m_mark;
    QQueue<Waiting> m_waiting;
    bool m_hasReplied = false;
};

} // namespace faultline
