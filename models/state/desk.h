#pragma once

#include "models/items/findinglistmodel.h"
#include "models/jobs/jobs.h"
#include "models/state/imports.h"
#include "models/workspace/edit/editguard.h"
#include "models/workspace/edit/newfinding.h"
#include "models/workspace/machines.h"

namespace faultline {

/// What the window has in front of it: snapshots of the workspace, kept fresh, and the ways to change it. No call here
/// waits; each answers with a signal or a handler.
class Desk : public QObject
{
    Q_OBJECT

public:
    using Done = std::function<void(const Result<>&)>;

    explicit Desk(QObject* parent = nullptr);

    WorkspaceThread& workspaceThread() { return m_workspaceThread; }
    Jobs& jobs() { return m_jobs; }
    Imports& imports() { return m_imports; }
    FindingListModel& list() { return m_list; }

    const QString& path() const { return m_workspaceThread.path(); }
    const QString& selectedId() const { return m_selected; }
    /// Null when nothing is selected. It follows `selectedId` as soon as the finding is read.
    const FindingPtr& current() const { return m_current; }
    /// Stands for `current` as it is on screen now. Whoever asks the user something keeps it for `editAsShown`.
    const ShownPtr& shown() const { return m_shown; }
    /// Every finding, whatever the search.
    const QList<Summary>& all() const { return m_all; }
    const QString& query() const { return m_query; }
    /// The query whose result `list` holds.
    const QString& listedQuery() const { return m_listedQuery; }
    const QList<SavedSearch>& savedSearches() const { return m_savedSearches; }
    const UndoState& undoState() const { return m_undoState; }
    const QList<Machine>& machines() const { return m_machines; }
    /// Jobs that were started and that this process does not follow.
    QList<Job> waitingJobs() const;
    bool hasOpenJobOn(const QString& machine) const
    {
        return std::ranges::contains(m_openJobs, machine, &Job::machine);
    }
    /// Whether `current` is what the last search or selection leads to.
    bool showsSelection() const;
    bool hasLoaded() const { return m_loaded; }

    /// Selects `selection` if the workspace has it, else the first finding. The demo's workspace is filled if it is
    /// empty.
    void open(const QString& path, Workspace::Missing missing, const QString& selection);
    /// For the same workspace again, or a copy of it: the selection stays, and text that was refused is stored there.
    void continueIn(const QString& path);
    bool isDemo() const;
    void saveCopy(const QString& path, QObject* context, Done done);
    /// If that hides the selected finding, it selects the first.
    void search(const QString& query);
    /// As `search`, but the selection waits for a pause in the typing.
    void searchWhileTyping(const QString& query);
    void selectFirstIfHidden();
    void countFacets(QObject* context, std::function<void(const QList<FacetCount>&)> handler);
    /// An empty query removes it.
    void saveSearch(const SavedSearch& search, QObject* context, Done done);
    void select(const QString& id);
    /// Selects a finding, and drops a search that hides it.
    void reveal(const QString& id);

    void importPaths(const QStringList& paths);
    void refreshCheckouts();
    void create(const NewFinding& request, QObject* context, Done done);
    /// Edits the current finding as it is on screen, and reports a failure through `failed`.
    void edit(const Edit& edit);
    /// If the current finding is among `ids`, it is edited as it is on screen.
    void edit(const QStringList& ids, const Edit& edit, QObject* context, Done done);
    using EditDone = std::function<void(const EditOutcome&)>;
    /// Refuses the edit if the findings have changed under it since they were `shown`.
    void editAsShown(const QList<ShownPtr>& shown, const Edit& edit, QObject* context, EditDone done);
    /// Gives `handler` what stands for these rows of the list as they are on screen now, for `editAsShown`.
    void readListed(const QStringList& ids, QObject* context,
                    std::function<void(const Result<QList<ShownPtr>>&)> handler);
    /// Undoes or redoes a step. Another process's step is refused once, unless the user has seen it.
    void replay(EditKind kind);
    /// Notes that the user can read which steps `undoState` holds.
    void noteUndoStateShown();
    void exportTo(const QString& path, Workspace::Export what);
    /// Has text that is still being typed stored first.
    void flushEdits() { emit flushingEdits(); }
    /// Settles, and calls `handler` once every write is answered and every snapshot is fresh.
    void whenFlushed(QObject* context, std::function<void()> handler);

    void loadMachines(QObject* context, Done done);
    void changeMachines(const machines::Change& change, QObject* context, Done done);
    void collect(const Job& job);
    void forget(const Job& job);
    /// Emits `failed` for a failure.
    void report(const Result<>& result);

signals:
    void flushingEdits();
    /// An edit, an undo or a redo is on its way, so `undoState` is about to change.
    void editing();
    /// An edit has been acknowledged.
    void stored();
    /// Another workspace is open, in which refused text has no place.
    void abandoning();
    /// A workspace could not be opened, and none was open before.
    void leftWithoutWorkspace();
    /// `current` is another finding, or a newer snapshot of the same.
    void currentChanged();
    /// `all`, the saved searches, the undo state or the waiting jobs may have changed.
    void refreshed();
    /// `list` has been filled anew.
    void listed();
    void queryChanged();
    void machinesChanged();
    void failed(const QString& message);
    /// The failure with this message no longer holds.
    void errorCleared(const QString& message);
    void statusMessage(const QString& message);
    /// As `statusMessage`, for something that must not pass unread.
    void notice(const QString& message);

private:
    void refresh();
    void show(const FindingPtr& finding, const ShownPtr& shown = {});
    void noteStepShown(EditKind kind, const std::optional<UndoStep>& step);
    void sendEdit(const QStringList& ids, const QList<ShownPtr>& shown, const Edit& edit, QObject* context,
                  EditDone done);
    void runSearch(const QString& query);
    void showImported(const ImportOutcome& report);
    void followMachinesFile();

    EditGuard m_guard; ///< Only the session's tasks touch it, so it must outlive the session.
    WorkspaceThread m_workspaceThread;
    Jobs m_jobs{m_workspaceThread, Channel::Prompts::Signalled};
    Imports m_imports{m_workspaceThread};
    FindingListModel m_list;
    QTimer m_typing;
    QString m_query;
    QString m_listedQuery;
    QString m_selected;
    FindingPtr m_current;
    ShownPtr m_shown;
    journal::Position m_listedAt;
    int m_knownRefusals = 0; ///< Counts the outdated edits whose refusal has arrived here.
    QList<Summary> m_all;
    QList<SavedSearch> m_savedSearches;
    UndoState m_undoState;
    QList<Job> m_openJobs;
    QHash<QString, QString> m_jobErrors; ///< The latest, by machine.
    QList<Machine> m_machines;
    std::optional<QDateTime> m_machinesDate; ///< Of the file when it was last read.
    bool m_loaded = false;
};

} // namespace faultline
