#include "models/domain/workflow/news.h"

namespace faultline::news {
namespace {

QString resultInWords(Tile tile)
{
    switch (tile) {
    case Tile::FailsLike: return u"fails"_s;
    case Tile::FailsDifferently: return u"fails another way"_s;
    case Tile::Correct: return u"correct"_s;
    case Tile::Doubt: return u"unknown"_s;
    default: return u"not run"_s;
    }
}

QString onOneLine(const QString& value, Length length)
{
    constexpr qsizetype longest = 70;
    const QString line = value.simplified();
    return length == Length::Brief && line.size() > longest ? line.first(longest) + u'…' : line;
}

} // namespace

QList<NewsItem> between(const Summary& before, const Summary& after)
{
    QList<NewsItem> items;
    if (before.status != after.status) {
        items << NewsItem{.what = status, .before = before.status.label(), .after = after.status.label()};
    }
    if (before.revision != after.revision && !before.revision.isEmpty()) {
        items << NewsItem{.what = labelOf(Field::Program),
                          .before = u"revision "_s + before.revision.left(12),
                          .after = u"revision "_s + after.revision.left(12)};
    }
    if (const Facet confirmed{FacetKind::Is, u"confirmed"_s}; after.has(confirmed) && !before.has(confirmed)) {
        items << NewsItem{.what = u"confirmation"_s, .after = u"it fails in all four environments"_s};
    }
    if (const Facet disputed{FacetKind::Is, u"conflict"_s}; after.has(disputed) && !before.has(disputed)) {
        items << NewsItem{.what = conflict, .after = u"another value stands against your edit"_s};
    }
    return items;
}

QList<NewsItem> between(const FindingFields& before, const FindingFields& after)
{
    QList<NewsItem> items;
    for (const EnumName<Field>& field : enumNames(Field{})) {
        if (field.value == Field::Program || sameField(field.value, before, after)) {
            continue; // The summaries say whether the program is another one.
        }
        const NewsItem item{.what = field.label.toString(),
                            .before = describeField(field.value, before),
                            .after = describeField(field.value, after)};
        if (item.before.simplified() != item.after.simplified()) {
            items << item;
        }
    }
    return items;
}

std::optional<NewsItem> ofCell(const CellKey& cellKey, Tile before, Tile after)
{
    if (before == after || resultInWords(before) == resultInWords(after)) {
        return std::nullopt;
    }
    return NewsItem{
        .what = cellKey.label(), .before = resultInWords(before), .after = resultInWords(after), .cellKey = cellKey};
}

QString lineOf(const NewsItem& item, Length length)
{
    const QString after = item.after.isEmpty() ? u"(none)"_s : onOneLine(item.after, length);
    return u"%1: %2"_s.arg(item.cellKey ? item.what : capitalised(item.what),
                           item.before.isEmpty() ? after : onOneLine(item.before, length) + u" → "_s + after);
}

QString causeOf(const NewsItem& item)
{
    if (item.cause == NewsCause::Rerun) {
        return item.who.isEmpty() ? u"a rerun"_s : u"a rerun on "_s + item.who;
    }
    if (item.cause == NewsCause::Import) {
        return item.who.isEmpty() ? u"an import"_s : u"an import of "_s + item.who;
    }
    // Only a verdict names its author. Other items name the repository or the file that they came through.
    if (item.what == labelOf(Field::Verdict) && !item.after.isEmpty() && !item.who.isEmpty()) {
        return item.who;
    }
    return item.who.isEmpty() ? u"a colleague"_s : u"a colleague, through "_s + item.who;
}

QString digestOf(const QList<NewsItem>& items)
{
    QList<NewsItem> net;
    for (const NewsItem& item : items) {
        if (const auto later = std::ranges::find(net, item.what, &NewsItem::what); later != net.end()) {
            later->before = item.before;
        } else {
            net << item;
        }
    }
    const auto cells = std::ranges::count_if(net, [](const NewsItem& item) { return item.cellKey.has_value(); });
    std::ranges::stable_sort(net, {},
                             [](const NewsItem& item) { return std::pair(item.what != status, !!item.cellKey); });
    QStringList parts;
    for (const NewsItem& item : std::as_const(net)) {
        if (!item.cellKey || cells == 1) {
            parts << (item.before == item.after ? u"%1 changed, and changed back"_s.arg(capitalised(item.what))
                                                : lineOf(item));
        }
    }
    if (cells > 1) {
        parts << counted(cells, u"cell");
    }
    return parts.join(u" · "_s);
}

} // namespace faultline::news
