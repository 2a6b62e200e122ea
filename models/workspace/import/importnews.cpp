#include "models/workspace/import/importnews.h"

#include "models/domain/workflow/news.h"
#include "models/store/newsrecords.h"
#include "models/store/records.h"
#include "models/store/summaries.h"

#include <QFileInfo>

namespace faultline {
namespace {

/// Returns true for an item about a field that only people decide, and that no catalog's own files hold.
bool isColleaguesDecision(const NewsItem& item)
{
    using enum Field;
    return std::ranges::any_of(std::array{Verdict, Notes, Voidings, CellMoves, Filings, Tags, Owner, DistinctFrom},
                               [&](Field field) { return item.what == labelOf(field); });
}

} // namespace

ImportNews::ImportNews(Database& database) : m_database(database), m_wasEmpty(summaries::isEmpty(database)) {}

std::optional<ImportNews::Seen> ImportNews::read(const QString& id)
{
    return records::fetch(m_database, id).transform([](const records::Record& record) {
        const ImportedFinding imported = record.decodeImported();
        return Seen{overlay(imported.values, record.finding.decisions), imported.legality.words,
                    record.finding.origin.kind == SourceKind::Own ? QString()
                                                                  : QFileInfo(record.finding.origin.path).fileName()};
    });
}

void ImportNews::remember(const QString& id)
{
    if (!m_wasEmpty && !m_before.contains(id)) {
        m_before.insert(id, read(id));
    }
}

void ImportNews::adopt(const QString& id, const QList<NewsItem>& items)
{
    if (m_wasEmpty) {
        newsrecords::add(m_database, id, items);
    }
}

void ImportNews::noteChange(const snapshots::Difference& difference)
{
    const std::optional<Seen> before = m_before.take(difference.id);
    const std::optional<Seen> now = before || !difference.news.isEmpty() ? read(difference.id) : std::nullopt;
    if (!now || m_written.contains(difference.id)) {
        return;
    }
    QList<NewsItem> items = difference.news;
    if (before) {
        items << news::between(before->values, now->values);
        if (before->legality != now->legality) {
            items << NewsItem{.what = u"legality"_s, .before = before->legality, .after = now->legality};
        }
    }
    store(difference.id, items, *now);
}

void ImportNews::noteWhole(const QStringList& ids, const QString& what)
{
    for (const QString& id : m_wasEmpty ? QStringList() : ids) {
        if (const std::optional<Seen> now = read(id)) {
            store(id, {{.what = news::wholeFinding, .after = what}}, *now);
        }
    }
}

void ImportNews::store(const QString& id, QList<NewsItem> items, const Seen& now)
{
    const bool isMerged = m_merged.contains(id);
    for (NewsItem& item : items) {
        item.when = m_now;
        item.cause = isMerged || isColleaguesDecision(item) ? NewsCause::Colleague : NewsCause::Import;
        item.who = isMerged ? QFileInfo(m_merged.value(id)).fileName() : now.source;
        if (item.what == labelOf(Field::Verdict) && now.values.verdict) {
            item.who = now.values.verdict->author;
        }
    }
    newsrecords::add(m_database, id, items);
}

} // namespace faultline
