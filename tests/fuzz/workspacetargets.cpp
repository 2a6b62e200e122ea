#include "models/formats/findingjson.h"
#include "models/workspace/ticketing.h"
#include "tests/fuzz/targets.h"
#include "tests/support/checkout.h"

namespace faultline::fuzz {
namespace {

using namespace test;

/// Imports a file, and checks that whatever was accepted can be shown, compared, written about and exported.
void importAndUse(const Sandbox& sandbox, const QString& path)
{
    Store store(sandbox.workspace());
    if (!store.workspace.import(readInputs({path}, sandbox.workspace()))) {
        require(store.list().isEmpty(), "a refused import changes nothing");
        return;
    }
    for (const Summary& summary : store.workspace.list().value_or(QList<Summary>())) {
        const Result<FindingPtr> finding = store.workspace.finding(summary.id);
        require(finding && !findingJson(**finding).isEmpty(), "a listed finding can be shown");
        std::ignore = composeTicket(store.workspace, summary.id, {Tracker::Gcc}, {});
    }
    const Result<ComparisonData> comparisonData = store.workspace.comparisonData();
    require(comparisonData.has_value(), "standings can be read");
    const QList<Toolchain> toolchains = comparisonData->toolchains();
    Comparison::of(*comparisonData, {toolchains.value(0), toolchains.value(1)});
    require(store.workspace.exportTo(sandbox.path("again.json"), Workspace::Export::Everything) &&
                readInputs({sandbox.path("again.json")}, {}).errors.isEmpty(),
            "an export reads back");
}

void takeExport(const QByteArray& input)
{
    const Sandbox sandbox;
    importAndUse(sandbox, writeFile(sandbox.path("in.json"), input));
}

QByteArrayList exports()
{
    const Sandbox sandbox;
    Database(sandbox.workspace(), Database::Missing::Create).executeScript(readBytes(fixturePath("workspace-1.sql")));
    must(Store(sandbox.workspace()).workspace.exportTo(sandbox.path("all.json"), Workspace::Export::Everything));
    return {readBytes(sandbox.path("all.json"))};
}

const QStringList checkoutFiles{"catalog/machines.yaml",      "catalog/toolchains.yaml",
                                "data/findings/index.yaml",   "data/findings/reviews/sum.json",
                                "data/findings/sum.f90",      "data/vendor/checks/cases.json",
                                "site/inputs/citations.json", "data/vendor/checks/results-site/a.jsonl.gz"};

/// The first byte says which file of the fixture checkout the rest replaces.
void takeCheckoutFile(const QByteArray& input)
{
    const Sandbox sandbox;
    const Checkout checkout(sandbox);
    const qsizetype which = input.isEmpty() ? 0 : uchar(input[0]) % checkoutFiles.size();
    writeFile(checkout.path(checkoutFiles[which]), input.mid(1));
    importAndUse(sandbox, checkout.root());
}

QByteArrayList checkoutSeeds()
{
    QByteArrayList seeds;
    for (const QString& file : checkoutFiles) {
        seeds << char(seeds.size()) +
                     readBytes(fixturePath("checkout/" + (file.endsWith(".gz") ? "rows.jsonl" : file)));
    }
    return seeds;
}

} // namespace

QList<Target> workspaceTargets()
{
    return {{"export", takeExport, exports}, {"checkout", takeCheckoutFile, checkoutSeeds}};
}

} // namespace faultline::fuzz
