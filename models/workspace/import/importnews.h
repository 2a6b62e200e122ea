#pragma once

#include "models/workspace/snapshots.h"

namespace faultline {

/// Records what one import changes in findings, for the inbox. It compares what the triager would see before and after,
/// so an edit that was written back and is now read again is no news.
class ImportNews
{
public:
    explicit ImportNews(Database& database);

    /// Call this before changing the finding's imported values or its decisions. Only the first call counts.
    void remember(const QString& id);
    /// Says that these findings change because the triager has just written them back.
    void creditWriteBack(const QStringList& ids) { m_written = ids; }
    /// Says that the changes to the finding come from another workspace's file.
    void creditMerge(const QString& id, const QString& path) { m_merged.insert(id, path); }
    /// Takes over another workspace's news of a finding, if that workspace is being restored into an empty one.
    void adopt(const QString& id, const QList<NewsItem>& items);

    /// Stores how a finding that was listed before has changed.
    void noteChange(const snapshots::Difference& difference);
    /// Stores that the findings were added, or have left their source, as `what` says.
    void noteWhole(const QStringList& ids, const QString& what);

private:
    struct Seen {
        FindingFields values;
        QString legality;
        QString source;
    };

    std::optional<Seen> read(const QString& id);
    void store(const QString& id, QList<NewsItem> items, const Seen& now);

    Database& m_database;
    QDateTime m_now = QDateTime::currentDateTimeUtc();
    bool m_wasEmpty;
    QHash<QString, std::optional<Seen>> m_before;
    QHash<QString, QString> m_merged;
    QStringList m_written;
};

} // namespace faultline
