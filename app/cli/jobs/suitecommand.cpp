#include "app/cli/jobs/choosing.h"
#include "app/cli/jobs/launching.h"
#include "models/jobs/jobs.h"
#include "models/jobs/suites/suitereading.h"
#include "models/remote/script/suitejobs.h"
#include "models/workspace/import/recentsuites.h"
#include "models/workspace/trustedcommands.h"

#include <QEventLoop>
#include <QFileInfo>

namespace faultline::cli {
namespace {

SuiteSource suiteSourceOf(const Invocation& call, const Machine& machine)
{
    const auto number = [&](const QString& name) {
        bool isNumber = false;
        const int value = call.options.value(name).toInt(&isNumber);
        return isNumber ? value : -1;
    };
    const QFileInfo folder(call.arguments.first());
    const bool isHere = !call.options.isSet(u"on-machine"_s) && (folder.isDir() || machine.ssh.isEmpty());
    return {.folder = isHere ? folder.absoluteFilePath() : call.arguments.first(),
            .machine = isHere ? QString() : machine.name,
            .only = call.options.values(u"only"_s),
            .flags = call.options.value(u"flags"_s).trimmed(),
            .command = call.options.value(u"command"_s).trimmed(),
            .resultFile = call.options.value(u"results"_s),
            .seconds = number(u"seconds"_s),
            .retries = number(u"retries"_s)};
}

Result<TestSuitePtr> readSuiteOn(const Machine& machine, const SuiteSource& source)
{
    WorkspaceThread unused;
    Jobs jobs(unused, Channel::Prompts::OnTerminal);
    QEventLoop loop;
    Result<QByteArray> packed;
    fetchSuite(jobs.queueFor(machine), source, &loop, [&](const Result<QByteArray>& fetched) {
        packed = fetched;
        loop.quit();
    });
    loop.exec();
    return packed.and_then([&](const QByteArray& bytes) { return readFetchedSuite(source, bytes); });
}

Exit launchSuite(const Invocation& call, const Machine& machine, const TestSuite& suite)
{
    const QList<CellKey> possible = cellsForSuite(machine, suite);
    if (possible.isEmpty()) {
        return conclude(Result<>(fail(cannotBuildSuite(machine, suite))));
    }
    const Result<QList<CellKey>> cellKeys = chooseAmong(possible, machine, suite.name, call.options);
    if (!cellKeys) {
        return conclude(cellKeys);
    }
    const Result<SuiteResultsPtr> known =
        Workspace::open(call.workspace, Workspace::Missing::Create).and_then([&](Workspace&& workspace) {
            return workspace.results();
        });
    if (!known) {
        return conclude(known);
    }
    const QList<TestRequest> requests =
        testsIn(suite, *cellKeys, call.options.isSet(u"missing"_s) ? known->get() : nullptr);
    if (requests.isEmpty()) {
        print(u"Every test has a result already.\n"_s);
        return Exit::Done;
    }
    const Result<QList<JobPlan>> plans = planSuite(machine, suite, requests, jobsOf(call.options));
    if (!plans) {
        return conclude(plans);
    }
    const Result<> remembered = trustedcommands::remember(plans->first().ownCommands.keys()).and_then([&] {
        return recentsuites::remember(suite.source);
    });
    if (!remembered) {
        warn(remembered.error().message);
    }
    if (const QString warning = warningOfNamesake(suite, **known); !warning.isEmpty()) {
        warn(warning);
    }
    showProgress(suite.label() + u".\n"_s);
    return launch(launchesOf(machine, *plans), call);
}

Exit runSuite(const Invocation& call)
{
    const Result<Machine> machine = chosenMachine(call);
    if (!machine) {
        return conclude(machine);
    }
    const SuiteSource source = suiteSourceOf(call, *machine);
    if (const Result<> valid = validate(source); !valid) {
        return badUsage(valid.error().message);
    }
    const Result<TestSuitePtr> suite =
        source.machine.isEmpty() ? readLocalSuite(source) : readSuiteOn(*machine, source);
    return suite ? launchSuite(call, *machine, **suite) : conclude(suite);
}

} // namespace

Command suiteCommand()
{
    const QList<QCommandLineOption> own{
        {u"only"_s, u"Only the tests whose name, file or folder matches. May be repeated."_s, u"GLOB"_s},
        {u"missing"_s, u"Only the tests that have no result yet."_s},
        {u"on-machine"_s, u"FOLDER is on the machine, even if this computer has one of that name."_s},
        {u"flags"_s, u"Add these flags to every build."_s, u"FLAGS"_s},
        {u"seconds"_s, u"Stop a test after N seconds. Default: 60, or 3600 for a whole command."_s, u"N"_s, u"0"_s},
        {u"retries"_s, u"Try a failure again up to N times."_s, u"N"_s, u"1"_s},
        {u"command"_s, u"Build and run the tests with this shell code, which calls $FC, $CC and $CXX."_s, u"CODE"_s},
        {u"results"_s, u"The command leaves its results in this file."_s, u"FILE"_s}};
    return {.name = u"suite"_s,
            .synopsis = u"FOLDER --machine NAME"_s,
            .purpose = u"Run a test suite's checkout, which is here or on the machine."_s,
            .options = QList{machineOption()} + cellOptions() + own + submittingOptions(),
            .requiredOptions = {u"machine"_s},
            .fewestArguments = 1,
            .mostArguments = 1,
            .run = runSuite};
}

} // namespace faultline::cli
