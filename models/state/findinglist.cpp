#include "models/state/findinglist.h"

#include "models/domain/workflow/queues.h"
#include "models/state/notifier.h"
#include "models/workspace/workspacethread.h"

namespace faultline {
namespace {

struct ListedRows {
    Found found;
    journal::Position position;
};

/// Reads the journal's position first, so that the rows show at least all the steps up to it.
Result<ListedRows> readRows(Workspace& workspace, const QString& query)
{
    return workspace.position().and_then([&](journal::Position position) {
        return workspace.search(query).transform([&](const Found& found) { return ListedRows{found, position}; });
    });
}

} // namespace

FindingList::FindingList(WorkspaceThread& thread, Notifier& notifier) : m_thread(thread), m_notifier(notifier)
{
    m_typing.setSingleShot(true);
    m_typing.setInterval(std::chrono::milliseconds(200));
    m_typing.callOnTimeout(this, &FindingList::settled);
    connect(&thread, &WorkspaceThread::changed, this, &FindingList::follow);
}

QStringList FindingList::allIds() const
{
    QStringList ids;
    std::ranges::transform(m_all, std::back_inserter(ids), &Summary::id);
    return ids;
}

QStringList FindingList::listedIds() const
{
    QStringList ids;
    ids.reserve(m_model.rowCount());
    for (int row = 0; row < m_model.rowCount(); ++row) {
        ids << m_model.at(row).id;
    }
    return ids;
}

Result<QString> FindingList::idMatching(const QString& part) const
{
    if (contains(part.trimmed())) {
        return part.trimmed();
    }
    const QStringList ids = allIds().filter(part.trimmed(), Qt::CaseInsensitive);
    if (ids.size() != 1) {
        return fail(u"“%1” is part of %2."_s.arg(part, ids.isEmpty() ? u"no id"_s : counted(ids.size(), u"id")));
    }
    return ids.first();
}

void FindingList::readFinding(const QString& id, QObject* context, std::function<void(const FindingPtr&)> handler)
{
    m_thread.read([id](Workspace& workspace) { return workspace.finding(id); }, context,
                  [this, handler = std::move(handler)](const Result<FindingPtr>& finding) {
                      m_notifier.report(finding.transform(handler));
                  });
}

void FindingList::follow(const WorkspaceChanges& changes)
{
    if (changes.savedSearches) {
        m_thread.read([](Workspace& workspace) { return workspace.savedSearches(); }, this,
                      [this](const Result<QList<SavedSearch>>& searches) {
                          m_notifier.report(searches.transform([this](const QList<SavedSearch>& read) {
                              m_savedSearches = read;
                              emit savedSearchesChanged();
                          }));
                      });
    }
    if (changes.decisions || changes.inbox || !changes.findings.isEmpty() || m_reloadFailed) {
        reload(changes);
    }
}

/// Runs the search again even if no summary has changed, since the words of a note can make a row match. The workspace
/// keeps the summaries in memory, and has already replaced those that its write changed.
void FindingList::reload(const WorkspaceChanges& changes)
{
    m_thread.read([query = m_query](Workspace& workspace) { return readRows(workspace, query); }, this,
                  [this, changes, query = m_query](const Result<ListedRows>& rows) {
                      const bool missedChanges = std::exchange(m_reloadFailed, !rows);
                      if (!rows) {
                          m_notifier.showError(rows.error().message);
                          return;
                      }
                      m_all = rows->found.all;
                      m_listedAt = rows->position;
                      showFound(query, rows->found);
                      m_loaded = true;
                      emit reloaded(missedChanges ? WorkspaceChanges::all() : changes);
                      emit listed();
                  });
}

void FindingList::search(const QString& query)
{
    m_typing.stop();
    runSearch(query);
}

void FindingList::searchWhileTyping(const QString& query)
{
    m_typing.start();
    runSearch(query);
}

void FindingList::showFound(const QString& query, const Found& found)
{
    m_listedQuery = query;
    const QueueOrder order = orderCalledFor(Query::parse(query));
    if (order == QueueOrder::None) {
        m_model.prefer(std::nullopt);
    } else {
        m_model.prefer(order == QueueOrder::Priority ? FindingListModel::Priority : FindingListModel::Changed);
    }
    m_model.setFound(found);
}

void FindingList::restore(const QString& query)
{
    m_typing.stop();
    m_query = query;
    emit queryChanged();
    reload({});
}

void FindingList::runSearch(const QString& query)
{
    m_query = query;
    emit queryChanged();
    m_thread.read([query](Workspace& workspace) { return workspace.search(query); }, this,
                  [this, query](const Result<Found>& found) {
                      if (!found) {
                          m_notifier.showError(found.error().message);
                      } else if (query == m_query) {
                          showFound(query, *found);
                          if (!m_typing.isActive()) {
                              emit settled();
                          }
                          emit listed();
                      }
                  });
}

QString FindingList::whyEmpty() const
{
    if (const auto queue = std::ranges::find(workQueues(), m_query.trimmed(), &WorkQueue::query);
        queue != workQueues().end()) {
        return queue->whenEmpty;
    }
    for (const Query::Filter& filter : Query::parse(m_query).filters) {
        if (filter.facet.kind == FacetKind::Changed && !filter.since.isValid()) {
            return u"“changed:” takes today, yesterday, an age such as 24h or 7d, or a date such as 2026-10-01."_s;
        }
        const Query alone{.filters = {filter}};
        if (!filter.excludes &&
            std::ranges::none_of(m_all, [&](const Summary& summary) { return alone.admits(summary); })) {
            return u"No finding has %1:%2. Filter lists the values."_s.arg(keyOf(filter.facet.kind),
                                                                           filter.facet.value);
        }
    }
    return u"No finding matches. Escape clears the search."_s;
}

void FindingList::countFacets(QObject* context, std::function<void(const QList<FacetCount>&)> handler)
{
    m_thread.read(
        [query = m_query](Workspace& workspace) {
            return workspace.search(withoutFilters(query)).transform([&](const Found& found) {
                return faultline::countFacets(query, found);
            });
        },
        context,
        [this, handler = std::move(handler)](const Result<QList<FacetCount>>& counts) {
            m_notifier.report(counts.transform(handler));
        });
}

void FindingList::saveSearch(const SavedSearch& search, QObject* context, Reply<> reply)
{
    m_thread.write([search](Workspace& workspace) { return workspace.saveSearch(search); }, context, std::move(reply));
}

void FindingList::removeSearch(const SavedSearch& search)
{
    saveSearch({search.name, {}}, this, [this, search](const Result<>& removed) {
        m_notifier.reportOutcome(
            removed.transform([&] { return u"Removed the search “%1”: %2"_s.arg(search.name, search.query); }));
    });
}

} // namespace faultline
