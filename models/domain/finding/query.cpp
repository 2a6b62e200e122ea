#include "models/domain/finding/query.h"

#include <QHash>
#include <QRegularExpression>

namespace faultline {
namespace {

struct Term {
    QString typed;
    QString text; ///< This is the term without its quotation marks.
    std::optional<Query::Filter> filter;
};

QList<Term> termsOf(const QString& text)
{
    static const QRegularExpression term(uR"re((-?\w+:)?["“]([^"”]*)(?:["”]|$)|\S+)re"_s);
    static const QRegularExpression filter(uR"re(^(-?)(\w+):(.*)$)re"_s);
    static const QHash<QString, QString> otherSpellings = {{u"lang"_s, u"language"_s}, {u"f90"_s, u"fortran"_s},
                                                           {u"openmp"_s, u"omp"_s},    {u"openacc"_s, u"acc"_s},
                                                           {u"true"_s, u"yes"_s},      {u"false"_s, u"no"_s}};
    const auto usual = [](const QString& word) { return otherSpellings.value(word.toLower(), word); };

    QList<Term> terms;
    for (const QRegularExpressionMatch& match : term.globalMatch(text)) {
        const bool quoted = match.hasCaptured(2);
        Term& added =
            terms.emplace_back(match.captured(), quoted ? match.captured(1) + match.captured(2) : match.captured());
        const QRegularExpressionMatch parts = filter.match(added.text);
        const QString key = usual(parts.captured(2)).toLower();
        const bool excludes = parts.capturedLength(1) > 0;
        const std::optional<FacetKind> named = fromKey<FacetKind>(parts.captured(3).toLower());
        if (quoted && !match.hasCaptured(1)) {
            continue;
        }
        if ((key == u"has" || key == u"is") && (named == FacetKind::Ticket || named == FacetKind::Regression)) {
            added.filter = {{*named, u"yes"_s}, excludes};
        } else if (const std::optional<FacetKind> kind = fromKey<FacetKind>(key)) {
            added.filter = {{*kind, usual(parts.captured(3).simplified())}, excludes};
        }
    }
    return terms;
}

bool addsUp(FacetKind kind)
{
    return kind == FacetKind::Construct || kind == FacetKind::Caution || kind == FacetKind::Tag ||
           kind == FacetKind::Is;
}

/// Returns true if the typed filter matches the facet. It ignores case, and matches whole words or the leading parts of
/// a version: "21" and "cce 21.0" both match "CCE 21.0.3".
bool means(const Facet& typed, const Facet& facet)
{
    if (typed.kind != facet.kind) {
        return false;
    }
    const QString& value = facet.value;
    if (facet.kind == FacetKind::Tag) {
        return value.compare(typed.value, Qt::CaseInsensitive) == 0;
    }
    for (qsizetype start = 0; start + typed.value.size() <= value.size(); ++start) {
        const qsizetype end = start + typed.value.size();
        if ((start == 0 || value[start - 1] == u' ') &&
            (end == value.size() || value[end] == u' ' || value[end] == u'.') &&
            QStringView(value).sliced(start).startsWith(typed.value, Qt::CaseInsensitive)) {
            return true;
        }
    }
    return false;
}

bool isThatFilter(const std::optional<Query::Filter>& filter, const Facet& facet)
{
    return filter && !filter->excludes && filter->facet.kind == facet.kind &&
           filter->facet.value.compare(facet.value, Qt::CaseInsensitive) == 0;
}

bool isEarlier(const Toolchain& left, const Toolchain& right)
{
    return left.family == right.family ? std::is_lt(compareVersions(left.version, right.version))
                                       : left.family < right.family;
}

template <class Drops>
QString without(const QString& text, Drops drops)
{
    QStringList kept;
    for (const Term& term : termsOf(text)) {
        if (!drops(term.filter)) {
            kept << term.typed;
        }
    }
    return kept.join(u' ');
}

QList<FacetCount> countRecent(const QString& text, const Found& found)
{
    Query others = Query::parse(text);
    others.filters.removeIf([](const Query::Filter& filter) { return filter.facet.kind == FacetKind::Changed; });
    QList<FacetCount> list;
    for (const QString& age : {u"24h"_s, u"7d"_s, u"30d"_s}) {
        const Query recent = Query::parse(u"changed:"_s + age);
        list << FacetCount{{FacetKind::Changed, age}, std::ranges::count_if(found.matches, [&](int index) {
                               return recent.admits(found.all[index]) && others.admits(found.all[index]);
                           })};
    }
    return list;
}

} // namespace

