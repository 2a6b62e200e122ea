#include "app/cli/commands.h"
#include "models/workspace/import/specificationpaths.h"
#include "models/workspace/workspace.h"

#include <future>

namespace faultline::cli {
namespace {

using namespace std::chrono_literals;
using Missing = Workspace::Missing;

Exit importInto(Workspace& workspace, const Inputs& inputs)
{
    Progress progress;
    std::future<Result<ImportOutcome>> work =
        std::async(std::launch::async, [&] { return workspace.import(inputs, progress); });
    while (work.wait_for(200ms) == std::future_status::timeout) {
        showPassing(u"Importing: %1%"_s.arg(progress.percent()));
    }
    showPassing({});

    const Result<ImportOutcome> report = work.get();
    if (!report) {
        return conclude(report);
    }
    for (const QString& problem : report->errors + report->warnings) {
        warn(problem);
    }

    for (const SuiteFile& file : report->unlabelled) {
        const QString proposal = file.labels.toolchain.isEmpty() && !file.proposedToolchain.isEmpty()
                                     ? u" Its outputs suggest --toolchain \"%1\"."_s.arg(file.proposedToolchain)
                                     : QString();
        warn(u"%1 gives %2, so that is unknown. Import it again with --toolchain or --target.%3"_s.arg(
            file.path, file.lack(), proposal));
    }
    if (report->isNews()) {
        for (const ImportOutcome::Line& line : report->lines()) {
            print(u"%1: %2\n"_s.arg(line.id, line.what));
        }
    }
    print(report->summary().isEmpty() ? QString() : report->summary() + u'\n');
    return report->errors.isEmpty() ? Exit::Done : Exit::Failed;
}

Exit import(const Invocation& call)
{
    const SuiteLabels labels{call.options.value(u"toolchain"_s).simplified(),
                             call.options.value(u"target"_s).simplified()};
    if (const Result<> valid = validate(labels); !valid) {
        return badUsage(valid.error().message);
    }
    Inputs inputs = readInputs(call.arguments, call.workspace);
    if (inputs.isEmpty()) {
        std::ranges::for_each(inputs.errors, warn);
        return Exit::Failed;
    }
    if (labels != SuiteLabels() && !inputs.supply(labels)) {
        warn(u"--toolchain and --target were not used where a file names its own."_s);
    }
    Result<Workspace> workspace = Workspace::open(call.workspace, Missing::Create);
    return workspace ? importInto(*workspace, inputs) : conclude(workspace);
}

Exit registerSpecification(const Invocation& call)
{
    const Inputs inputs = readInputs(call.arguments, call.workspace);
    if (inputs.specifications.isEmpty()) {
        const QString notOne = u"%1: not a PDF."_s.arg(call.arguments.first());
        return conclude(Result<>(fail(
            call.arguments.first().endsWith(u".pdf", Qt::CaseInsensitive) ? inputs.errors.value(0, notOne) : notOne)));
    }
    std::ranges::for_each(inputs.specifications, specificationpaths::remember);
    Result<Workspace> workspace = Workspace::open(call.workspace, Missing::Create);
    return workspace ? importInto(*workspace, inputs) : conclude(workspace);
}

Exit refresh(const Invocation& call)
{
    Result<Workspace> workspace = Workspace::open(call.workspace, Missing::Fail);
    const Result<Inputs> inputs = workspace.and_then(&Workspace::inputsToRefresh);
    return inputs ? importInto(*workspace, *inputs) : conclude(inputs);
}

Exit exportWorkspace(const Invocation& call)
{
    const auto what = call.options.isSet(u"rows"_s) ? Workspace::Export::Reruns : Workspace::Export::Everything;
    return conclude(
        Workspace::open(call.workspace, Missing::Fail)
            .and_then([&](Workspace&& workspace) { return workspace.exportTo(call.arguments.first(), what); })
            .transform([](const QString& done) { print(done + u'\n'); }));
}

Exit writeBack(const Invocation& call)
{
    Result<Workspace> workspace = Workspace::open(call.workspace, Missing::Fail);
    WriteBack::Additions additions{.proposes = call.options.isSet(u"propose"_s)};
    if (call.options.isSet(u"add"_s) || call.options.isSet(u"add-none"_s)) {
        additions.ids = call.options.values(u"add"_s);
    }
    const Result<WriteBack> plan =
        workspace.and_then([&](Workspace& open) { return open.planWriteBack(call.arguments.first(), additions); });
    if (!plan) {
        return conclude(plan);
    }
    std::ranges::for_each(plan->kept + plan->advice + plan->refused, warn);
    for (const WriteBack::Candidate& candidate : plan->candidates) {
        if (!candidate.isChosen && !additions.ids) {
            warn(u"%1 stays in the workspace, where it was made. Add it with --add."_s.arg(candidate.id));
        }
    }
    for (const QString& ruling : plan->rulings) {
        warn(u"To make a legal verdict the checkout's own ruling, run: "_s + ruling);
    }
    if (call.options.isSet(u"dry-run"_s)) {
        print(plan->diff());
    } else if (const Result<QStringList> written = workspace->writeBack(*plan); !written) {
        return conclude(written);
    } else {
        std::ranges::for_each(*written, warn);
        print(plan->summary() + u'\n');
    }
    return plan->refused.isEmpty() ? Exit::Done : Exit::Failed;
}

} // namespace

QList<Command> transferCommands()
{
    return {
        {.name = u"import"_s,
         .synopsis = u"PATH..."_s,
         .purpose =
             u"Import checkouts, issue pages, issue data, result rows, test-suite results or other workspaces."_s,
         .options = {{u"toolchain"_s, u"For a file that names no toolchain."_s, u"T"_s},
                     {u"target"_s, u"For a file that names no target."_s, u"NAME"_s}},
         .fewestArguments = 1,
         .mostArguments = anyNumber,
         .run = import},
        {.name = u"spec"_s,
         .synopsis = u"PDF"_s,
         .purpose = u"Register a specification. Citations of its version are checked from then on."_s,
         .fewestArguments = 1,
         .mostArguments = 1,
         .run = registerSpecification},
        {.name = u"refresh"_s, .purpose = u"Read what has changed in each imported checkout."_s, .run = refresh},
        {.name = u"write-back"_s,
         .synopsis = u"CHECKOUT"_s,
         .purpose = u"Write your edits and decisions into a checkout, or into a team's git folder."_s,
         .options = {{u"dry-run"_s, u"Print the diff, and write nothing."_s},
                     {u"add"_s, u"Add this finding of your own. Without it, a team's folder gets them all."_s, u"ID"_s},
                     {u"add-none"_s, u"Add no finding of your own to a team's folder."_s},
                     {u"propose"_s, u"Put the added findings into proposed/, without an index entry."_s}},
         .fewestArguments = 1,
         .mostArguments = 1,
         .run = writeBack},
        {.name = u"export"_s,
         .synopsis = u"FILE"_s,
         .purpose = u"Write the whole workspace as JSON that imports again."_s,
         .options = {{u"rows"_s, u"Write only the reruns, as result rows; gzipped if FILE ends in .gz."_s}},
         .fewestArguments = 1,
         .mostArguments = 1,
         .run = exportWorkspace},
    };
}

} // namespace faultline::cli
