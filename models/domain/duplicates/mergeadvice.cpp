#include "models/domain/duplicates/mergeadvice.h"

#include "models/domain/base/text.h"

namespace faultline {
namespace {

constexpr qsizetype mostReleasesNamed = 3;

QList<CellKey> failsWherePasses(const Matrix& failing, const Matrix& passing)
{
    QList<CellKey> cellKeys;
    for (const Cell& cell : failing.cells) {
        const Cell* other = cell.showsBug() ? passing.find(cell.cellKey) : nullptr;
        if (other && other->state == CellState::Correct) {
            cellKeys << cell.cellKey;
        }
    }
    return cellKeys;
}

/// Names the releases of these cells, and the target too if they all have the same one.
QString releasesNamed(const QList<CellKey>& cellKeys)
{
    const QString& target = cellKeys.first().target;
    const bool hasOneTarget = std::ranges::count(cellKeys, target, &CellKey::target) == cellKeys.size();
    QStringList releases;
    for (const CellKey& cellKey : cellKeys) {
        appendOnce(releases, cellKey.toolchain.label());
    }
    const qsizetype more = releases.size() - mostReleasesNamed;
    return releases.mid(0, mostReleasesNamed).join(u", "_s) + (more > 0 ? u" and %1 more"_s.arg(more) : QString()) +
           (hasOneTarget ? u" on "_s + target : QString());
}

QStringList differentFixes(const DerivedFinding& kept, const DerivedFinding& duplicate)
{
    const auto isKnown = [](const Status& status) { return status.standing <= Standing::Fixed; };
    const auto words = [](const Status& status) {
        return status.standing == Standing::Fixed ? u"fixed in "_s + status.version : u"not fixed"_s;
    };
    QStringList sentences;
    for (const FamilyStatus& own : kept.families) {
        const auto other = std::ranges::find(duplicate.families, own.family, &FamilyStatus::family);
        if (other != duplicate.families.end() && isKnown(own.status) && isKnown(other->status) &&
            words(own.status) != words(other->status)) {
            sentences << u"In %1, the kept finding is %2, but the duplicate is %3."_s.arg(own.family, words(own.status),
                                                                                          words(other->status));
        }
    }
    return sentences;
}

} // namespace

QList<CellKey> disagreeingCells(const Matrix& one, const Matrix& other)
{
    return failsWherePasses(one, other) + failsWherePasses(other, one);
}

QStringList mergeWarnings(const DerivedFinding& kept, const DerivedFinding& duplicate)
{
    QStringList warnings;
    if (const QList<CellKey> cells = failsWherePasses(kept.matrix, duplicate.matrix); !cells.isEmpty()) {
        warnings << u"The kept finding fails where the duplicate passes: %1."_s.arg(releasesNamed(cells));
    }
    if (const QList<CellKey> cells = failsWherePasses(duplicate.matrix, kept.matrix); !cells.isEmpty()) {
        warnings << u"The duplicate fails where the kept finding passes: %1."_s.arg(releasesNamed(cells));
    }
    warnings << differentFixes(kept, duplicate);
    const std::optional<Verdict>& own = kept.values.verdict;
    const std::optional<Verdict>& other = duplicate.values.verdict;
    if (own && other && own->value != other->value) {
        warnings << u"Their verdicts differ."_s;
    }
    if (!duplicate.values.sameAs.isEmpty()) {
        warnings << u"%1 would no longer be a duplicate of %2."_s.arg(duplicate.id(), duplicate.values.sameAs);
    }
    if (!kept.values.sameAs.isEmpty()) {
        warnings << u"The kept finding is itself a duplicate of %1, so both would count as that bug."_s.arg(
            kept.values.sameAs);
    }
    return warnings;
}

bool isBetterToKeep(const DerivedFinding& one, const DerivedFinding& other)
{
    const auto worth = [](const DerivedFinding& finding) {
        qsizetype size = 0;
        for (const SourceFile& file : finding.program.files) {
            size += file.text.count(u'\n');
        }
        const FindingFields& values = finding.values;
        return std::tuple(!values.sameAs.isEmpty(), finding.isPublished(), !values.tickets.isEmpty(),
                          values.verdict && !finding.hasStaleVerdict(), !finding.program.files.isEmpty(), -size);
    };
    return worth(one) > worth(other);
}

} // namespace faultline
