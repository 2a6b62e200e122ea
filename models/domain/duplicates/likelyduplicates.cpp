#include "models/domain/duplicates/likelyduplicates.h"

#include "models/domain/base/text.h"

#include <numeric>

namespace faultline {
namespace {

constexpr double leastOverlap = 0.6;
constexpr qsizetype mostConstructsNamed = 3;
/// Among the findings that share a trait, each is compared with this many of those that are sorted after it.
constexpr qsizetype comparedNeighbours = 4;

/// Holds what the rules compare of one finding.
struct Traits {
    explicit Traits(const Summary& of)
        : summary(&of),
          language(of.valuesOf(FacetKind::Language).value(0)),
          families(of.valuesOf(FacetKind::Family)),
          constructs(of.valuesOf(FacetKind::Construct))
    {
    }

    const Summary* summary;
    QString language;
    QStringList families;
    QStringList constructs;
};

qsizetype countShared(const QStringList& left, const QStringList& right)
{
    return std::ranges::count_if(left, [&](const QString& value) { return right.contains(value); });
}

/// This is the one rule for what counts as a likely duplicate. It leaves `sharedConstructs` empty.
Likeness weigh(const Traits& one, const Traits& other)
{
    const Summary& left = *one.summary;
    const Summary& right = *other.summary;
    Likeness likeness{.sameProgram = !left.revision.isEmpty() && left.revision == right.revision,
                      .sameTitle = !left.title.isEmpty() && left.title.compare(right.title, Qt::CaseInsensitive) == 0,
                      .sameSignature = countShared(left.signatures, right.signatures) > 0};
    const qsizetype shared = countShared(one.constructs, other.constructs);
    const qsizetype used = one.constructs.size() + other.constructs.size() - shared;
    const double overlap = double(shared) / double(std::max<qsizetype>(1, used));
    const bool bothSilent = left.signatures.isEmpty() && right.signatures.isEmpty();
    const bool looksAlike = bothSilent && one.language == other.language && overlap >= leastOverlap;
    const bool failAlike = countShared(one.families, other.families) > 0;
    // One program can show a bug in each of two compilers. A finding that fails nowhere yet could be either.
    const bool mayFailAlike = failAlike || one.families.isEmpty() || other.families.isEmpty();

    if ((likeness.sameProgram && likeness.sameTitle) ||
        (mayFailAlike && (likeness.sameProgram || likeness.sameTitle)) ||
        (failAlike && (likeness.sameSignature || looksAlike))) {
        likeness.score =
            (likeness.sameProgram ? 8 : 0) + (likeness.sameSignature ? 4 : 0) + (likeness.sameTitle ? 2 : 0) + overlap;
    }
    return likeness;
}

Likeness likenessOf(const Traits& one, const Traits& other)
{
    Likeness likeness = weigh(one, other);
    std::ranges::copy_if(one.constructs, std::back_inserter(likeness.sharedConstructs),
                         [&](const QString& construct) { return other.constructs.contains(construct); });
    likeness.sharedConstructs.sort();
    return likeness;
}

/// Returns keys of which two findings share at least one if `weigh` finds them alike.
QStringList indexKeysOf(const Traits& traits)
{
    const Summary& summary = *traits.summary;
    QStringList keys{u"title "_s + summary.title.toCaseFolded()};
    if (!summary.revision.isEmpty()) {
        keys << u"program "_s + summary.revision;
    }
    for (const QString& family : traits.families) {
        for (const QString& sign : summary.signatures.isEmpty() ? traits.constructs : summary.signatures) {
            keys << family + (summary.signatures.isEmpty() ? traits.language + u" uses "_s : u" says "_s) + sign;
        }
    }
    return keys;
}

/// Divides the numbers below a count into sets, which can be joined.
class DisjointSets
{
public:
    explicit DisjointSets(qsizetype count) : m_parents(count) { std::ranges::iota(m_parents, 0); }

    qsizetype setOf(qsizetype member)
    {
        while (m_parents[member] != member) {
            m_parents[member] = m_parents[m_parents[member]];
            member = m_parents[member];
        }
        return member;
    }

