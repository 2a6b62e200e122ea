#include "models/domain/report/findingfacts.h"

#include "models/domain/finding/followup.h"

namespace faultline {
namespace {

/// Returns why a fix in this comparison is not the end of the bug in its family, or an empty text if it is.
QString doubtOfFix(const Finding& finding, const Comparison& comparison, const Comparison::Row& row)
{
    const Toolchain& newer = comparison.pairing.newer;
    const auto family = std::ranges::find(finding.families, newer.family, &FamilyStatus::family);
    const bool failsFromHereOn = std::ranges::any_of(finding.matrix.cells, [&](const Cell& cell) {
        const Toolchain& toolchain = cell.cellKey.toolchain;
        return cell.showsBug() && toolchain.family == newer.family && !precedes(toolchain, newer);
    });
    if (failsFromHereOn) {
        return u"it fails on another target or in a later release"_s;
    }
    if (family == finding.families.end() || family->status.standing != Standing::Fixed) {
        return u"the fix is not shown on every target that failed"_s;
    }
    const bool hasCaution = std::ranges::any_of(comparison.differencesOf(row), [](const Difference& pair) {
        return pair.change == Change::Fixed &&
               (pair.remark == Difference::Remark::OtherFlags || pair.after.doubt != PackedCell::Doubt::None);
    });
    return hasCaution || family->status.note != StatusNote::None ? u"the fix has a warning"_s : QString();
}

FindingFacts::Consequence consequenceOf(const Finding& finding, const Comparison& comparison,
                                        const Comparison::Row& row)
{
    using enum Filing::State;
    const QString& family = comparison.pairing.newer.family;
    FindingFacts::Consequence consequence{.workaround = finding.values.workaround.simplified()};
    for (const Filing& filing : filingsOf(finding)) {
        // A ticket at another vendor's tracker is not settled by this release.
        const bool isThisVendors = filing.vendor ? filing.vendor == vendorOf(family) : finding.families.size() == 1;
        if (isThisVendors && QList{Filed, Confirmed, FixMerged}.contains(filing.state)) {
            consequence.tickets << filing.reference;
        }
    }
    if (consequence.workaround.isEmpty() && consequence.tickets.isEmpty()) {
        return {};
    }
    if (const QString doubt = doubtOfFix(finding, comparison, row); !doubt.isEmpty()) {
        const QString kept = consequence.workaround.isEmpty() ? u"the ticket open"_s
                             : consequence.tickets.isEmpty()  ? u"the workaround"_s
                                                              : u"the workaround and the ticket"_s;
        return {.obstacle = u"Keep %1: %2."_s.arg(kept, doubt)};
    }
    QStringList others;
    for (const FamilyStatus& other : finding.families) {
        if (other.status.standing == Standing::Open || other.status.standing == Standing::Changed) {
            others << other.family;
        }
    }
    if (!others.isEmpty() && !consequence.workaround.isEmpty()) {
        consequence.workaround.clear();
        consequence.obstacle = u"Keep the workaround for %1."_s.arg(others.join(u", "_s));
    }
    return consequence;
}

void addProvenance(const Finding& finding, const Toolchain& toolchain, const QStringList& targets,
                   QList<Provenance>& list)
{
    QSet<QString> places;
    for (const Run& run : finding.runs) {
        if (run.cellKey.toolchain != toolchain || !targets.contains(run.cellKey.target) || !finding.counts(run)) {
            continue;
        }
        const QString place = run.machine.isEmpty() ? u"An unnamed machine"_s : run.machine;
        Provenance& provenance = Provenance::in(list, toolchain, place);
        provenance.count.findings += int(!places.contains(place));
        places << place;
        appendOnce(provenance.targets, run.cellKey.target);
        appendOnce(provenance.versions, run.compilerVersion);
        appendOnce(provenance.versions, run.environment.gpu);
        provenance.include(run.started.toUTC().date());
    }
    if (places.isEmpty() && !targets.isEmpty()) {
        Provenance& provenance = Provenance::in(list, toolchain, u"No run that counts"_s);
        ++provenance.count.findings;
        for (const QString& target : targets) {
            appendOnce(provenance.targets, target);
        }
    }
}

} // namespace

Provenance& Provenance::in(QList<Provenance>& list, const Toolchain& toolchain, const QString& place)
{
    const auto found = std::ranges::find_if(
        list, [&](const Provenance& known) { return known.toolchain == toolchain && known.place == place; });
    return found == list.end() ? list.emplace_back(Provenance{toolchain, place}) : *found;
}

void Provenance::include(QDate day)
{
    if (day.isValid()) {
        first = first.isValid() ? std::min(first, day) : day;
        last = last.isValid() ? std::max(last, day) : day;
    }
}

void FindingFacts::add(const Finding& finding, const Comparison& comparison, const Comparison::Row& row)
{
    ++read;
    if (row.change == Change::Fixed && !comparison.pairing.crossesFamilies()) {
        consequences[finding.id()] = consequenceOf(finding, comparison, row);
    }
    QStringList oldTargets;
    QStringList newTargets;
    for (const Difference& pair : comparison.differencesOf(row)) {
        if (pair.before.ran()) {
            oldTargets << comparison.targets[pair.targets].older;
        }
        if (pair.after.ran()) {
            newTargets << comparison.targets[pair.targets].newer;
        }
    }
    addProvenance(finding, comparison.pairing.newer, newTargets, provenances);
    addProvenance(finding, comparison.pairing.older, oldTargets, provenances);
}

} // namespace faultline
