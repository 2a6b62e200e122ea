#pragma once

#include "models/domain/base/progress.h"
#include "models/domain/offtarget/rowtable.h"
#include "models/store/sources.h"
#include "models/workspace/import/importnews.h"
#include "models/workspace/import/importoutcome.h"
#include "models/workspace/snapshots.h"

#include <QSet>

namespace faultline {

/// Represents one import under way, inside its transaction. It stores what the inputs hold and notes which findings
/// that touches.
class ImportTransaction
{
public:
    ImportTransaction(Database& database, Progress& progress)
        : m_database(database), m_progress(progress), m_news(database)
    {
    }

    Database& database() { return m_database; }
    Progress& progress() { return m_progress; }
    ImportOutcome& report() { return m_report; }
    ImportNews& news() { return m_news; }

    /// Holds an imported finding and how it differs from what its source said before. Making one needs no database.
    struct Update {
        sources::Encoded imported;
        QStringList changes;

        /// `before` is from `sources::encodedFinding`.
        static Update of(ImportedFinding imported, const QString& revision, const QByteArray& before);
        static Update of(const sources::Encoded& imported, const QByteArray& before);
    };
    void putFinding(const sources::Source& source, const Update& update);
    /// Remembers the finding's imported values. Call it before replacing them in any way other than by `putFinding`.
    void rememberValues(const QString& id);
    /// Notes that the source now has the program that the triager wants, so that its change is no revert.
    void acceptProgram(const ImportedFinding& imported);
    /// Marks every finding of the source that is not among `ids` as having left it.
    void keepOnly(const sources::Source& source, const QSet<QString>& ids);

    /// Replaces the source's rows from `files` with `rows`. Without `files`, it replaces all the source's rows.
    void replaceRows(const sources::Source& source, const RowsByCase& rows, const std::optional<QStringList>& files,
                     Progress::Span span);

    /// Stores the case's rows, or removes them if `rows` is empty.
    void setRows(const sources::Source& source, const QString& caseName, const CompressedRows& rows);
    /// Marks the finding's summary for rebuilding. `change` says why, and is empty if the summary may well stay the
    /// same.
    void touch(const QString& id, const QString& change);
    /// Takes cache entries that were made from one source alone, which has just been stored. Each is used only if the
    /// workspace holds nothing else about its finding, and nothing touches that finding again.
    void offerCacheEntries(const snapshots::CacheEntries& entries);
    void noteUnchanged(const QString& id) { m_unchanged << id; }

    /// Brings back edits that were reverted, drops decisions that the sources now agree with, and brings the caches
    /// up to date.
    void finish(Progress::Span span);

private:
    void dropAgreedDecisions();

    Database& m_database;
    Progress& m_progress;
    ImportOutcome m_report;
    ImportNews m_news;
    QStringList m_touched; ///< The ids are in the order in which they were first touched.
    QHash<QString, QStringList> m_changes;
    snapshots::CacheEntries m_cacheEntries;
    QStringList m_unchanged;
    std::optional<QSet<QString>> m_everDecided; ///< It is read when it is first needed.
    /// This is what the sources said of those findings before this import.
    QMap<QString, FindingFields> m_valuesBefore;
};

} // namespace faultline
