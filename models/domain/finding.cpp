#include "models/domain/finding.h"

#include "models/domain/comments.h"

#include <array>

namespace faultline {
namespace {

std::pair<Kind, QString> failureOf(const Observation& observation)
{
    const QString signature = signatureOf(observation).kind;
    switch (observation.stage) {
    case Stage::CompileFail:
        if (signature == u"ice") {
            return {Kind::Incorrect, u"compiler crash"_s};
        }
        return {Kind::Unsupported, signature == u"link" ? u"refused at link time"_s : u"refused at compile time"_s};
    case Stage::CompileTimeout: return {Kind::Incorrect, u"compiler hangs"_s};
    case Stage::RunTimeout: return {Kind::Incorrect, u"hangs at run time"_s};
    case Stage::RunFail:
        return {Kind::Incorrect, signature == u"crash" ? u"crashes or aborts at run time"_s : u"run-time error"_s};
    default: return {Kind::Incorrect, u"wrong answer"_s};
    }
}

void deriveKind(Finding& finding)
{
    finding.kind = finding.facts.kind;
    finding.failure = finding.facts.failure;
    for (const Cell& cell : std::as_const(finding.matrix.cells)) {
        if (finding.failure.isEmpty() && cell.state == CellState::FailsLike && cell.observation) {
            std::tie(finding.kind, finding.failure) = failureOf(*cell.observation);
        }
    }
}

Status statusOf(const Finding& finding)
{
    if (finding.values.disposition && finding.values.disposition->kind == DispositionKind::Mixed) {
        return {Standing::Mixed, {}};
    }
    const Status status = overallStatus(finding.families);
    // A page does not list its affected compilers, so its passing cells may all belong to others.
    const bool measured = std::ranges::any_of(finding.matrix.cells, [](const Cell& cell) { return cell.runs > 0; });
    return status.standing == Standing::NotReproduced && finding.facts.statedNotRun && !measured ? Status{} : status;
}

/// A row is green only if it has a correct cell and no cell that failed, varied or could not be judged.
CellState worstOfRow(const Matrix& matrix, qsizetype row)
{
    const auto rank = [](const Cell& cell) {
        switch (cell.state) {
        case CellState::FailsLike: return 0;
        case CellState::FailsDifferently: return 1;
        case CellState::Unknown: return cell.basis == Basis::Nothing ? 4 : 2;
        case CellState::Correct: return 3;
        case CellState::NotApplicable: break;
        }
        return 5;
    };
    const auto cells = std::span(matrix.cells).subspan(row * matrix.targets.size(), matrix.targets.size());
    return std::ranges::min_element(cells, {}, rank)->state;
}

} // namespace

Words<Kind> wordsOf(Kind)
{
    static constexpr auto words = std::to_array<Word<Kind>>({
        {Kind::Incorrect, u"incorrect", u"Appears to behave incorrectly"},
        {Kind::Unsupported, u"unsupported", u"Appears not to support"},
    });
    return words;
}

Words<SourceKind> wordsOf(SourceKind)
{
    static constexpr auto words = std::to_array<Word<SourceKind>>({
        {SourceKind::Page, u"page", u"an issue page"},
        {SourceKind::Own, u"own", u"source files"},
    });
    return words;
}

Words<EditKind> wordsOf(EditKind)
{
    static constexpr auto words = std::to_array<Word<EditKind>>({
        {EditKind::Edit, u"edit", u"changed"},
        {EditKind::Undo, u"undo", u"undid a change to"},
        {EditKind::Redo, u"redo", u"redid a change to"},
    });
    return words;
}

bool ImportedLegality::isModelReading() const
{
    return words == u"independently confirmed" || words == u"contested" || why.contains(u"readings");
}

bool Finding::isPublished() const
{
    return !values.disposition || values.disposition->kind == DispositionKind::Mixed;
}

bool Finding::isRetired(const Run& run) const
{
    return std::ranges::any_of(values.retirements, [&](const Retirement& entry) { return entry.covers(run); });
}

QList<Field> Finding::conflictingFields() const
{
    QList<Field> fields;
    for (const Decision& decision : decisions) {
        if (conflicts(decision, undecided)) {
            fields << decision.field;
        }
    }
    return fields;
}

void derive(Finding& finding, const QList<Citation>& borrowed)
{
    finding.revision = revisionOf(finding.facts.files, finding.facts.language);
    finding.undecided = finding.facts.values;
    if (finding.undecided.citations.isEmpty()) {
        finding.undecided.citations = borrowed;
    }
    finding.values = overlay(finding.undecided, finding.decisions);

    Evidence evidence{.check = finding.values.check, .retirements = finding.values.retirements};
    evidence.retirements.removeIf([&](const Retirement& entry) { return entry.revision != finding.revision; });
    if (finding.reportsApply()) {
        evidence.targets = finding.facts.targets;
        evidence.reports = finding.facts.reports;
    }
    std::ranges::copy_if(finding.runs, std::back_inserter(evidence.runs),
                         [&](const Run& run) { return finding.isCurrent(run); });
    finding.matrix = buildMatrix(evidence);
    finding.messages = groupMessages(finding.matrix);
    finding.families = familyStatuses(finding.matrix, finding.values.check);
    finding.status = statusOf(finding);
    deriveKind(finding);
}

Summary summarise(const Finding& finding)
{
    Summary summary{.id = finding.id(),
                    .title = finding.values.title,
                    .sameAs = finding.values.sameAs,
                    .status = finding.status,
                    .published = finding.isPublished()};
    if (finding.values.verdict && !finding.hasStaleVerdict()) {
        summary.verdict = finding.values.verdict->value;
    }
    for (const FamilyStatus& family : finding.families) {
        if (family.status.standing <= Standing::Fixed) {
            summary.failingFamilies << family.family;
        }
    }
    for (qsizetype row = 0; row < finding.matrix.toolchains.size(); ++row) {
        summary.rows << worstOfRow(finding.matrix, row);
    }
    return summary;
}

QString searchTextOf(const Finding& finding)
{
    QStringList parts{finding.id(), finding.facts.summary, finding.failure, labelOf(finding.facts.language),
                      labelOf(finding.facts.model)};
    for (const Field field : {Field::Title, Field::Notes, Field::Workaround, Field::Citations}) {
        parts << describeField(field, finding.values);
    }
    for (const SourceFile& file : finding.facts.files) {
        parts << file.text;
    }
    for (const Cell& cell : finding.matrix.cells) {
        appendOnce(parts, cell.message);
    }
    return parts.join(u'\n').toCaseFolded();
}

} // namespace faultline