QDateTime parseSince(const QString& text, const QDateTime& now)
{
    static const QRegularExpression age(uR"(^(\d{1,4})([hdw])$)"_s);
    const QString word = text.trimmed().toLower();
    if (word == u"today" || word == u"yesterday") {
        return now.date().addDays(word == u"today" ? 0 : -1).startOfDay();
    }
    if (const QRegularExpressionMatch match = age.match(word); match.hasMatch()) {
        const int days = match.captured(2) == u"w" ? 7 : 1;
        const int hours = match.captured(2) == u"h" ? 1 : 24 * days;
        return now.addSecs(-match.captured(1).toLongLong() * hours * 3600);
    }
    return QDateTime::fromString(text.trimmed(), Qt::ISODate);
}

Query Query::parse(const QString& text)
{
    Query query;
    for (const Term& term : termsOf(text)) {
        // A filter that has no value yet is still being typed.
        if (term.filter && !term.filter->facet.value.isEmpty()) {
            query.filters << *term.filter;
            if (term.filter->facet.kind == FacetKind::Changed) {
                query.filters.last().since = parseSince(term.filter->facet.value);
            }
        } else if (!term.filter && !term.text.trimmed().isEmpty()) {
            query.words << term.text;
        }
    }
    return query;
}

bool Query::admits(const Summary& summary) const
{
    const auto holds = [&](const Filter& filter) {
        if (filter.facet.kind == FacetKind::Changed) {
            return filter.since.isValid() && summary.changed.isValid() && summary.changed >= filter.since;
        }
        return std::ranges::any_of(summary.facets, [&](const Facet& facet) { return means(filter.facet, facet); });
    };
    return std::ranges::all_of(filters, [&](const Filter& filter) {
        if (filter.excludes || addsUp(filter.facet.kind)) {
            return holds(filter) != filter.excludes;
        }
        return std::ranges::any_of(filters, [&](const Filter& other) {
            return other.facet.kind == filter.facet.kind && !other.excludes && holds(other);
        });
    });
}

bool Query::includes(const Facet& facet) const
{
    return std::ranges::any_of(filters, [&](const Filter& filter) { return isThatFilter(filter, facet); });
}

QString withFilterToggled(const QString& text, const Facet& facet)
{
    if (Query::parse(text).includes(facet)) {
        return without(text, [&](const std::optional<Query::Filter>& filter) { return isThatFilter(filter, facet); });
    }
    const QString value = facet.value.contains(u' ') ? u'"' + facet.value + u'"' : facet.value;
    return u"%1 %2:%3"_s.arg(text.trimmed(), keyOf(facet.kind), value).trimmed();
}

QString withoutFilters(const QString& text)
{
    return without(text, [](const std::optional<Query::Filter>& filter) { return filter.has_value(); });
}

QList<Summary> Found::summaries() const
{
    QList<Summary> list;
    std::ranges::transform(matches, std::back_inserter(list), [this](int index) { return all[index]; });
    return list;
}

QList<FacetCount> countFacets(const QString& text, const Found& found)
{
    QMap<FacetKind, QHash<QString, qsizetype>> counts;
    for (const Summary& summary : found.all) {
        for (const Facet& facet : summary.facets) {
            counts[facet.kind][facet.value] = 0;
        }
    }
    QList<FacetCount> list;
    for (auto [kind, values] : counts.asKeyValueRange()) {
        Query query = Query::parse(text);
        query.filters.removeIf([&](const Query::Filter& filter) {
            return filter.facet.kind == kind && !filter.excludes && !addsUp(kind);
        });
        for (const int index : found.matches) {
            const Summary& summary = found.all[index];
            if (query.admits(summary)) {
                for (const QString& value : summary.valuesOf(kind)) {
                    ++values[value];
                }
            }
        }
        QStringList names = values.keys();
        names.sort();
        if (kind == FacetKind::Version) {
            std::ranges::stable_sort(names, isEarlier, [](const QString& label) {
                return parseToolchain(label).value_or(Toolchain{label, {}});
            });
        }
        for (const QString& name : std::as_const(names)) {
            list << FacetCount{{kind, name}, values[name]};
        }
    }
    list << countRecent(text, found);
    std::ranges::stable_sort(list, {}, [](const FacetCount& count) { return count.facet.kind; });
    return list;
}

} // namespace faultline
