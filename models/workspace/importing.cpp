#include "models/workspace/importing.h"

#include "models/domain/comments.h"
#include "models/domain/pipeline.h"
#include "models/formats/offtarget/checkout.h"
#include "models/formats/offtarget/checkoutfinding.h"
#include "models/store/records.h"
#include "models/workspace/intake.h"
#include "models/workspace/merging.h"

namespace faultline {
namespace {

constexpr qsizetype findingsInBatch = 64;
constexpr qsizetype mostCasesNamed = 3;

constexpr Progress::Span readingFiles{0, 40};
constexpr Progress::Span storingRows{40, 50};
constexpr Progress::Span readingFindings{50, 70};
constexpr Progress::Span summarising{70, 100};

void importFindings(Intake& intake, const Input& input)
{
    Database& database = intake.database();
    const sources::Source source = sources::enter(database, input.origin);
    QSet<QString> ids;
    for (const Facts& facts : input.findings) {
        ids << facts.id;
        intake.putFacts(source, Intake::Update::of(facts, revisionOf(facts.files, facts.language),
                                                   sources::encodedFacts(database, source.id, facts.id)));
    }
    intake.keepOnly(source, ids);
}

/// A checkout that is no longer at its path, and that held some of these findings, has moved here.
sources::Source sourceOfCheckout(Database& database, const Origin& origin, const offtarget::Manifest& manifest)
{
    for (const sources::Source& known :
         sources::find(database, origin) == 0 ? sources::all(database) : QList<sources::Source>()) {
        if (known.origin.kind == SourceKind::Checkout && !offtarget::isCheckout(known.origin.path) &&
            std::ranges::any_of(sources::findingsOf(database, known.id),
                                [&](const QString& id) { return manifest.findings.contains(id); })) {
            sources::move(database, known.id, origin.path);
            break;
        }
    }
    return sources::enter(database, origin);
}

void readFindings(Intake& intake, const sources::Source& source, const offtarget::Lists& lists,
                  offtarget::Manifest& manifest)
{
    struct Outcome {
        offtarget::Manifest::Part part;
        std::optional<Intake::Update> update;
    };
    pipeline(
        lists.entries.size(), findingsInBatch,
        [&](qsizetype index) {
            return std::pair(index, sources::encodedFacts(intake.database(), source.id, lists.entries[index].id));
        },
        [&](const std::pair<qsizetype, QString>& known) {
            const offtarget::FindingReading reading =
                offtarget::readFinding(source.origin.path, lists, lists.entries[known.first]);
            return Outcome{reading.part, reading.facts.transform([&](const Facts& facts) {
                               return Intake::Update::of(facts, reading.revision, known.second);
                           })};
        },
        [&](qsizetype index, const Outcome& outcome) {
            manifest.findings[lists.entries[index].id] = outcome.part;
            if (outcome.update) {
                intake.putFacts(source, *outcome.update);
            }
            intake.progress().reach(readingFindings, index, lists.entries.size());
            return !intake.progress().isCancelled();
        });
}

Result<> importCheckout(Intake& intake, const Origin& origin)
{
    Database& database = intake.database();
    const auto known = offtarget::Manifest::decode(sources::manifest(database, sources::find(database, origin)));
    Result<offtarget::CheckoutChanges> changes =
        offtarget::readChanges(origin.path, known, intake.progress(), readingFiles);
    if (!changes) {
        return fail(changes);
    }
    offtarget::Manifest& manifest = changes->manifest;
    const sources::Source source = sourceOfCheckout(database, origin, manifest);
    const bool isFirstReading = known.lists.stamps.isEmpty();
    if (isFirstReading || !changes->rowFiles.isEmpty()) {
        intake.replaceRows(source, std::move(changes->rows),
                           isFirstReading ? std::nullopt : std::optional(changes->rowFiles), storingRows);
    }
    if (const std::optional<offtarget::Lists>& lists = changes->lists) {
        sources::setCatalog(database, source.id, lists->catalog);
        readFindings(intake, source, *lists, manifest);
        // A finding that cannot be read now stays as it was.
        QSet<QString> ids;
        for (const auto& [id, part] : std::as_const(manifest.findings).asKeyValueRange()) {
            if (part.isFinding) {
                ids << id;
            }
        }
        intake.keepOnly(source, ids);
    }
    if (changes->lists || !changes->rowFiles.isEmpty()) {
        sources::setManifest(database, source.id, manifest.encode());
    }
    for (const QString& id : sources::findingsOf(database, source.id)) {
        intake.noteUnchanged(id);
    }
    intake.report().warnings << manifest.problems();
    return {};
}

bool showsRows(Database& database, const QString& caseName, const RowTable& rows)
{
    const bool placesItself =
        std::ranges::all_of(rows.rows(), [](const RowTable::Row& row) { return row[RowText::Own] != 0; });
    return std::ranges::any_of(sources::findingsWithCase(database, caseName), [&](const QString& id) {
        const std::optional<records::Stored> stored = records::fetch(database, id);
        return stored && (placesItself || !stored->catalog.isEmpty());
    });
}

void importLooseRows(Intake& intake, const Input& input)
{
    QStringList waiting;
    for (const auto& [caseName, rows] : input.rows.asKeyValueRange()) {
        intake.report().looseRows += rows.rows().size();
        if (!showsRows(intake.database(), caseName, rows)) {
            waiting << caseName;
        }
    }
    if (!waiting.isEmpty()) {
        intake.report().warnings
            << u"%1: no imported checkout has %2 of its rows (%3%4). They are kept, and count once one does."_s.arg(
                   input.origin.path, counted(waiting.size(), u"case"), waiting.mid(0, mostCasesNamed).join(u", "_s),
                   waiting.size() > mostCasesNamed ? u", …"_s : QString());
    }
    intake.replaceRows(sources::enter(intake.database(), input.origin), input.rows, std::nullopt, storingRows);
}

void warnOfHiddenFacts(Database& database, const Input& input, ImportReport& report)
{
    for (const sources::Source& own : sources::all(database)) {
        const QString& id = own.origin.path;
        if (own.origin.kind == SourceKind::Own &&
            !sources::encodedFacts(database, sources::find(database, input.origin), id).isEmpty()) {
            report.warnings << u"%1: “%2” is also a finding made from %3, which is the one shown."_s.arg(
                input.origin.path, id, labelOf(SourceKind::Own));
        }
    }
}

} // namespace

ImportReport importInputs(Database& database, const Inputs& inputs, Progress& progress)
{
    Intake intake(database, progress);
    ImportReport& report = intake.report();
    report = {.warnings = inputs.warnings, .errors = inputs.errors};
    for (const Input& input : inputs.good) {
        if (input.origin.kind == SourceKind::Checkout) {
            if (const Result<> imported = importCheckout(intake, input.origin); !imported) {
                report.errors << imported.error().message;
            }
        } else if (input.origin.kind != SourceKind::Rows) {
            importFindings(intake, input);
        }
        warnOfHiddenFacts(database, input, report);
    }
    for (const OtherWorkspace& other : inputs.workspaces) {
        merge(intake, other);
    }
    // Last, so that they find the findings that came with them.
    for (const Input& input : inputs.good) {
        if (input.origin.kind == SourceKind::Rows) {
            importLooseRows(intake, input);
        }
    }
    intake.finish(summarising);
    return report;
}

} // namespace faultline
