#pragma once

#include "models/domain/base/result.h"

#include <QProcessEnvironment>
#include <QTemporaryDir>

class QLocalServer;
class QLocalSocket;

namespace faultline {

/// One question of ssh's. It is destroyed when ssh no longer waits for the answer.
class Prompt : public QObject
{
    Q_OBJECT

public:
    enum class Kind {
        Secret,  ///< A passcode, password or passphrase.
        HostKey, ///< Whether to trust a host that is not known yet.
        Consent, ///< Yes or no.
        Notice,  ///< It needs no answer, such as "touch your key".
    };

    Prompt(Kind kind, QString text, QLocalSocket* helper);

    Kind kind() const { return m_kind; }
    /// In ssh's or the server's words.
    const QString& text() const { return m_text; }

    /// It goes to ssh once, and is kept nowhere.
    void answer(const QString& text);

signals:
    /// To be emitted in place of an answer. It ends the login, so that the server sees no attempt.
    void declined();

private:
    Kind m_kind;
    QString m_text;
    QLocalSocket* m_helper;
};

/// Brings ssh's prompts into this process. ssh starts `program` for each, which passes it over a socket in a folder
/// that only this user can enter.
class Askpass : public QObject
{
    Q_OBJECT

public:
    explicit Askpass(QObject* parent = nullptr);

    /// For ssh.
    Result<QProcessEnvironment> environment();

    /// The Faultline executable: by default, the one that is running.
    static QString& program();
    /// Whether ssh has started this process to ask something.
    static bool isHelper();
    /// Prints the answer, and returns the exit status.
    static int runHelper(const QString& prompt);

signals:
    void prompted(faultline::Prompt* prompt);

private:
    void receive(QLocalSocket* helper);

    std::optional<QTemporaryDir> m_folder;
    QLocalServer* m_server;
};

} // namespace faultline
