#include "models/store/newsrecords.h"

#include "models/store/keys/codec.h"
#include "models/store/records.h"
#include <QTimeZone>

namespace faultline::newsrecords {
namespace {

/// A finding that has been read stays in the inbox for this long.
constexpr int daysInInbox = 14;

NewsItem itemIn(const Statement& row)
{
    auto item = decode<NewsItem>(row.text(2));
    item.when = QDateTime::fromMSecsSinceEpoch(row.integer(0), QTimeZone::UTC);
    item.seen = row.integer(1) != 0;
    return item;
}

} // namespace

void add(Database& database, const QString& id, const QList<NewsItem>& items)
{
    for (const NewsItem& item : items) {
        NewsItem body = item; // Its time and whether it was seen have columns of their own.
        body.when = {};
        body.seen = false;
        database.execute("INSERT INTO news (finding, at, seen, body) VALUES (?, ?, ?, ?)", records::rowOf(database, id),
                         item.when.toMSecsSinceEpoch(), qint64(item.seen), encode(body));
    }
}

QList<NewsItem> of(Database& database, const QString& id)
{
    QList<NewsItem> items;
    for (Statement rows = database.query("SELECT at, seen, body FROM news WHERE finding = ? ORDER BY at DESC, id",
                                         records::rowOf(database, id));
         rows.next();) {
        items << itemIn(rows);
    }
    return items;
}

QList<std::pair<QString, NewsItem>> since(Database& database, const QDateTime& time)
{
    QList<std::pair<QString, NewsItem>> items;
    for (Statement rows = database.query("SELECT at, seen, body, name FROM news JOIN finding ON finding.id = "
                                         "news.finding WHERE at >= ? ORDER BY at, news.id",
                                         time.isValid() ? time.toMSecsSinceEpoch() : qint64(0));
         rows.next();) {
        items.emplaceBack(rows.text(3), itemIn(rows));
    }
    return items;
}

void markSeen(Database& database, const QString& id, const QDateTime& until)
{
    database.execute("UPDATE news SET seen = 1 WHERE finding = ? AND at <= ? AND NOT seen",
                     records::rowOf(database, id), until.toMSecsSinceEpoch());
}

bool markUnseen(Database& database, const QString& id)
{
    const qint64 row = records::rowOf(database, id);
    const qint64 latest = recencyOf(database, row).at;
    database.execute("UPDATE news SET seen = 0 WHERE finding = ? AND at = ?", row, latest);
    return latest != 0;
}

void Recency::applyTo(Summary& summary) const
{
    if (at == 0) {
        return;
    }
    summary.changed = QDateTime::fromMSecsSinceEpoch(at, QTimeZone::UTC);
    if (!isSeen) {
        summary.facets << Facet{FacetKind::Is, u"unread"_s};
    }
    if (!isSeen || summary.changed.addDays(daysInInbox) > QDateTime::currentDateTimeUtc()) {
        summary.facets << Facet{FacetKind::Is, u"inbox"_s};
    }
}

QHash<qint64, Recency> recencies(Database& database)
{
    QHash<qint64, Recency> all;
    for (Statement rows = database.query("SELECT finding, max(at), min(seen) FROM news GROUP BY finding");
         rows.next();) {
        all.insert(rows.integer(0), {rows.integer(1), rows.integer(2) != 0});
    }
    return all;
}

Recency recencyOf(Database& database, qint64 row)
{
    Statement found = database.query("SELECT max(at), min(seen) FROM news WHERE finding = ? GROUP BY finding", row);
    return found.next() ? Recency{found.integer(0), found.integer(1) != 0} : Recency();
}

} // namespace faultline::newsrecords
