#include "app/allocator.h"
#include "app/cli/commands.h"
#include "models/domain/report/releasereport.h"
#include "models/formats/comparisonjson.h"
#include "models/formats/report.h"
#include "models/items/reportfile.h"
#include "models/items/suitetables.h"
#include "models/items/tables.h"
#include "models/workspace/transfer/reporting.h"
#include "models/workspace/workspace.h"

#include <iostream>

namespace faultline::cli {
namespace {

Exit results(const Invocation& call)
{
    Result<Workspace> workspace = Workspace::open(call.workspace, Workspace::Missing::Fail);
    return conclude(workspace.and_then(&Workspace::results).transform([&](const SuiteResultsPtr& all) {
        print(call.options.isSet(u"json"_s) ? totalsJson(*all) : report::plain(tables::totals(*all)));
    }));
}

Result<Pairing> pairingOf(const ComparisonData& comparisonData, const Invocation& call)
{
    Pairing pairing{.oldTarget = call.options.value(u"old-target"_s), .newTarget = call.options.value(u"new-target"_s)};
    for (const auto& [label, toolchain, target] :
         {std::tuple(call.arguments.first(), &pairing.older, pairing.oldTarget),
          {call.arguments.last(), &pairing.newer, pairing.newTarget}}) {
        const Result<Toolchain> known = comparisonData.toolchainNamed(label);
        if (!known) {
            return fail(known);
        }
        *toolchain = *known;
        if (!target.isEmpty() && !comparisonData.targetsOf(*known).contains(target)) {
            return fail(u"%1 has no target “%2”. It has: %3."_s.arg(label, target,
                                                                    comparisonData.targetsOf(*known).join(u", "_s)));
        }
    }
    return pairing;
}

/// Writes the release report, and returns its answer.
Result<QString> writeComparison(Workspace& workspace, const ComparisonPtr& comparison, const QString& path)
{
    return readFindingFacts(workspace, *comparison).and_then([&](const FindingFacts& facts) {
        const ReportPage page = releaseReport(*comparison, facts, QDate::currentDate());
        return writeReportFile(page, tables::comparison(comparison, comparison->rows.size()), path, workspace.path())
            .transform([&] { return page.answer.headline; });
    });
}

Result<Pairing> pairingToReport(const ComparisonData& comparisonData, const Invocation& call)
{
    return comparisonData.toolchainNamed(call.arguments.first())
        .and_then([&](const Toolchain& newer) -> Result<Pairing> {
            if (!call.options.isSet(u"since"_s)) {
                return Pairing{releaseBefore(newer, comparisonData.testedToolchains()), newer};
            }
            const Result<Toolchain> older = comparisonData.toolchainNamed(call.options.value(u"since"_s));
            if (older && *older == newer) {
                return fail(u"--since must name another toolchain than %1."_s.arg(newer.label()));
            }
            return older.transform([&](const Toolchain& known) { return Pairing{known, newer}; });
        });
}

Exit reportOnRelease(const Invocation& call)
{
    Result<Workspace> workspace = Workspace::open(call.workspace, Workspace::Missing::Fail);
    const Result<ComparisonData> comparisonData = workspace.and_then(&Workspace::comparisonData);
    const Result<Pairing> pairing =
        comparisonData.and_then([&](const ComparisonData& all) { return pairingToReport(all, call); });
    if (!pairing) {
        return conclude(pairing);
    }
    const auto comparison = std::make_shared<const Comparison>(Comparison::of(*comparisonData, *pairing));
    return conclude(
        writeComparison(*workspace, comparison, call.arguments.last()).transform([&](const QString& answer) {
            print(u"%1\n%2: %3\n"_s.arg(answer, pairing->title(), comparison->tally.summary()));
        }));
}

Exit compare(const Invocation& call)
{
    if (call.options.value(u"old-target"_s).isEmpty() != call.options.value(u"new-target"_s).isEmpty()) {
        return badUsage(u"--old-target and --new-target go together."_s);
    }
    Result<Workspace> workspace = Workspace::open(call.workspace, Workspace::Missing::Fail);
    const Result<ComparisonData> comparisonData = workspace.and_then(&Workspace::comparisonData);
    const Result<Pairing> pairing =
        comparisonData.and_then([&](const ComparisonData& all) { return pairingOf(all, call); });
    if (!pairing) {
        return conclude(pairing);
    }
    releaseFreedMemory();
    const auto comparison = std::make_shared<const Comparison>(Comparison::of(*comparisonData, *pairing));
    const QString path = call.options.value(u"export"_s);
    if (call.options.isSet(u"export"_s)) {
        return conclude(writeComparison(*workspace, comparison, path));
    }
    if (call.options.isSet(u"json"_s)) {
        writeComparisonJson(*comparison, [](QByteArrayView piece) { std::cout.write(piece.data(), piece.size()); });
        return Exit::Done;
    }
    const qsizetype news =
        comparison->count(Change::Regressed) + comparison->count(Change::Fixed) + comparison->count(Change::Changed);
    const Table table = tables::comparison(comparison, news);
    print(u"%1: %2\n"_s.arg(table.title, table.notes.join(u' ')) +
          (news > 0 ? u'\n' + report::plain(table) : QString()));
    return Exit::Done;
}

} // namespace

QList<Command> compareCommands()
{
    const QCommandLineOption json(u"json"_s, u"Print JSON."_s);
    return {
        {.name = u"results"_s,
         .purpose = u"Test-suite totals for each toolchain and target."_s,
         .options = {json},
         .run = results},
        {.name = u"compare"_s,
         .synopsis = u"OLD NEW"_s,
         .purpose = u"Compare two toolchains, over findings and suite tests."_s,
         .options = {json,
                     {u"old-target"_s, u"Compare this target of OLD…"_s, u"T"_s},
                     {u"new-target"_s, u"…with this one of NEW. Default: each target with itself."_s, u"T"_s},
                     {u"export"_s, u"Write the report (.html, .md, .pdf, .png) or every row (.csv)."_s, u"FILE"_s}},
         .fewestArguments = 2,
         .mostArguments = 2,
         .run = compare,
         .draws = [](const Invocation& call) { return isDrawnReport(call.options.value(u"export"_s)); }},
        {.name = u"report"_s,
         .synopsis = u"NEW FILE"_s,
         .purpose = u"Write the report on a release: .html, .md, .pdf, .png or .csv."_s,
         .options = {{u"since"_s, u"Compare with this toolchain. Default: the release before NEW."_s, u"OLD"_s}},
         .fewestArguments = 2,
         .mostArguments = 2,
         .run = reportOnRelease,
         .draws = [](const Invocation& call) { return isDrawnReport(call.arguments.last()); }},
    };
}

} // namespace faultline::cli
