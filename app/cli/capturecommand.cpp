#include "app/cli/commands.h"
#include "app/cli/jobs/following.h"
#include "models/domain/base/shell.h"
#include "models/domain/check/checkwords.h"
#include "models/jobs/capture.h"
#include "models/jobs/capturedfinding.h"
#include "models/remote/thiscomputer.h"
#include "models/workspace/machines.h"

#include <QDir>
#include <QEventLoop>

namespace faultline::cli {

namespace {

Result<Machine> machineToCaptureOn(const QCommandLineParser& options)
{
    return machines::load().and_then([&](const QList<Machine>& all) -> Result<Machine> {
        if (options.isSet(u"machine"_s)) {
            return machines::named(all, options.value(u"machine"_s));
        }
        const auto local = std::ranges::find_if(all, [](const Machine& machine) {
            return machine.ssh.isEmpty() && machine.scheduler == SchedulerKind::Direct;
        });
        if (local != all.end()) {
            return *local;
        }
        Machine detected = detectThisComputer();
        detected.name += std::ranges::contains(all, detected.name, &Machine::name) ? u"-direct"_s : QString();
        return detected;
    });
}

Result<CaptureRequest> captureRequestOf(const Invocation& call)
{
    return machineToCaptureOn(call.options).transform([&](const Machine& machine) {
        // One word is shell code. Several were split by the user's shell already, and stay as they are.
        QStringList words = call.arguments.mid(1);
        if (words.size() > 1) {
            std::ranges::transform(words, words.begin(), shell::literal);
        }
        const QString folder = call.options.value(u"in"_s);
        return CaptureRequest{
            machine, machine.ssh.isEmpty() && !folder.startsWith(u'~') ? QDir().absoluteFilePath(folder) : folder,
            words.join(u' '), call.options.value(u"seconds"_s).toInt()};
    });
}

void printCaptured(const CapturedFinding& captured, const NewFinding& request)
{
    constexpr qsizetype mostListed = 40;
    const QList<SourceFile>& files = captured.variant.program.files;
    print(u"%1\nCopied %2 from %3:\n"_s.arg(request.title, counted(files.size(), u"file"), captured.root));
    for (const SourceFile& file : files.mid(0, mostListed)) {
        print(u"  %1\n"_s.arg((file.name + u"  "_s + file.flags).trimmed()));
    }
    if (files.size() > mostListed) {
        print(u"  and %1 more\n"_s.arg(files.size() - mostListed));
    }
    print((summaryOf(captured) << captured.notes << checkInWords(request.check, request.stopAfter)).join(u'\n') +
          u'\n');
}

void offerEntries(const MachineFit& fit, bool adds)
{
    if (fit.additions.isEmpty()) {
        return;
    }
    print(u"%1 lacks %2.\n"_s.arg(fit.machine.name, fit.additions.join(u", and "_s)));
    if (!adds && !(canAsk() && confirm(u"Add that to the machines file?"_s))) {
        print(u"That is used for one rerun now. With --add, a capture also saves it in the machines file.\n"_s);
    } else if (const Result<> saved = machines::change(machines::toEntriesOf(fit.machine))) {
        print(u"Added that to %1.\n"_s.arg(machines::filePath()));
    } else {
        warn(saved.error().message);
    }
}

/// Stores what was captured, and reruns it over the same connection.
Result<> keep(const CapturedFinding& captured, const Invocation& call, Workspace& workspace, Jobs& jobs)
{
    NewFinding request = newFindingFrom(captured);
    request.id = call.arguments.first();
    request.title = call.options.isSet(u"title"_s) ? call.options.value(u"title"_s) : request.title;
    request.check.expect = call.options.isSet(u"expect"_s) ? call.options.value(u"expect"_s) : request.check.expect;
    request.check.symptoms =
        call.options.isSet(u"symptom"_s) ? call.options.values(u"symptom"_s) : request.check.symptoms;
    printCaptured(captured, request);
    offerEntries(captured.fit, call.options.isSet(u"add"_s));
    return storeCaptured(workspace, request, captured).transform([&](const JobPlan& plan) {
        jobs.launch(captured.fit.machine, plan, Rerun::FollowMode::Wait);
    });
}

Result<CapturedFinding> runCapture(const CaptureRequest& request, Jobs& jobs)
{
    Capture capture(jobs.queueFor(request.machine), request);
    QEventLoop loop;
    Result<CapturedFinding> found;
    QObject::connect(&capture, &Capture::transcript, &loop, &showProgress);
    QObject::connect(&capture, &Capture::progressed, &loop, [&, shown = QString()] mutable {
        if (const QString status = capture.status(); std::exchange(shown, status) != status) {
            showProgress(status + u'\n');
        }
    });
    QObject::connect(&jobs, &Jobs::cancelRequested, &capture, &Capture::cancel);
    QObject::connect(&capture, &Capture::done, &loop, [&](const Result<CapturedFinding>& result) {
        found = result;
        loop.quit();
    });
    capture.start();
    loop.exec();
    return found;
}

Exit capture(const Invocation& call)
{
    const QString& id = call.arguments.first();
    if (call.options.value(u"seconds"_s).toInt() < 1) {
        return badUsage(u"--seconds is a whole number, 1 or more."_s);
    }
    // Whatever would refuse the finding must do so before the command has run.
    const Result<CaptureRequest> request =
        checkFindingId(id)
            .and_then(
                [&] { return validate(Check{call.options.value(u"expect"_s), call.options.values(u"symptom"_s)}); })
            .and_then([&] { return captureRequestOf(call); });
    Result<Workspace> workspace =
        request.and_then([&](const auto&) { return Workspace::open(call.workspace, Workspace::Missing::Create); });
    if (!workspace) {
        return conclude(workspace);
    }
    if (workspace->finding(id)) {
        return conclude(Result<>(fail(u"The id “%1” is in use in %2. Choose another."_s.arg(id, call.workspace))));
    }
    Result<CapturedFinding> captured = fail(u"The capture did not start."_s);
    Result<> kept;
    follow(call.workspace, OnInterrupt::Cancel, [&](Jobs& jobs) {
        captured = runCapture(*request, jobs);
        kept = captured.and_then([&](const CapturedFinding& found) { return keep(found, call, *workspace, jobs); });
    });
    if (!kept || !captured) {
        return kept ? conclude(captured) : conclude(kept);
    }
    return conclude(confirmCaptured(*workspace, id, *captured).transform([&](const Confirmation& confirmation) {
        print(u"%1: %2\n"_s.arg(id, confirmation.text));
    }));
}

} // namespace

Command captureCommand()
{
    return {
        .name = u"capture"_s,
        .synopsis = u"ID [--machine NAME] [--in FOLDER] -- COMMAND..."_s,
        .purpose = u"Run a failing command once, and make a finding of it."_s,
        .options = {{u"machine"_s, u"Where to run it. Default: this computer."_s, u"NAME"_s},
                    {u"in"_s, u"The folder to run it in. Default: the current one, or the home folder there."_s,
                     u"FOLDER"_s},
                    {u"expect"_s, u"What a correct run does."_s, u"P"_s},
                    {u"symptom"_s, u"What the bug does. Default: from the error message. May be repeated."_s, u"P"_s},
                    {u"title"_s, u"Default: from the error message."_s, u"T"_s},
                    {u"seconds"_s, u"After this long, the command is taken to hang. Default: 3600."_s, u"N"_s,
                     u"3600"_s},
                    {u"add"_s, u"Save its toolchain and target in the machines file, if that lacks them."_s}},
        .fewestArguments = 2,
        .mostArguments = anyNumber,
        .run = capture};
}

} // namespace faultline::cli
