#include "models/workspace/import/importing.h"

#include "models/domain/base/pipeline.h"
#include "models/platform/log.h"
#include "models/store/keys/codec.h"
#include "models/store/records.h"
#include "models/store/searchindex.h"
#include "models/store/specifications.h"
#include "models/store/suiterecords.h"
#include "models/store/summaries.h"
#include "models/workspace/import/checkoutreading.h"
#include "models/workspace/import/importtransaction.h"
#include "models/workspace/import/rowdamage.h"
#include "models/workspace/import/sharedimport.h"
#include "models/workspace/snapshots.h"
#include "models/workspace/transfer/merging.h"

namespace faultline {
namespace {

constexpr qsizetype findingsToCompareAtOnce = 64;
constexpr qsizetype mostCasesNamed = 3;

constexpr Progress::Span storingRows{75, 80};
constexpr Progress::Span storingFindings{80, 85};
constexpr Progress::Span summarising{85, 100};

void importFindings(ImportTransaction& transaction, const Input& input)
{
    Database& database = transaction.database();
    const sources::Source source = sources::enter(database, input.origin);
    QSet<QString> ids;
    for (ImportedFinding imported : input.findings) {
        ids << imported.id;
        // A list of issues has no program. The known program is kept, so that a verdict on it does not go stale.
        if (const std::optional<records::Record> known =
                imported.files.isEmpty() ? records::fetch(database, imported.id) : std::nullopt) {
            const Reproducer program = known->decodeImported().program();
            std::tie(imported.files, imported.language, imported.model) =
                std::tie(program.files, program.language, program.model);
        }
        transaction.putFinding(
            source, ImportTransaction::Update::of(imported, imported.program().revision(),
                                                  sources::encodedFinding(database, source.id, imported.id)));
    }
    transaction.keepOnly(source, ids);
}

/// Returns the checkout's source. A known checkout that is no longer at its path, and that held some of these findings,
/// is assumed to have moved here.
sources::Source sourceOfCheckout(Database& database, const Origin& origin, const offtarget::Manifest& manifest)
{
    if (const sources::Id same = sources::find(database, origin); same != 0) {
        return {same, origin};
    }
    for (const sources::Source& known : sources::all(database)) {
        if (known.origin.kind == SourceKind::Checkout && !offtarget::isRepository(known.origin.path) &&
            std::ranges::any_of(sources::findingsOf(database, known.id),
                                [&](const QString& id) { return manifest.findings.contains(id); })) {
            sources::move(database, known.id, origin.path);
            break;
        }
    }
    return sources::enter(database, origin);
}

void storeFindings(ImportTransaction& transaction, const sources::Source& source, const CheckoutReading& reading)
{
    const QList<sources::Encoded>& findings = reading.findings;
    SharedImport shared(transaction, source, reading);
    pipeline(
        findings.size(), findingsToCompareAtOnce,
        [&](qsizetype index) {
            return std::pair(index, sources::encodedFinding(transaction.database(), source.id, findings[index].id));
        },
        [&](const std::pair<qsizetype, QByteArray>& known) {
            return ImportTransaction::Update::of(findings[known.first], known.second);
        },
        [&](qsizetype index, const ImportTransaction::Update& update) {
            shared.putFinding(update);
            transaction.progress().reach(storingFindings, index, findings.size());
            return !transaction.progress().isCancelled();
        });
}

/// Does the same as `ImportTransaction::replaceRows`, and also notes the findings whose further cases get other rows.
void replaceRowsOfAllCases(ImportTransaction& transaction, const sources::Source& source, const RowsByCase& rows,
                           const std::optional<QStringList>& files)
{
    Database& database = transaction.database();
    const QMap<QString, QString> findings = sources::findingsOfFurtherCases(database);
    QMap<QString, QByteArray> before;
    for (const QString& caseName : findings.keys()) {
        before[caseName] = sources::rows(database, source.id, caseName);
    }
    transaction.replaceRows(source, rows, files, storingRows);
    for (const auto& [caseName, id] : findings.asKeyValueRange()) {
        if (sources::rows(database, source.id, caseName) != before[caseName]) {
            transaction.touch(id, u"runs of a further case"_s);
        }
    }
}

void storeRowsAndFindings(ImportTransaction& transaction, const sources::Source& source, const CheckoutReading& reading)
{
    const offtarget::CheckoutChanges& changes = *reading.changes;
    if (reading.isFirst || !changes.rowFiles.isEmpty()) {
        replaceRowsOfAllCases(transaction, source, changes.rows,
                              reading.isFirst ? std::nullopt : std::optional(changes.rowFiles));
    }
    if (changes.lists) {
        sources::setCatalog(transaction.database(), source.id, changes.lists->catalog);
        storeFindings(transaction, source, reading);
    }
}

/// Returns the checkout's reading. If another import has stored that checkout meanwhile, it is read again, under the
/// lock: the two readings could otherwise each miss a change.
CheckoutReading currentReading(ImportTransaction& transaction, const Input& input)
{
    Database& database = transaction.database();
    const QByteArray manifest = sources::manifest(database, sources::find(database, input.origin));
    if (input.reading && input.reading->basis.manifests.value(input.origin.path) == manifest) {
        return *input.reading;
    }
    logging::record(logging::Category::Imports, u"Another import has stored the checkout meanwhile."_s);
    return CheckoutReading::of(input.origin, ImportBasis::of(database, {input}), transaction.progress());
}

Result<> importCheckout(ImportTransaction& transaction, const Input& input)
{
    Database& database = transaction.database();
    const CheckoutReading reading = currentReading(transaction, input);
    const Result<offtarget::CheckoutChanges>& changes = reading.changes;
    if (!changes) {
        return fail(changes);
    }
    if (const Result<> whole = checkRowFiles(database, input.origin, *changes); !whole) {
        return whole;
    }
    const offtarget::Manifest& manifest = changes->manifest;
    if (!changes->rowFiles.isEmpty() || reading.isFirst) {
        transaction.report().warnings << warningsOfMissingRowFiles(database, input.origin, manifest);
    }
    const sources::Source source = sourceOfCheckout(database, input.origin, manifest);
    // A source that was moved or merged here may know older hashes of a program, which make more rows count.
    const bool isNewSource = !sources::hasFindings(database, source.id);
    const auto store = [&] { storeRowsAndFindings(transaction, source, reading); };
    if (isNewSource && reading.conflicted.isEmpty() && reading.basis.library == snapshots::library(database)) {
        transaction.offerCacheEntries(reading.judgeDuring(input.origin, store, transaction.progress()));
    } else {
        store();
    }
    if (changes->lists) {
        // A finding that cannot be read stays as it was.
        QSet<QString> ids;
        for (const auto& [id, part] : manifest.findings.asKeyValueRange()) {
            if (part.isFinding) {
                ids << id;
            }
        }
        transaction.keepOnly(source, ids);
        SharedImport::takeBackGoneFindings(transaction);
    }
    if (changes->lists || !changes->rowFiles.isEmpty()) {
        sources::setManifest(database, source.id, manifest.encode());
    }
    for (const QString& id : sources::findingsOf(database, source.id)) {
        transaction.noteUnchanged(id);
    }
    transaction.report().warnings << manifest.problems();
    return {};
}

/// Returns the catalog of the finding that has this case, or nothing if no finding has it. The catalog is empty for a
/// finding that is not from a checkout.
std::optional<Catalog> catalogOfCase(Database& database, const QString& caseName,
                                     const QMap<QString, QString>& findingsOfFurtherCases)
{
    QStringList ids = sources::findingsWithCase(database, caseName);
    if (findingsOfFurtherCases.contains(caseName)) {
        ids << findingsOfFurtherCases[caseName];
    }
    for (const QString& id : std::as_const(ids)) {
        if (const std::optional<records::Record> stored = records::fetch(database, id)) {
            return stored->catalog.isEmpty() ? Catalog() : decodeUtf8<Catalog>(stored->catalog);
        }
    }
    return std::nullopt;
}

bool fitsACell(const RowView& row, const Catalog& catalog)
{
    const auto text = [&](RowText which) { return QString::fromUtf8(row[which]); };
    return !row[RowText::Own].isEmpty() || stageOf(row[RowText::Observation]) == Stage::HarnessError ||
           (catalog.toolchain(text(RowText::Toolchain)) &&
            catalog.target(text(RowText::Machine), text(RowText::Mode)) &&
            (row[RowText::Variant].isEmpty() || row[RowText::Variant] == "control"));
}

void importLooseRows(ImportTransaction& transaction, const Input& input)
{
    Database& database = transaction.database();
    if (!input.damage.isEmpty() && sources::find(database, input.origin) != 0) {
        transaction.report().errors << input.damage.constFirst() + u" The file's rows stay as they were last read."_s;
        return;
    }
    transaction.report().warnings << input.damage;

    const QMap<QString, QString> further = sources::findingsOfFurtherCases(database);
    QStringList waiting;
    QList<qint32> strayLines;
    RowsByCase compressed;
    for (const auto& [caseName, rows] : input.rows.asKeyValueRange()) {
        compressed[caseName] = CompressedRows::of(rows.packed());
        transaction.report().looseRows += rows.rows().size();
        const std::optional<Catalog> catalog = catalogOfCase(database, caseName, further);
        for (const RowTable::Row& row : rows.rows()) {
            if (!catalog || (catalog->toolchains.isEmpty() && row[RowText::Own] == 0)) {
                appendOnce(waiting, caseName);
                break;
            }
            if (!fitsACell(rows.view(row), *catalog)) {
                strayLines << row.line;
            }
        }
    }
    const QString& path = input.origin.path;
    if (!waiting.isEmpty()) {
        transaction.report().warnings
            << u"%1: no imported checkout has %2 of its rows (%3%4). They are kept, and count once one does."_s.arg(
                   path, counted(waiting.size(), u"case"), waiting.mid(0, mostCasesNamed).join(u", "_s),
                   waiting.size() > mostCasesNamed ? u", …"_s : QString());
    }
    if (!strayLines.isEmpty()) {
        transaction.report().warnings
            << u"%1:%2: the checkout does not know this row's tc, machine, mode or variant, so it counts in no cell (%3 in all)."_s
                   .arg(path, QString::number(std::ranges::min(strayLines)), counted(strayLines.size(), u"such row"));
    }
    replaceRowsOfAllCases(transaction, sources::enter(database, input.origin), compressed, std::nullopt);
}

/// Rebuilds the summaries of the findings that cite this specification. The search index finds them, because it
/// includes citations.
void recheckCitations(Database& database, const QString& label)
{
    const summaries::Listing listing = summaries::all(database);
    const QList<qint64> citing = searchindex::find(database, {label});
    QStringList ids;
    for (const auto& [summary, row] : std::views::zip(listing.summaries, listing.rows)) {
        if (std::ranges::binary_search(citing, row)) {
            ids << summary.id;
        }
    }
    snapshots::resummarise(database, ids);
}

void warnOfHiddenFindings(Database& database, const Input& input, ImportOutcome& report)
{
    const QStringList own = sources::ownFindings(database, false);
    const QStringList held = own.isEmpty() ? own : sources::findingsOf(database, sources::find(database, input.origin));
    for (const QString& id : own) {
        if (held.contains(id)) {
            report.warnings << u"%1: “%2” is also a finding made from %3, which is the one shown."_s.arg(
                input.origin.path, id, labelOf(SourceKind::Own));
        }
    }
}

} // namespace

ImportOutcome importInputs(Database& database, const Inputs& inputs, Progress& progress)
{
    ImportTransaction transaction(database, progress);
    transaction.news().creditWriteBack(inputs.writtenBack);
    ImportOutcome& report = transaction.report();
    report = {.warnings = inputs.warnings, .errors = inputs.errors};
    for (const Input& input : inputs.good) {
        if (input.origin.kind == SourceKind::Checkout) {
            if (const Result<> imported = importCheckout(transaction, input); !imported) {
                report.errors << imported.error().message;
            }
        } else if (input.origin.kind != SourceKind::Rows) {
            importFindings(transaction, input);
        }
        warnOfHiddenFindings(database, input, report);
    }
    for (const PackedSuiteFile& suite : inputs.suites) {
        const auto [file, added] = suiterecords::add(database, suite);
        report.suiteResults += added;
        report.knownSuiteFiles += added > 0 ? 0 : 1;
        if (!file.lack().isEmpty()) {
            report.unlabelled << file;
        }
    }
    for (const OtherWorkspace& other : inputs.workspaces) {
        merge(transaction, other);
    }
    // Row files are imported last, so that they can attach to findings from the same import.
    for (const Input& input : inputs.good) {
        if (input.origin.kind == SourceKind::Rows) {
            importLooseRows(transaction, input);
        }
    }
    for (const Specification::Contents& contents : inputs.specifications) {
        specifications::put(database, contents);
        report.specifications << contents.name + u' ' + contents.version;
    }
    transaction.finish(summarising);
    for (const QString& label : std::as_const(report.specifications)) {
        recheckCitations(database, label);
    }
    return report;
}

} // namespace faultline
