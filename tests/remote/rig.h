#pragma once

#include "models/jobs/jobs.h"
#include "models/remote/script/jobscript.h"
#include "models/workspace/edit/newfinding.h"
#include "models/workspace/machines.h"
#include "tests/support/lab.h"
#include "tests/support/runs.h"

namespace faultline::test {

using Outcome = Rerun::Outcome;
using FollowMode = Rerun::FollowMode;

inline QString program(const QString& body)
{
    return "program p\n" + body + "\nend program\n";
}

/// Returns a program that prints "waiting", and ends only once the file `go` exists.
inline QString waitingProgram(const QString& go)
{
    return program("logical :: go = .false.\nprint '(a)', 'waiting'\nflush(6)\ndo while (.not. go)\n"
                   "call execute_command_line('sleep 0.05')\ninquire(file='" +
                   go + "', exist=go)\nend do\nprint '(a)', 'n=1'");
}

/// Sets up a workspace with one finding named "it", and all that is needed to rerun it.
struct Rig {
    Sandbox sandbox;
    Workspace workspace = must(Workspace::open(sandbox.workspace(), Workspace::Missing::Create));
    WorkspaceThread workspaceThread;
    Jobs jobs{workspaceThread, Channel::Prompts::Signalled};
    Machine machine;
    QString transcript;
    QStringList notices;
    std::optional<Result<Outcome>> outcome;

    explicit Rig(const QJsonObject& entry)
    {
        Askpass::program() = FAULTLINE_PROGRAM;
        writeMachines({entry});
        machine = must(machines::load())[0];
        workspaceThread.open(sandbox.workspace(), Workspace::Missing::Fail, &workspaceThread, [](const Result<>&) {});
        QObject::connect(&jobs, &Jobs::transcript, &jobs, [this](const QString& text) { transcript += text; });
        QObject::connect(&jobs, &Jobs::notice, &jobs, [this](const QString& text) { notices << text; });
        QObject::connect(&jobs, &Jobs::ended, &jobs,
                         [this](const Job&, qsizetype, const Result<Outcome>& ended) { outcome = ended; });
    }

    void create(const QList<SourceFile>& files, const Check& check = {"out:n=1", {"compile:."}},
                const QString& flags = {})
    {
        createFrom({.id = "it", .check = check, .flags = flags}, files);
    }

    void createFrom(NewFinding request, const QList<SourceFile>& files)
    {
        for (const SourceFile& file : files) {
            request.paths << sandbox.write(file.name, file.text);
        }
        must(workspace.create(must(readNewFinding(request, {}))));
    }

    FindingPtr finding() { return must(workspace.finding("it")); }

    void launch(FollowMode followMode = FollowMode::Wait, const RunOptions& runOptions = {})
    {
        const FindingPtr found = finding();
        jobs.launch(machine,
                    must(planJob(machine, {{found, machine.cellsFor(runOptions.programOf(*found))}}, runOptions)),
                    followMode);
    }

    Result<Outcome> wait()
    {
        return QTest::qWaitFor([this] { return outcome.has_value(); }, patienceMs) ? must(std::exchange(outcome, {}))
                                                                                   : fail("no end");
    }

    Result<Outcome> run(const RunOptions& runOptions = {})
    {
        launch(FollowMode::Wait, runOptions);
        return wait();
    }

    Result<Outcome> collect(FollowMode followMode = FollowMode::Wait)
    {
        jobs.collect(machine, must(workspace.openJobs()).value(0), followMode);
        return wait();
    }
};

inline QJsonObject withToolchain(QJsonObject machine, const QJsonObject& changes)
{
    QJsonObject toolchain = gfortranToolchain(12);
    for (const QString& key : changes.keys()) {
        toolchain[key] = changes[key];
    }
    machine["toolchains"] = QJsonArray{toolchain};
    return machine;
}

inline QJsonObject withDevice(QJsonObject machine, const QJsonObject& env = {})
{
    machine["targets"] = QJsonArray{QJsonObject{{"name", "GPU"}, {"device", true}, {"env", env}}};
    return machine;
}

} // namespace faultline::test