    /// Returns false if the two were in one set already.
    bool join(qsizetype one, qsizetype other)
    {
        const qsizetype first = setOf(one);
        const qsizetype second = setOf(other);
        m_parents[first] = second;
        return first != second;
    }

private:
    std::vector<qsizetype> m_parents;
};

/// Knows what the user has decided: which findings are linked as duplicates, and which such groups are told apart.
/// Findings are named by their index in the list that it was made from.
class DecidedLinks
{
public:
    explicit DecidedLinks(const QList<Summary>& all) : m_groups(2 * all.size())
    {
        m_indexes.reserve(all.size());
        for (qsizetype index = 0; index < all.size(); ++index) {
            m_indexes.insert(all[index].id, index);
        }
        // Two findings can be duplicates of one that the workspace lacks. That one gets a number after all others.
        QHash<QString, qsizetype> missing;
        for (qsizetype index = 0; index < all.size(); ++index) {
            if (const QString& id = all[index].sameAs; m_indexes.contains(id)) {
                m_groups.join(index, indexOf(id));
            } else if (!id.isEmpty()) {
                missing.insert(id, missing.value(id, all.size() + index));
                m_groups.join(index, missing.value(id));
            }
        }
        for (qsizetype index = 0; index < all.size(); ++index) {
            for (const QString& id : all[index].distinctFrom) {
                if (m_indexes.contains(id)) {
                    m_apart.insert(groupsOf(index, indexOf(id)));
                }
            }
        }
    }

    /// Returns -1 for an unknown id.
    qsizetype indexOf(const QString& id) const { return m_indexes.value(id, -1); }
    const DisjointSets& groups() const { return m_groups; }

    bool isDecided(qsizetype one, qsizetype other)
    {
        const auto groups = groupsOf(one, other);
        return groups.first == groups.second || m_apart.contains(groups);
    }

private:
    std::pair<qsizetype, qsizetype> groupsOf(qsizetype one, qsizetype other)
    {
        return std::minmax({m_groups.setOf(one), m_groups.setOf(other)});
    }

