#include "models/domain/finding/summary.h"

#include "models/domain/finding/followup.h"
#include "models/domain/vendormessages/diagnosis.h"

#include <array>

namespace faultline {
namespace {

void addCellFacets(const Cell& cell, QList<Facet>& facets)
{
    const auto add = [&](FacetKind kind, const QString& value) { appendOnce(facets, {kind, value}); };
    const bool fails = cell.showsBug();
    if (fails) {
        add(FacetKind::Family, cell.cellKey.toolchain.family);
        add(FacetKind::Version, cell.cellKey.toolchain.label());
        add(FacetKind::Target, cell.cellKey.target);
    }
    if ((fails && cell.gate != Gate::Confirmed) || !cell.cautions.isEmpty() || tileOf(cell) == Tile::Doubt) {
        add(FacetKind::Is, u"unconfirmed"_s);
    }
    if (fails && cell.gate == Gate::Confirmed) {
        add(FacetKind::Is, u"confirmed"_s);
    }
    for (const Caution caution : cell.cautions) {
        add(FacetKind::Caution, keyOf(caution));
    }
    if (fails && cell.runs > 0) {
        add(FacetKind::Is, u"reproduced"_s);
    }
    if (cell.isIntermittent()) {
        add(FacetKind::Is, u"intermittent"_s);
    }
    if (cell.overruled) {
        add(FacetKind::Is, u"overruled"_s);
    }
}

QList<Facet> facetsOf(const DerivedFinding& finding)
{
    QList<Facet> facets;
    const auto add = [&](FacetKind kind, const QString& value, bool holds = true) {
        if (holds && !value.isEmpty()) {
            facets << Facet{kind, value};
        }
    };
    const auto yesOrNo = [](bool yes) { return yes ? u"yes"_s : u"no"_s; };
    for (const Cell& cell : finding.matrix.cells) {
        addCellFacets(cell, facets);
    }
    for (const FamilyStatus& family : finding.imported.statedFamilies) {
        if (family.status.standing <= Standing::Fixed) {
            appendOnce(facets, {FacetKind::Family, family.family});
        }
    }
    for (const auto& [kind, stated] : {std::pair(FacetKind::Version, finding.imported.statedVersions),
                                       {FacetKind::Target, finding.imported.statedTargets},
                                       {FacetKind::Construct, finding.constructs}}) {
        for (const QString& value : stated) {
            appendOnce(facets, {kind, value.simplified()});
        }
    }

    const FindingFields& values = finding.values;
    const Model model = finding.program.model;
    const QString verdict = !values.verdict             ? u"none"_s
                            : finding.hasStaleVerdict() ? u"stale"_s
                                                        : keyOf(values.verdict->value);
    add(FacetKind::Status, keyOf(finding.status.standing));
    add(FacetKind::Kind, finding.kind ? keyOf(*finding.kind) : QString());
    add(FacetKind::Language, keyOf(finding.program.language));
    add(FacetKind::Model, keyOf(Model::OpenMp), model == Model::OpenMp || model == Model::Both);
    add(FacetKind::Model, keyOf(Model::OpenAcc), model == Model::OpenAcc || model == Model::Both);
    add(FacetKind::Verdict, verdict);
    add(FacetKind::Legality, verdict, fromKey<Legality>(verdict).has_value());
    add(FacetKind::Legality, finding.imported.legality.key());
    add(FacetKind::Regression,
        yesOrNo(finding.imported.statedRegression || std::ranges::any_of(finding.matrix.cells, &Cell::regression)));
    add(FacetKind::Ticket, yesOrNo(!values.tickets.isEmpty()));
    add(FacetKind::Is, u"set-aside"_s, !finding.isPublished());
    add(FacetKind::Is, u"duplicate"_s, !values.sameAs.isEmpty());
    add(FacetKind::Is, u"edited"_s, !finding.decisions.isEmpty());
    add(FacetKind::Is, u"conflict"_s, !finding.mergeConflicts.isEmpty() || !finding.conflictingFields().isEmpty());
    add(FacetKind::Is, u"miscited"_s, std::ranges::any_of(finding.citationChecks, &CitationCheck::fails));
    add(FacetKind::Is, u"follow-up"_s, std::ranges::any_of(filingsOf(finding), [&](const Filing& filing) {
            return !followUpOf(filing, finding).flag.isEmpty();
        }));
    add(FacetKind::Is, u"gone"_s, finding.origin.gone);
    add(FacetKind::Is, u"starred"_s, values.starred);
    add(FacetKind::Is, u"wrong-answer"_s, finding.failure == labelOf(FailureClass::WrongAnswer));
    add(FacetKind::Needs, u"verdict"_s, finding.needsVerdict());
    add(FacetKind::Needs, u"confirmation"_s, finding.needsConfirmation());
    add(FacetKind::Owner, values.owner);
    for (const QString& tag : values.tags) {
        add(FacetKind::Tag, tag);
    }
    return facets;
}

/// Returns the signatures of the finding's failures. Wrong answers are left out, because a wrong value is specific to
/// one program and says nothing about another.
QStringList signaturesOf(const DerivedFinding& finding)
{
    QStringList signatures;
    QList<Toolchain> seen;
    for (const Cell& cell : finding.matrix.cells) {
        if (!cell.showsBug() || seen.contains(cell.cellKey.toolchain)) {
            continue;
        }
        seen << cell.cellKey.toolchain;
        const Diagnosis diagnosis = cell.observation ? diagnose(*cell.observation) : Diagnosis();
        if (!diagnosis.key.isEmpty() && diagnosis.kind != FailureClass::WrongAnswer) {
            appendOnce(signatures, keyOf(diagnosis.kind) + u": "_s + diagnosis.key);
        }
    }
    return signatures;
}

} // namespace

EnumNames<FacetKind> enumNames(FacetKind)
{
    static constexpr auto words = std::to_array<EnumName<FacetKind>>({
        {FacetKind::Family, u"family", u"Fails on family"},
        {FacetKind::Version, u"version", u"Fails on version"},
        {FacetKind::Target, u"target", u"Fails on target"},
        {FacetKind::Status, u"status", u"Status"},
        {FacetKind::Kind, u"kind", u"Kind"},
        {FacetKind::Language, u"language", u"Language"},
        {FacetKind::Model, u"model", u"Model"},
        {FacetKind::Construct, u"construct", u"Construct"},
        {FacetKind::Verdict, u"verdict", u"Verdict"},
        {FacetKind::Legality, u"legality", u"Legality"},
        {FacetKind::Regression, u"regression", u"Regression"},
        {FacetKind::Ticket, u"ticket", u"Has a ticket"},
        {FacetKind::Caution, u"caution", u"Warning"},
        {FacetKind::Tag, u"tag", u"Tag"},
        {FacetKind::Owner, u"owner", u"Owner"},
        {FacetKind::Changed, u"changed", u"Changed"},
        {FacetKind::Needs, u"needs", u"Needs"},
        {FacetKind::Is, u"is", u"Other"},
    });
    return words;
}

QStringList Summary::valuesOf(FacetKind kind) const
{
    QStringList values;
    for (const Facet& facet : facets) {
        if (facet.kind == kind) {
            values << facet.value;
        }
    }
    return values;
}

Summary summarise(const DerivedFinding& finding)
{
    Summary summary{.id = finding.id(),
                    .title = finding.values.title,
                    .sameAs = finding.values.sameAs,
                    .status = finding.status,
                    .published = finding.isPublished(),
                    .columns = int(finding.matrix.targets.size()),
                    .facets = facetsOf(finding),
                    .signatures = signaturesOf(finding),
                    .revision = finding.program.files.isEmpty() ? QString() : finding.revision,
                    .distinctFrom = finding.values.distinctFrom,
                    .exposure = finding.imported.exposure};
    if (finding.values.verdict && !finding.hasStaleVerdict()) {
        summary.verdict = finding.values.verdict->value;
    }
    for (const Cell& cell : finding.matrix.cells) {
        summary.tiles += char(weighedTileOf(cell));
    }
    return summary;
}

QString searchTextOf(const DerivedFinding& finding)
{
    QStringList parts{finding.id(), finding.failure, labelOf(finding.program.language), labelOf(finding.program.model)};
    for (const Field field : {Field::Title, Field::Summary, Field::Notes, Field::Workaround, Field::Verdict,
                              Field::Citations, Field::Tickets, Field::Tags, Field::Owner}) {
        parts << describeField(field, finding.values);
    }
    // The index is rewritten with each edit, so it has only the start of a large project, and the names of all its
    // files.
    qsizetype room = 256 << 10;
    const bool isTree = finding.program.files.size() > 1;
    for (const SourceFile& file : finding.program.files) {
        parts << file.text.left(room) << (isTree ? file.name : QString());
        room -= std::min(room, file.text.size());
    }
    for (const Cell& cell : finding.matrix.cells) {
        appendOnce(parts, cell.message);
    }
    parts << finding.imported.observed << finding.imported.statedWords;
    return parts.join(u'\n');
}

} // namespace faultline
