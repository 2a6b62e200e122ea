#include "models/formats/findingjson.h"
#include "models/workspace/sharing/sharedfile.h"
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

/// The input is read as a finding's shared file and as its shared runs, and is also written as a note.
void takeSharedFile(const QByteArray& input)
{
    const Sandbox sandbox;
    const Checkout checkout(sandbox);
    const QString path = checkout.path(offtarget::sharedFileOf("sum"));
    const QString source = sharing::programFolderOf("sum", false) + "a.f90";
    writeFile(checkout.path(source), "program a\nend\n");
    const auto read = [&](const QByteArray& bytes) {
        writeFile(path, bytes);
        offtarget::Files files(QFileInfo(checkout.root()).canonicalFilePath());
        return sharing::readSharedFile(files, "sum");
    };
    const auto textOf = [&](const sharing::SharedFile& file) {
        return sharing::sharedFileText(file, [&](const SourceFile&, const Variant*) { return QString(source); });
    };

    const sharing::SharedFile noted{.fields = {Field::Notes}, .values = {.notes = QString::fromUtf8(input)}};
    const Result<sharing::SharedReading> note = read(textOf(noted));
    require(note && note->file.values == noted.values, "any note reads back");
    if (const Result<sharing::SharedReading> first = read(input)) {
        const Result<sharing::SharedReading> again = read(textOf(first->file));
        require(again && !again->hasMarkers && textOf(again->file) == textOf(first->file), "a shared file reads back");
    }
    if (input.startsWith("runs:")) {
        writeFile(path, "format: 1\n");
        writeFile(checkout.path(".faultline/sum.runs/a.yaml"), input);
    }
    importAndUse(sandbox, checkout.root());
}

QByteArrayList sharedFileSeeds()
{
    return {
        "format: 1\n<<<<<<< HEAD\nverdict: {value: legal, why: \"a\\nb\", date: \"2026-03-04T12:00:00Z\"}\n=======\n"
        "verdict: {value: illegal}\nreplaces: [0a1b]\n>>>>>>> main\nnotes: |\n  one\n\n   two\ntags: [a, b]\n"
        "ticket_states:\n  - {reference: PR1, state: filed}\nlater: {a: [b]}\n",
        "format: 1\nfinding: {key: k, name: b.f90}\ncheck: {expect: ok, run_seconds: 5}\nprogram:\n  program:\n"
        "    files:\n      - {name: a.f90, path: .faultline/sum.files/a.f90}\n    language: fortran\n    model: omp\n",
        "runs:\n  - {id: r, revision: v, place: {toolchain: {family: A, version: 1}, target: T}, purpose: evidence,\n"
        "     observation: {stage: RUN_OK}, output: \"t= 9\"}\ncount: 1\n"};
}

} // namespace

QList<Target> workspaceTargets()
{
    return {{"export", takeExport, exports},
            {"checkout", takeCheckoutFile, checkoutSeeds},
            {"sharedfile", takeSharedFile, sharedFileSeeds}};
}

} // namespace faultline::fuzz
