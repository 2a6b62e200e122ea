#pragma once

#include "models/domain/base/result.h"

#include <QProcessEnvironment>
#include <QTemporaryDir>

class QLocalServer;
class QLocalSocket;

namespace faultline {

/// One question that ssh asks. It is destroyed when ssh no longer waits for the answer.
class Prompt : public QObject
{
    Q_OBJECT

public:
    enum class Kind {
        Secret,  ///< It asks for a passcode, password or passphrase.
        HostKey, ///< It asks whether to trust a host that is not known yet.
        Consent, ///< It asks for a yes or a no.
        Notice,  ///< It needs no answer, such as "touch your key".
    };

    Prompt(Kind kind, QString text, QLocalSocket* helper);

    Kind kind() const { return m_kind; }
    /// Returns the question in the words of ssh or the server.
    const QString& text() const { return m_text; }

    /// Passes the answer to ssh once. It is not kept anywhere.
    void answer(const QString& text);
    /// Ends the login instead of answering, so that the server sees no attempt.
    void decline() { emit declined(); }

signals:
    void declined();

private:
    Kind m_kind;
    QString m_text;
    QLocalSocket* m_helper;
};

/// Brings ssh's prompts into this process. ssh starts `program` for each prompt, which passes it over a socket in a
/// folder that only this user can enter.
class Askpass : public QObject
{
    Q_OBJECT

public:
    explicit Askpass(QObject* parent = nullptr);

    /// Returns the environment in which ssh sends its prompts here.
    Result<QProcessEnvironment> environment();

    /// Returns the path of the Faultline executable. By default, it is the one that is running.
    static QString& program();
    /// Returns true if ssh has started this process to ask something.
    static bool isHelper();
    /// Passes the prompt to the Faultline that started ssh, prints the answer, and returns the exit status.
    static int runHelper(const QString& prompt);

signals:
    void prompted(faultline::Prompt* prompt);

private:
    void receive(QLocalSocket* helper);

    std::optional<QTemporaryDir> m_folder;
    QLocalServer* m_server;
};

} // namespace faultline
