#include "models/domain/duplicates/likelyduplicates.h"

namespace faultline {
namespace {

constexpr qsizetype mostSuggested = 8;
constexpr double leastOverlap = 0.6;

QStringList common(QStringList left, const QStringList& right)
{
    left.removeIf([&](const QString& value) { return !right.contains(value); });
    return left;
}

} // namespace

QList<LikelyDuplicate> likelyDuplicates(const Summary& finding, const QList<Summary>& all)
{
    const QStringList families = finding.valuesOf(FacetKind::Family);
    const QStringList constructs = finding.valuesOf(FacetKind::Construct);
    const auto rootOf = [](const Summary& summary) { return summary.sameAs.isEmpty() ? summary.id : summary.sameAs; };
    QList<LikelyDuplicate> likely;
    for (const Summary& other : all) {
        if (rootOf(other) == rootOf(finding) || other.sameAs == finding.id || other.id == finding.sameAs ||
            common(other.valuesOf(FacetKind::Family), families).isEmpty()) {
            continue;
        }
        const QStringList theirs = other.valuesOf(FacetKind::Construct);
        const QStringList shared = common(theirs, constructs);
        const bool sameSignature = !common(other.signatures, finding.signatures).isEmpty();
        const bool bothSilent = other.signatures.isEmpty() && finding.signatures.isEmpty();
        const double overlap =
            double(shared.size()) / double(std::max<qsizetype>(1, theirs.size() + constructs.size() - shared.size()));
        if (sameSignature || (bothSilent && overlap >= leastOverlap)) {
            likely << LikelyDuplicate{other, sameSignature, shared, overlap + (sameSignature ? 1 : 0)};
        }
    }
    std::ranges::stable_sort(likely, std::greater(), &LikelyDuplicate::score);
    return likely.mid(0, mostSuggested);
}

} // namespace faultline