    QHash<QString, qsizetype> m_indexes;
    DisjointSets m_groups;
    QSet<std::pair<qsizetype, qsizetype>> m_apart;
};

/// Proposes to keep the finding that already belongs to a group, or else the one with a ticket, or else with a verdict.
DuplicatePair pairOf(const Traits& one, const Traits& other)
{
    const auto worth = [](const Summary& summary) {
        return std::tuple(!summary.sameAs.isEmpty(), summary.published, summary.has({FacetKind::Ticket, u"yes"_s}),
                          summary.verdict.has_value());
    };
    DuplicatePair pair{*one.summary, *other.summary, likenessOf(one, other)};
    if (std::pair(worth(pair.kept), pair.duplicate.id) < std::pair(worth(pair.duplicate), pair.kept.id)) {
        std::swap(pair.kept, pair.duplicate);
    }
    return pair;
}

/// Returns lists of the findings that share an index key. Within a list, the most alike are neighbours.
QList<QList<qsizetype>> indexOfTraits(const QList<Traits>& traits)
{
    QList<qsizetype> order(traits.size());
    std::ranges::iota(order, 0);
    std::ranges::sort(order, std::less(), [&](qsizetype index) {
        const Traits& each = traits[index];
        return std::tie(each.constructs, each.families, each.summary->title, each.summary->revision, each.summary->id);
    });
    QHash<QString, QList<qsizetype>> sharers;
    for (const qsizetype index : std::as_const(order)) {
        for (const QString& key : indexKeysOf(traits[index])) {
            sharers[key] << index;
        }
    }
    return sharers.values();
}

struct WeighedPair {
    double score = 0;
    int marked = 0; ///< This many of the two are already marked as duplicates of others.
    qsizetype one = 0;
    qsizetype other = 0;
};

/// Returns the undecided pairs of neighbours in the index that are alike, the likeliest first. A pair can come twice.
QList<WeighedPair> weighNeighbours(const QList<Traits>& traits, DecidedLinks& links)
{
    QList<WeighedPair> pairs;
    for (const QList<qsizetype>& sharers : indexOfTraits(traits)) {
        for (qsizetype first = 0; first < sharers.size(); ++first) {
            // Decided pairs do not use up the comparisons, or else a large group would hide a newcomer.
            const qsizetype end = std::min(sharers.size(), first + (16 * comparedNeighbours));
            for (qsizetype second = first + 1, compared = 0; second < end && compared < comparedNeighbours; ++second) {
                const auto [one, other] = std::minmax(sharers[first], sharers[second]);
                const int marked =
                    int(!traits[one].summary->sameAs.isEmpty()) + int(!traits[other].summary->sameAs.isEmpty());
                if (marked == 2 || links.isDecided(one, other)) {
                    continue;
                }
                ++compared;
                if (const double score = weigh(traits[one], traits[other]).score; score > 0) {
                    pairs << WeighedPair{score, marked, one, other};
                }
            }
        }
    }
    std::ranges::sort(pairs, std::less(), [](const WeighedPair& pair) {
        return std::tuple(-pair.score, pair.marked, pair.one, pair.other);
    });
    return pairs;
}

} // namespace

QString Likeness::reason() const
{
    QStringList same;
    for (const auto& [holds, word] :
         {std::pair(sameProgram, u"program"_s), {sameSignature, u"message"_s}, {sameTitle, u"title"_s}}) {
        if (holds) {
            same << word;
        }
    }
    QStringList parts;
    if (!same.isEmpty()) {
        const QString last = same.takeLast();
        parts << u"the same "_s + (same.isEmpty() ? last : same.join(u", "_s) + u" and "_s + last);
    }
    if (!sameProgram && !sharedConstructs.isEmpty()) {
        const qsizetype more = sharedConstructs.size() - mostConstructsNamed;
        parts << u"both use "_s + sharedConstructs.mid(0, mostConstructsNamed).join(u", "_s) +
                     (more > 0 ? u" and %1 more"_s.arg(more) : QString());
    }
    return parts.isEmpty() ? u"nothing in common"_s : parts.join(u"; "_s);
}

bool DuplicatePair::isOf(const QString& oneId, const QString& otherId) const
{
    return (kept.id == oneId && duplicate.id == otherId) || (kept.id == otherId && duplicate.id == oneId);
}

QList<LikelyDuplicate> likelyDuplicates(const Summary& finding, const QList<Summary>& all)
{
    // The caller's summary of the finding may be newer than the one in the list.
    QList<Summary> catalog = all;
    const qsizetype ownIndex = std::ranges::find(all, finding.id, &Summary::id) - all.begin();
    if (ownIndex == all.size()) {
        catalog << finding;
    } else if (all[ownIndex].sameAs != finding.sameAs || all[ownIndex].distinctFrom != finding.distinctFrom) {
        catalog[ownIndex] = finding;
    }
    DecidedLinks links(catalog);
    const Traits own(finding);
    QList<LikelyDuplicate> likely;
    for (qsizetype index = 0; index < catalog.size(); ++index) {
        const Traits other(catalog.at(index));
        if (weigh(own, other).score > 0 && !links.isDecided(ownIndex, index)) {
            likely << LikelyDuplicate{catalog.at(index), likenessOf(own, other)};
        }
    }
    std::ranges::stable_sort(likely, std::greater(), [](const LikelyDuplicate& each) { return each.likeness.score; });
    return likely;
}

QList<DuplicatePair> likelyPairs(const QList<Summary>& all)
{
    QList<Traits> traits;
    traits.reserve(all.size());
    for (const Summary& summary : all) {
        traits.emplace_back(summary).constructs.sort();
    }
    DecidedLinks links(all);
    DisjointSets connected = links.groups();
    QList<DuplicatePair> pairs;
    for (const WeighedPair& pair : weighNeighbours(traits, links)) {
        if (connected.join(pair.one, pair.other)) {
            pairs << pairOf(traits[pair.one], traits[pair.other]);
        }
    }
    return pairs;
}

std::optional<DuplicatePair> undecidedPair(const QString& oneId, const QString& otherId, const QList<Summary>& all)
{
    DecidedLinks links(all);
    const qsizetype one = links.indexOf(oneId);
    const qsizetype other = links.indexOf(otherId);
    if (one < 0 || other < 0 || links.isDecided(one, other)) {
        return std::nullopt;
    }
    return pairOf(Traits(all[one]), Traits(all[other]));
}

} // namespace faultline
