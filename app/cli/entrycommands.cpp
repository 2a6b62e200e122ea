#include "app/cli/commands.h"
#include "models/domain/finding/checkwarnings.h"
#include "models/formats/textfile.h"
#include "models/workspace/edit/newfinding.h"
#include "models/workspace/workspace.h"

#include <QFileInfo>

namespace faultline::cli {

namespace {

QList<QCommandLineOption> findingOptions()
{
    return {
        {u"expect"_s, u"What a correct run does, such as ok or \"prints:sum = 10\"."_s, u"P"_s},
        {u"symptom"_s, u"What the bug does, such as wrong or crash:. May be repeated."_s, u"P"_s},
        {u"title"_s, u"Default: the id."_s, u"T"_s},
        {u"summary"_s, u"What happens, in a few sentences."_s, u"TEXT"_s},
        {u"workaround"_s, u"How to avoid it."_s, u"TEXT"_s},
        {u"same-as"_s, u"The finding of which this is a duplicate."_s, u"ID"_s},
        {u"control"_s, u"One of the program's files with one change, which must pass. May be repeated."_s,
         u"WHAT=FILE"_s},
        {u"flags"_s, u"Compiler flags to add to each toolchain's own."_s, u"FLAGS"_s},
        {u"family-flags"_s, u"Flags for one compiler family. May be repeated."_s, u"FAMILY=FLAGS"_s},
        {u"file-flags"_s, u"Flags for one file. May be repeated."_s, u"FILE=FLAGS"_s},
        {u"model"_s, u"omp, acc, omp+acc or none. Default: by the directives."_s, u"M"_s},
        {u"env"_s, u"A variable to build and run with. May be repeated."_s, u"NAME=value"_s},
        {u"args"_s, u"The program's arguments."_s, u"WORDS"_s},
        {u"stdin"_s, u"The file that is the program's standard input."_s, u"FILE"_s},
        {u"run-in"_s, u"The subfolder in which the program starts."_s, u"FOLDER"_s},
        {u"stop-after"_s, u"compile or link, for a bug that needs no run. Default: run."_s, u"STEP"_s},
        {u"compile-seconds"_s, u"Time limit for each compiler command. Default: 300."_s, u"N"_s},
        {u"run-seconds"_s, u"Time limit for the program. Default: 120."_s, u"N"_s},
        {u"memory-mib"_s, u"Memory limit for each step. Default: 32768."_s, u"N"_s},
        {u"build"_s, u"A shell line that builds repro with $FC, $CC or $CXX. May be repeated."_s, u"CODE"_s},
        {u"run"_s, u"A shell line in place of ./repro. May be repeated."_s, u"CODE"_s},
        {u"launcher"_s, u"Words before the program, such as \"mpirun -n 2\"."_s, u"WORDS"_s},
        {u"observed"_s, u"The output of a failure seen elsewhere. It needs --toolchain and --target."_s, u"FILE"_s},
        {u"toolchain"_s, u"The compiler that printed it, such as \"CCE 21.0.3\"."_s, u"T"_s},
        {u"target"_s, u"The device that it was for, such as MI250X."_s, u"T"_s},
        {u"observed-command"_s, u"A command that printed it. Reruns do not use it. May be repeated."_s, u"CODE"_s},
    };
}

/// Returns an error if an option is not written as it must be. It reads no file.
Result<> checkUsage(const QCommandLineParser& options)
{
    for (const QString& entry : options.values(u"control"_s)) {
        if (!entry.contains(u'=') || entry.section(u'=', 0, -2).trimmed().isEmpty()) {
            return fail(u"--control is written like \"without the clause=control.f90\"."_s);
        }
    }
    if (!std::ranges::all_of(options.values(u"file-flags"_s),
                             [](const QString& entry) { return entry.contains(u'='); })) {
        return fail(u"--file-flags is written like main.f90=-O0."_s);
    }
    if (options.isSet(u"model"_s) && !fromKey<Model>(options.value(u"model"_s))) {
        return fail(u"--model is one of: "_s + keysOf<Model>().join(u", "_s));
    }
    if (options.isSet(u"stop-after"_s) && !fromKey<LastStep>(options.value(u"stop-after"_s))) {
        return fail(u"--stop-after is one of: "_s + keysOf<LastStep>().join(u", "_s));
    }
    const bool observed = options.isSet(u"observed"_s);
    if (options.isSet(u"toolchain"_s) != observed || options.isSet(u"target"_s) != observed ||
        (options.isSet(u"observed-command"_s) && !observed)) {
        return fail(u"--observed, --toolchain and --target go together."_s);
    }
    if (observed && !parseToolchain(options.value(u"toolchain"_s))) {
        return fail(u"--toolchain is a family and a version, such as \"GCC 14.2.0\"."_s);
    }
    const auto given = [&](const QString& name) { return nonBlankLines(options.values(name).join(u'\n')); };
    return Extras().setFlags(given(u"family-flags"_s)).and_then([&] { return Extras().setVariables(given(u"env"_s)); });
}

Result<> addObserved(NewFinding& request, const QCommandLineParser& options)
{
    if (!options.isSet(u"observed"_s)) {
        return {};
    }
    const QString path = options.value(u"observed"_s);
    return readFileBytes(path).and_then([&](const QByteArray& bytes) -> Result<> {
        const QString output = SourceFile::of({}, bytes).text;
        if (output.trimmed().isEmpty()) {
            return fail(u"%1: the file is empty, or is not UTF-8 text."_s.arg(path));
        }
        const CellKey cellKey{parseToolchain(options.value(u"toolchain"_s)).value_or(Toolchain()),
                              options.value(u"target"_s).simplified()};
        request.reportedFailures << ReportedFailure{cellKey, options.values(u"observed-command"_s).join(u'\n'), output};
        return {};
    });
}

/// Sets what the options give, and leaves the rest. An option that may be repeated replaces the whole list.
Result<> applyOptions(NewFinding& request, const Invocation& call)
{
    const QCommandLineParser& options = call.options;
    const auto given = [&](const QString& name) { return nonBlankLines(options.values(name).join(u'\n')); };
    request.paths = call.arguments.mid(1);
    for (const auto& [name, text] : {std::pair(u"title"_s, &request.title),
                                     {u"expect"_s, &request.check.expect},
                                     {u"flags"_s, &request.flags},
                                     {u"launcher"_s, &request.launcher},
                                     {u"summary"_s, &request.summary},
                                     {u"workaround"_s, &request.workaround},
                                     {u"same-as"_s, &request.sameAs},
                                     {u"args"_s, &request.arguments},
                                     {u"stdin"_s, &request.input},
                                     {u"run-in"_s, &request.runFolder}}) {
        *text = options.isSet(name) ? options.value(name) : *text;
    }
    for (const auto& [name, code] : {std::pair(u"build"_s, &request.build), {u"run"_s, &request.run}}) {
        *code = options.isSet(name) ? options.values(name).join(u'\n') : *code;
    }
    for (const auto& [name, limit] : {std::pair(u"compile-seconds"_s, &request.check.compileSeconds),
                                      {u"run-seconds"_s, &request.check.runSeconds},
                                      {u"memory-mib"_s, &request.check.memoryMib}}) {
        *limit = options.isSet(name) ? options.value(name).toInt() : *limit;
    }
    if (options.isSet(u"symptom"_s)) {
        request.check.symptoms = options.values(u"symptom"_s);
    }
    request.model = fromKey<Model>(options.value(u"model"_s)).or_else([&] { return request.model; });
    request.stopAfter = fromKey<LastStep>(options.value(u"stop-after"_s)).value_or(request.stopAfter);
    for (const QString& entry : options.values(u"control"_s)) {
        request.controls.emplaceBack(entry.section(u'=', 0, -2), entry.section(u'=', -1));
    }
    for (const QString& entry : options.values(u"file-flags"_s)) {
        request.fileFlags[entry.section(u'=', 0, 0)] += u' ' + entry.section(u'=', 1);
    }
    return (options.isSet(u"env"_s) ? request.extras.setVariables(given(u"env"_s)) : Result<>())
        .and_then([&] {
            return options.isSet(u"family-flags"_s) ? request.extras.setFlags(given(u"family-flags"_s)) : Result<>();
        })
        .and_then([&] { return addObserved(request, options); });
}

Exit create(const Invocation& call)
{
    if (const Result<> usage = checkUsage(call.options); !usage) {
        return badUsage(usage.error().message);
    }
    NewFinding request{.id = call.arguments.first()};
    QStringList warnings;
    const Result<ImportedFinding> imported =
        applyOptions(request, call).and_then([&] { return readNewFinding(request, call.workspace, &warnings); });
    if (!imported) {
        return conclude(imported);
    }
    return conclude(Workspace::open(call.workspace, Workspace::Missing::Create)
                        .and_then([&](Workspace&& workspace) { return workspace.create(*imported); })
                        .transform([&] {
                            std::ranges::for_each(warnings + checkWarnings(imported->values.check, imported->files),
                                                  warn);
                        }));
}

Exit change(const Invocation& call)
{
    if (const Result<> usage = checkUsage(call.options); !usage) {
        return badUsage(usage.error().message);
    }
    const auto applyAll = [&](NewFinding& request) -> Result<> {
        for (const QString& name : call.options.values(u"remove-file"_s)) {
            if (request.files.removeIf([&](const SourceFile& file) { return file.name == name; }) == 0) {
                return fail(u"%1 has no file “%2”."_s.arg(request.id, name));
            }
        }
        return applyOptions(request, call).transform([&] {
            // The input is read again even if the finding has a file of that name.
            if (const QString input = call.options.value(u"stdin"_s); QFileInfo(input).isFile()) {
                appendOnce(request.paths, input);
            }
        });
    };
    return conclude(Workspace::open(call.workspace, Workspace::Missing::Fail).and_then([&](Workspace&& workspace) {
        const QString& id = call.arguments.first();
        return workspace.editAsStep({id}, edits::changeFinding(applyAll, call.workspace)).and_then([&](qint64 step) {
            return workspace.finding(id).transform([&](const FindingPtr& finding) {
                std::ranges::for_each(step == 0 ? QStringList{u"Nothing has changed."_s} : checkWarnings(*finding),
                                      warn);
            });
        });
    }));
}

Exit editEach(const Invocation& call, const Edit& edit)
{
    QStringList ids = call.arguments;
    ids.removeDuplicates();
    return conclude(Workspace::open(call.workspace, Workspace::Missing::Fail).and_then([&](Workspace&& workspace) {
        return workspace.edit(ids, edit);
    }));
}

Exit restore(const Invocation& call)
{
    if (!call.arguments.isEmpty()) {
        return editEach(call, edits::restoreFinding());
    }
    return conclude(Workspace::open(call.workspace, Workspace::Missing::Fail)
                        .and_then([](Workspace&& workspace) { return workspace.removedFindings(); })
                        .transform([](const QStringList& ids) {
                            for (const QString& id : ids) {
                                print(id + u'\n');
                            }
                        }));
}

Exit replay(const Invocation& call, EditKind kind)
{
    return conclude(Workspace::open(call.workspace, Workspace::Missing::Fail)
                        .and_then([&](Workspace&& workspace) { return workspace.replay(kind); })
                        .and_then([&](const std::optional<UndoStep>& step) -> Result<> {
                            if (!step) {
                                return fail(u"There is nothing to %1."_s.arg(keyOf(kind)));
                            }
                            print(u"%1 the %2%3.\n"_s.arg(
                                kind == EditKind::Undo ? u"Undid"_s : u"Redid"_s,
                                step->field == Field::Removed ? QString() : u"change to the "_s, step->label()));
                            return {};
                        }));
}

} // namespace

QList<Command> entryCommands()
{
    return {
        {.name = u"new"_s,
         .synopsis = u"ID PATH..."_s,
         .purpose = u"Make a finding from source files or folders."_s,
         .options = findingOptions(),
         .fewestArguments = 2,
         .mostArguments = anyNumber,
         .run = create},
        {.name = u"edit"_s,
         .synopsis = u"ID [PATH...]"_s,
         .purpose = u"Change a finding with the options of new. Each file is added, or replaces one of its name."_s,
         .options = findingOptions() << QCommandLineOption(u"remove-file"_s, u"A file to take out. May be repeated."_s,
                                                           u"NAME"_s),
         .fewestArguments = 1,
         .mostArguments = anyNumber,
         .run = change},
        {.name = u"remove"_s,
         .synopsis = u"ID..."_s,
         .purpose = u"Remove findings of your own. They can be restored."_s,
         .fewestArguments = 1,
         .mostArguments = anyNumber,
         .run = [](const Invocation& call) { return editEach(call, edits::removeFinding()); }},
        {.name = u"restore"_s,
         .synopsis = u"[ID...]"_s,
         .purpose = u"Bring removed findings back, or list them."_s,
         .mostArguments = anyNumber,
         .run = restore},
        {.name = u"undo"_s,
         .purpose = u"Undo the last edit."_s,
         .run = [](const Invocation& call) { return replay(call, EditKind::Undo); }},
        {.name = u"redo"_s,
         .purpose = u"Redo the edit that was last undone."_s,
         .run = [](const Invocation& call) { return replay(call, EditKind::Redo); }},
    };
}

} // namespace faultline::cli
