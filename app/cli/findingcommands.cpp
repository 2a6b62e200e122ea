#include "app/cli/commands.h"

#include "app/cli/findingtext.h"
#include "models/domain/finding/checkwarnings.h"
#include "models/formats/findingjson.h"
#include "models/workspace/edit/newfinding.h"
#include "models/workspace/machines.h"
#include "models/workspace/workspace.h"

#include <QFileInfo>

namespace faultline::cli {
namespace {

using Missing = Workspace::Missing;

Exit create(const Invocation& call)
{
    NewFinding request{
        .id = call.arguments.first(),
        .title = call.options.value(u"title"_s),
        .paths = call.arguments.mid(1),
        .check = {.expect = call.options.value(u"expect"_s), .symptoms = call.options.values(u"symptom"_s)},
        .flags = call.options.value(u"flags"_s),
        .model = fromKey<Model>(call.options.value(u"model"_s)),
        .build = call.options.values(u"build"_s).join(u'\n'),
        .run = call.options.values(u"run"_s).join(u'\n'),
        .launcher = call.options.value(u"launcher"_s),
        .summary = call.options.value(u"summary"_s),
        .workaround = call.options.value(u"workaround"_s),
        .sameAs = call.options.value(u"same-as"_s)};
    for (const QString& entry : call.options.values(u"control"_s)) {
        const QString what = entry.section(u'=', 0, -2);
        if (!entry.contains(u'=') || what.trimmed().isEmpty()) {
            return badUsage(u"--control is written like \"without the clause=control.f90\"."_s);
        }
        request.controls.emplaceBack(what, entry.section(u'=', -1));
    }
    for (const QString& entry : call.options.values(u"file-flags"_s)) {
        if (!entry.contains(u'=')) {
            return badUsage(u"--file-flags is written like main.f90=-O0."_s);
        }
        request.fileFlags[QFileInfo(entry.section(u'=', 0, 0)).fileName()] += u' ' + entry.section(u'=', 1);
    }
    if (call.options.isSet(u"model"_s) && !request.model) {
        return badUsage(u"--model is one of: "_s + keysOf<Model>().join(u", "_s));
    }
    for (const auto& [name, limit] : {std::pair(u"compile-seconds"_s, &request.check.compileSeconds),
                                      {u"run-seconds"_s, &request.check.runSeconds},
                                      {u"memory-mib"_s, &request.check.memoryMib}}) {
        *limit = call.options.isSet(name) ? call.options.value(name).toInt() : *limit;
    }
    return conclude(readNewFinding(request, call.workspace).and_then([&](const ImportedFinding& imported) {
        return Workspace::open(call.workspace, Missing::Create).and_then([&](Workspace&& workspace) {
            return workspace.create(imported).transform(
                [&] { std::ranges::for_each(checkWarnings(imported.values.check, imported.files), warn); });
        });
    }));
}

void warnOfUnreadableMachines()
{
    if (const QString error = machines::configured().error; !error.isEmpty()) {
        warn(error + u" Until that is mended, runs under an older set-up may show as current."_s);
    }
}

Result<> printList(Workspace& workspace, const Invocation& call)
{
    const QString query = call.arguments.join(u' ');
    Result<QList<Summary>> summaries = workspace.list(query);
    if (!summaries) {
        return fail(summaries);
    }
    const bool all = call.options.isSet(u"all"_s) || Query::parse(query).includes({FacetKind::Is, u"set-aside"_s});
    summaries->removeIf([&](const Summary& summary) { return !summary.published && !all; });
    QList<Matrix> matrices;
    if (call.options.isSet(u"cells"_s)) {
        for (const Summary& summary : std::as_const(*summaries)) {
            const Result<FindingPtr> finding = workspace.finding(summary.id);
            if (!finding) {
                return fail(finding);
            }
            matrices << (*finding)->matrix;
        }
    }
    print(call.options.isSet(u"json"_s) ? listJson(*summaries, matrices) : listText(*summaries, matrices));
    return {};
}

Exit list(const Invocation& call)
{
    warnOfUnreadableMachines();
    return conclude(Workspace::open(call.workspace, Missing::Fail).and_then([&](Workspace&& workspace) {
        return printList(workspace, call);
    }));
}

Exit show(const Invocation& call)
{
    warnOfUnreadableMachines();
    return conclude(Workspace::open(call.workspace, Missing::Fail)
                        .and_then([&](Workspace&& workspace) { return workspace.finding(call.arguments.first()); })
                        .transform([&](const FindingPtr& finding) {
                            print(call.options.isSet(u"json"_s) ? findingJson(*finding) : findingText(*finding));
                        }));
}

Exit applyEdit(const Invocation& call, const Edit& edit)
{
    return conclude(Workspace::open(call.workspace, Missing::Fail).and_then([&](Workspace&& workspace) {
        return workspace.edit(call.arguments.first(), edit);
    }));
}

Exit verdict(const Invocation& call)
{
    const std::optional<Legality> value = fromKey<Legality>(call.arguments[1]);
    if (!value) {
        return badUsage(
            u"“%1” is not a verdict. Choose one of: %2."_s.arg(call.arguments[1], keysOf<Legality>().join(u", "_s)));
    }
    return applyEdit(call, edits::setVerdict(value, call.options.value(u"why"_s)));
}

Exit cite(const Invocation& call)
{
    Result<QList<Citation>> citations = parseCitations(call.arguments.mid(1).join(u' '));
    if (!citations) {
        return conclude(citations);
    }
    if (call.options.isSet(u"quote"_s)) {
        for (Citation& citation : *citations) {
            citation.quote = call.options.value(u"quote"_s).simplified();
        }
    }
    return applyEdit(call, edits::addCitations(*citations));
}

} // namespace

QList<Command> findingCommands()
{
    const QCommandLineOption json(u"json"_s, u"Print JSON."_s);
    return {
        {.name = u"new"_s,
         .synopsis = u"ID FILE... --expect P --symptom P"_s,
         .purpose = u"Make a finding from source files, compiled in the order given."_s,
         .options = {{u"expect"_s, u"What a correct run does, such as out:check=pass."_s, u"P"_s},
                     {u"symptom"_s, u"What the bug does, such as wrong or crash:. May be repeated."_s, u"P"_s},
                     {u"title"_s, u"Default: the id."_s, u"T"_s},
                     {u"summary"_s, u"What happens, in a few sentences."_s, u"TEXT"_s},
                     {u"workaround"_s, u"How to avoid it."_s, u"TEXT"_s},
                     {u"same-as"_s, u"A finding of the same defect."_s, u"ID"_s},
                     {u"control"_s, u"The program with one change, which must pass. May be repeated."_s,
                      u"WHAT=FILE"_s},
                     {u"flags"_s, u"Compiler flags to add to each toolchain's own."_s, u"FLAGS"_s},
                     {u"model"_s, u"omp, acc or omp+acc. Default: by the directives."_s, u"M"_s},
                     {u"compile-seconds"_s, u"Time limit for each compiler command. Default: 300."_s, u"N"_s},
                     {u"run-seconds"_s, u"Time limit for the program. Default: 120."_s, u"N"_s},
                     {u"memory-mib"_s, u"Memory limit for each step. Default: 32768."_s, u"N"_s},
                     {u"file-flags"_s, u"Flags for one file. May be repeated."_s, u"FILE=FLAGS"_s},
                     {u"build"_s, u"A shell line that builds repro with $FC, $CC or $CXX. May be repeated."_s,
                      u"CODE"_s},
                     {u"run"_s, u"A shell line in place of ./repro. May be repeated."_s, u"CODE"_s},
                     {u"launcher"_s, u"Words before the program, such as \"mpirun -n 2\"."_s, u"WORDS"_s}},
         .requiredOptions = {u"expect"_s, u"symptom"_s},
         .fewestArguments = 2,
         .mostArguments = anyNumber,
         .run = create},
        {.name = u"list"_s,
         .synopsis = u"[QUERY]"_s,
         .purpose = u"List the published findings that match QUERY: words, and filters such as family:CCE."_s,
         .options = {json, {u"cells"_s, u"Add each matrix."_s}, {u"all"_s, u"Include findings that were set aside."_s}},
         .mostArguments = anyNumber,
         .run = list},
        {.name = u"show"_s,
         .synopsis = u"ID"_s,
         .purpose = u"Show one finding, whole."_s,
         .options = {json},
         .fewestArguments = 1,
         .mostArguments = 1,
         .run = show},
        {.name = u"verdict"_s,
         .synopsis = u"ID legal|illegal|unspecified|disputed --why TEXT"_s,
         .purpose = u"Rule on a program's legality."_s,
         .options = {{u"why"_s, u"The reason."_s, u"TEXT"_s}},
         .requiredOptions = {u"why"_s},
         .fewestArguments = 2,
         .mostArguments = 2,
         .run = verdict},
        {.name = u"cite"_s,
         .synopsis = u"ID \"OpenMP 5.2 §15.8.4 p.311 l.29-30\""_s,
         .purpose = u"Add a citation."_s,
         .options = {{u"quote"_s, u"The specification's words."_s, u"TEXT"_s}},
         .fewestArguments = 2,
         .mostArguments = anyNumber,
         .run = cite},
    };
}

} // namespace faultline::cli
