#pragma once

#include "tests/support/checkout.h"

namespace faultline::test {

/// Runs the real git in one folder, without the user's own configuration.
class Git
{
public:
    explicit Git(QString folder) : m_folder(std::move(folder)) {}

    const QString& root() const { return m_folder; }
    QString path(const QString& relative) const { return m_folder + '/' + relative; }

    /// Returns true if git succeeds.
    bool tries(const QStringList& arguments)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const QString& name : environment.keys().filter(QRegularExpression("^GIT_"))) {
            environment.remove(name);
        }
        environment.insert("GIT_CONFIG_GLOBAL", "/dev/null");
        environment.insert("GIT_CONFIG_NOSYSTEM", "1");
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setProcessChannelMode(QProcess::MergedChannels);
        QDir().mkpath(m_folder);
        process.start("git",
                      QStringList{"-C", m_folder, "-c", "user.name=T", "-c", "user.email=t@test.invalid"} + arguments);
        const bool hasEnded = process.waitForFinished(patienceMs);
        m_output = process.readAll();
        return hasEnded && process.exitCode() == 0;
    }

    /// Returns what git prints. The test fails if git does.
    QString operator()(const QStringList& arguments)
    {
        if (!tries(arguments)) {
            abandon("git " + arguments.join(' ') + ": " + m_output);
        }
        return m_output;
    }

    void commit()
    {
        (*this)({"add", "-A"});
        (*this)({"commit", "--allow-empty", "-m", "Change"});
    }

    /// Returns true if the other clone's commits merge without a conflict.
    bool pull(const Git& other) { return tries({"pull", "--no-rebase", "--no-edit", other.root(), "main"}); }

private:
    QString m_folder;
    QString m_output;
};

/// Returns an edit that gives one field a value.
template <class T>
Edit setting(T FindingFields::* member, const std::type_identity_t<T>& value)
{
    return {[member, value](FindingFields& values, const EditContext&) -> Result<> {
        values.*member = value;
        return {};
    }};
}

/// One person, with a workspace and a clone.
struct Colleague : Store {
    QByteArray name;
    Git git;

    Colleague(const Sandbox& sandbox, const QByteArray& who)
        : Store(sandbox.path(who + ".faultline")), name(who), git(sandbox.path(who + "'s clone"))
    {
    }

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a colleague signs each edit.
    void edit(const Edit& change, const QString& id = "sum")
    {
        qputenv("FAULTLINE_AUTHOR", name);
        Store::edit(change, id);
        qunsetenv("FAULTLINE_AUTHOR");
    }

    ImportOutcome refresh() { return must(workspace.import(must(workspace.inputsToRefresh()))); }
    WriteBack plan(const WriteBack::Additions& additions = {})
    {
        return must(workspace.planWriteBack(git.root(), additions));
    }

    /// The test fails if anything is refused.
    WriteBack write(const WriteBack::Additions& additions = {})
    {
        WriteBack planned = plan(additions);
        if (!planned.refused.isEmpty()) {
            abandon(planned.refused.first());
        }
        must(workspace.writeBack(planned));
        return planned;
    }

    void publish(const WriteBack::Additions& additions = {})
    {
        write(additions);
        git.commit();
    }

    /// Pulls and refreshes. The test fails on a conflict or a warning.
    void takeFrom(const Colleague& other)
    {
        if (!git.pull(other.git)) {
            abandon("a conflict: " + git({"diff"}));
        }
        const ImportOutcome outcome = import(git.root());
        if (const QStringList problems = outcome.errors + outcome.warnings; !problems.isEmpty()) {
            abandon(problems.first());
        }
    }

    int waiting()
    {
        const QHash<QString, int> counts = must(workspace.waitingEdits());
        return std::accumulate(counts.begin(), counts.end(), 0);
    }
};

/// Two colleagues with clones of one repository, which is the fixture checkout or else empty.
struct Team {
    enum class Start { Checkout, Empty };

    Sandbox sandbox;
    Colleague ann{sandbox, "ann"};
    Colleague bob{sandbox, "bob"};

    explicit Team(Start start = Start::Checkout)
    {
        if (start == Start::Checkout) {
            const Checkout checkout(sandbox, "ann's clone");
        }
        ann.git({"init", "-b", "main"});
        ann.git.commit();
        bob.git({"clone", ann.git.root(), "."});
        if (start == Start::Checkout) {
            ann.import(ann.git.root());
            bob.import(bob.git.root());
        }
    }
};

} // namespace faultline::test
