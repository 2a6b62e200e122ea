#pragma once

#include "models/items/findinglistmodel.h"
#include "models/state/reply.h"
#include "models/workspace/workspace.h"

#include <QTimer>

namespace faultline {

class Notifier;
class WorkspaceThread;

/// Holds the summaries of all findings, the search that filters them, and the saved searches.
class FindingList : public QObject
{
    Q_OBJECT

public:
    FindingList(WorkspaceThread& thread, Notifier& notifier);

    /// Returns the rows that match the search.
    FindingListModel& model() { return m_model; }
    const FindingListModel& model() const { return m_model; }
    /// Returns every finding, whatever the search.
    const QList<Summary>& all() const { return m_all; }
    bool contains(const QString& id) const { return std::ranges::contains(m_all, id, &Summary::id); }
    bool isListed(const QString& id) const { return m_model.indexOf(id).isValid(); }
    QStringList allIds() const;
    QStringList listedIds() const;
    /// Returns the id that equals `part`, or else the only one that contains it.
    Result<QString> idMatching(const QString& part) const;
    bool hasLoaded() const { return m_loaded; }
    /// Returns how far the journal had got when the list was read.
    journal::Position listedAt() const { return m_listedAt; }
    /// Reads a finding in full. A failure is reported, and `handler` is then not called.
    void readFinding(const QString& id, QObject* context, std::function<void(const FindingPtr&)> handler);

    const QString& query() const { return m_query; }
    /// Returns the query whose result the model holds. It lags behind `query` while a search runs.
    const QString& listedQuery() const { return m_listedQuery; }
    /// Returns true once the typing has paused and the model holds the result of `query`.
    bool isSettled() const { return !m_typing.isActive() && m_listedQuery == m_query; }
    void search(const QString& query);
    /// Searches like `search`, but `settled` waits for a pause in the typing.
    void searchWhileTyping(const QString& query);
    void stopTyping() { m_typing.stop(); }
    /// Reads the list again with this search, and leaves the selection alone even if the search hides it.
    void restore(const QString& query);
    /// Returns a sentence that says why no row matches.
    QString whyEmpty() const;
    void countFacets(QObject* context, std::function<void(const QList<FacetCount>&)> handler);

    const QList<SavedSearch>& savedSearches() const { return m_savedSearches; }
    void saveSearch(const SavedSearch& search, QObject* context, Reply<> reply);
    void removeSearch(const SavedSearch& search);

signals:
    void queryChanged();
    void savedSearchesChanged();
    /// The list has been read again after these changes. `listed` follows.
    void reloaded(const faultline::WorkspaceChanges& changes);
    /// A search has come to rest, so the selection can move to one of its results.
    void settled();
    /// The model has been filled, after a search or a reload.
    void listed();

private:
    void follow(const WorkspaceChanges& changes);
    void reload(const WorkspaceChanges& changes);
    void runSearch(const QString& query);
    void showFound(const QString& query, const Found& found);

    WorkspaceThread& m_thread;
    Notifier& m_notifier;
    FindingListModel m_model;
    QList<Summary> m_all;
    QList<SavedSearch> m_savedSearches;
    journal::Position m_listedAt;
    QTimer m_typing;
    QString m_query;
    QString m_listedQuery;
    bool m_loaded = false;
    bool m_reloadFailed = false; ///< Changes were missed, so the next reload must count as a change of everything.
};

} // namespace faultline
