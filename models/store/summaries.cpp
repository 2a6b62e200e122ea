#include "models/store/summaries.h"

#include "models/store/newsrecords.h"
#include "models/store/records.h"

namespace faultline::summaries {
namespace {

#define SUMMARY_SELECT                                                                                                  \
    "SELECT name, title, same_as, standing, version, verdict, published, tiles, columns, facets, signatures, finding, " \
    "note, revision, distinct_from, exposure FROM finding JOIN summary ON finding.id = summary.finding "

/// Findings share a few hundred facets between them, so each is decoded once.
using KnownFacets = QHash<QByteArray, Facet>;

Summary summaryOf(const Statement& row, KnownFacets& known)
{
    Summary summary{.id = row.text(0),
                    .title = row.text(1),
                    .sameAs = row.text(2),
                    .status = {fromKey<Standing>(row.text(3)).value_or(Standing::NotRun), row.text(4),
                               fromKey<StatusNote>(row.text(12)).value_or(StatusNote::None)},
                    .verdict = fromKey<Legality>(row.text(5)),
                    .published = row.integer(6) != 0,
                    .tiles = row.bytes(7),
                    .columns = int(row.integer(8)),
                    .signatures = row.text(10).split(u'\n', Qt::SkipEmptyParts),
                    .revision = row.text(13),
                    .distinctFrom = row.text(14).split(u'\n', Qt::SkipEmptyParts),
                    .exposure = int(row.integer(15))};
    QByteArrayView lines = row.view(9);
    summary.facets.reserve(lines.count('\n'));
    for (qsizetype end = lines.indexOf('\n'); end >= 0; end = lines.slice(end + 1).indexOf('\n')) {
        auto facet = known.constFind(lines.first(end));
        if (facet == known.cend()) {
            const QString line = QString::fromUtf8(lines.first(end));
            facet = known.insert(
                lines.first(end).toByteArray(),
                {fromKey<FacetKind>(line.section(u':', 0, 0)).value_or(FacetKind::Is), line.section(u':', 1)});
        }
        summary.facets << *facet;
    }
    return summary;
}

} // namespace

Listing all(Database& database)
{
    Listing listing;
    KnownFacets known;
    const QHash<qint64, newsrecords::Recency> recencies = newsrecords::recencies(database);
    for (Statement rows = database.query(SUMMARY_SELECT "ORDER BY name"); rows.next();) {
        listing.summaries << summaryOf(rows, known);
        listing.rows << rows.integer(11);
        recencies.value(listing.rows.last()).applyTo(listing.summaries.last());
    }
    return listing;
}

std::optional<Summary> of(Database& database, const QString& id)
{
    KnownFacets known;
    Statement row = database.query(SUMMARY_SELECT "WHERE name = ?", id);
    if (!row.next()) {
        return std::nullopt;
    }
    Summary summary = summaryOf(row, known);
    newsrecords::recencyOf(database, row.integer(11)).applyTo(summary);
    return summary;
}

void put(Database& database, const Summary& summary)
{
    QString facets;
    for (const Facet& facet : summary.facets) {
        facets.append(keyOf(facet.kind)).append(u':').append(facet.value).append(u'\n');
    }
    remove(database, summary.id); // INSERT OR REPLACE would copy each page that it changes to a statement journal.
    database.execute(
        "INSERT INTO summary VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        records::rowOf(database, summary.id), summary.title, summary.sameAs, keyOf(summary.status.standing),
        summary.status.version, summary.verdict ? keyOf(*summary.verdict) : QString(), qint64(summary.published),
        QString::fromLatin1(summary.tiles), qint64(summary.columns), facets, summary.signatures.join(u'\n'),
        keyOf(summary.status.note), summary.revision, summary.distinctFrom.join(u'\n'), qint64(summary.exposure));
}

QStringList ids(Database& database)
{
    return database.texts("SELECT name FROM finding JOIN summary ON summary.finding = finding.id ORDER BY finding.id");
}

bool isEmpty(Database& database)
{
    return database.integer("SELECT EXISTS (SELECT 1 FROM summary)") == 0;
}

void remove(Database& database, const QString& id)
{
    database.execute("DELETE FROM summary WHERE finding = ?", records::rowOf(database, id));
}

Stamp stamp(Database& database)
{
    Statement row = database.query("SELECT rules, machines FROM cache_stamp");
    return row.next() ? Stamp{row.integer(0), row.text(1)} : Stamp();
}

void setStamp(Database& database, const Stamp& stamp)
{
    database.execute("UPDATE cache_stamp SET rules = ?, machines = ?", stamp.rules, stamp.machines);
}

QString sameAsOf(Database& database, const QString& id)
{
    return database
        .texts("SELECT name FROM finding JOIN summary ON summary.finding = finding.id "
               "WHERE name = (SELECT same_as FROM summary WHERE finding = ?)",
               records::rowOf(database, id))
        .value(0);
}

QStringList membersOf(Database& database, const QString& id)
{
    return database.texts("SELECT name FROM summary JOIN finding ON finding.id = summary.finding "
                          "WHERE same_as = ? AND same_as != '' ORDER BY name",
                          id);
}

} // namespace faultline::summaries
