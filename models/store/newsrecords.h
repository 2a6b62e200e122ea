#pragma once

#include "models/domain/finding/summary.h"
#include "models/store/sqlite/database.h"

/// These functions keep what imports, reruns and colleagues have changed. The caller holds a transaction.
namespace faultline::newsrecords {

void add(Database& database, const QString& id, const QList<NewsItem>& items);
/// Returns the finding's news, the newest first.
QList<NewsItem> of(Database& database, const QString& id);
/// Returns all news from that time on, the oldest first, each with its finding's id.
QList<std::pair<QString, NewsItem>> since(Database& database, const QDateTime& time);

void markSeen(Database& database, const QString& id, const QDateTime& until);
/// Marks the finding's latest items as unseen. Returns false if it has none.
bool markUnseen(Database& database, const QString& id);

/// Says when a finding last changed, and whether that has been seen.
struct Recency {
    qint64 at = 0;
    bool isSeen = true;

    /// Gives the summary its time, and the facets that put it into the inbox.
    void applyTo(Summary& summary) const;
};
/// Returns the recency of each finding that has news, by its row.
QHash<qint64, Recency> recencies(Database& database);
Recency recencyOf(Database& database, qint64 row);

} // namespace faultline::newsrecords
