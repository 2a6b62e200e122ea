#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/machine/job.h"
#include "models/domain/offtarget/catalog.h"
#include "models/domain/planning/gaps.h"
#include "models/domain/suites/testjudge.h"
#include "models/store/journal.h"
#include "models/store/sqlite/storage.h"
#include "models/store/summaries.h"
#include "models/workspace/edit/edits.h"
#include "models/workspace/import/importoutcome.h"
#include "models/workspace/import/inputs.h"
#include "models/workspace/transfer/writeback.h"
#include "models/workspace/workspacechanges.h"

namespace faultline {

class SuiteLoading;
struct ImportBasis;

/// Describes a checkout that the workspace has read, and so can refresh.
struct FollowedCheckout {
    QString path;
    QByteArray manifest;

    /// Returns the files that have changed since the checkout was read, or none while the checkout is missing. It looks
    /// at every file, and needs no workspace.
    QStringList changedFiles() const;
    /// Returns what was wrong with its row files when they were read.
    QStringList rowDamage() const;
};

/// Names one finding by its id, and several by their number.
QString nameOfFindings(const QStringList& ids);

/// Describes the step that undoing or redoing would change.
struct UndoStep {
    QStringList findings;
    Field field = Field::Title;
    qint64 id = 0;
    QString author;

    /// Returns a label such as "title of demo/sum" or "verdict of 12 findings".
    QString label() const;
};

struct UndoState {
    std::optional<UndoStep> undo;
    std::optional<UndoStep> redo;

    /// `kind` is `Undo` or `Redo`.
    const std::optional<UndoStep>& next(EditKind kind) const { return kind == EditKind::Undo ? undo : redo; }
};

/// Lets a caller take part in an undo or a redo, inside its transaction.
struct ReplayHooks {
    /// It is given the step whose turn it is, if there is one. If it fails, nothing changes.
    std::function<Result<>(const std::optional<UndoStep>&)> approve;
    /// `changed` is called for each of these findings that the step changes.
    QStringList watched;
    std::function<void(const Finding& before, const Finding& after)> changed;
};

/// Provides the operations that the window and the command line share. Each is one transaction: when it returns, it is
/// either on disk or has changed nothing. Calls block, so the window makes them through a `WorkspaceThread`.
class Workspace
{
public:
    using Missing = Database::Missing;

    static QString defaultPath();
    static Result<Workspace> open(const QString& path, Missing missing);

    const QString& path() const { return m_path; }
    /// Returns the kind of storage. A workspace that is not writable shows what its file held when it was opened.
    Storage storage() const { return m_storage; }
    /// Writes a workspace with the same content and undo history. It replaces no file.
    Result<> saveCopy(const QString& path);

    /// Returns the findings that match `query`, which has the syntax of `Query::parse`.
    Result<Found> search(const QString& query);
    Result<QList<Summary>> list(const QString& query = {}) { return search(query).transform(&Found::summaries); }
    Result<FindingPtr> finding(const QString& id);
    /// Returns a request for each of these findings in which `choose` picks any cells. The findings in the requests
    /// lack their runs, to keep them small.
    Result<QList<RerunRequest>> requests(const QStringList& ids,
                                         const std::function<QList<CellKey>(const Finding&)>& choose);
    /// Returns the catalogs of all imported checkouts, merged.
    Result<Catalog> catalog();
    Result<QList<SavedSearch>> savedSearches();
    /// Saves a search, or deletes it if its query is empty.
    Result<> saveSearch(const SavedSearch& search);

    /// Returns what imports, reruns and colleagues have changed since then, the oldest first, by finding.
    Result<QList<std::pair<QString, NewsItem>>> newsSince(const QDateTime& since);
    /// Marks as seen all news of these findings that is no later than `until`.
    Result<> markSeen(const QStringList& ids, const QDateTime& until);
    /// Marks the latest news of these findings as not yet seen. It fails if none of them has any.
    Result<> markUnseen(const QStringList& ids);

    /// Returns what `readCheckouts` must know of this workspace.
    Result<ImportBasis> importBasis(const Inputs& inputs);
    /// Stores the inputs. A checkout that has not been read yet is read first, before the write lock is taken. If
    /// `progress` is cancelled, it fails and changes nothing.
    Result<ImportOutcome> import(const Inputs& inputs, Progress& progress);
    Result<ImportOutcome> import(const Inputs& inputs);
    Result<QList<FollowedCheckout>> checkouts();
    /// Returns every followed checkout as an input. It fails if there is none.
    Result<Inputs> inputsToRefresh();
    /// Stores a new finding. If a removed finding has its id, that one is renamed.
    Result<> create(const ImportedFinding& imported);
    Result<QStringList> removedFindings();

    Result<WriteBack> planWriteBack(const QString& checkout, const WriteBack::Additions& additions = {});
    /// Returns how many edits of each of these findings wait to be written back. Without `ids`, it looks at all.
    Result<QHash<QString, int>> waitingEdits(const std::optional<QStringList>& ids = {});
    /// Returns the name under which edits are recorded.
    static QString author();
    /// Stores that name for all of this user's workspaces. An empty one brings back the usual name.
    static Result<> setAuthor(const QString& name);
    /// Applies the plan. It then refreshes the checkout if it is followed or is a team's folder, which drops the edits
    /// that it has taken over. Returns the warnings of that refresh.
    Result<QStringList> writeBack(const WriteBack& plan);
    enum class Export { Everything, Reruns };
    /// Exports to `path`, and returns a sentence that says what the file holds.
    Result<QString> exportTo(const QString& path, Export what);

    Result<> edit(const QString& id, const Edit& edit) { return this->edit(QStringList{id}, edit); }
    /// Edits the findings in one undo step. If one finding refuses the edit, none is changed.
    Result<> edit(const QStringList& ids, const Edit& edit);
    /// Does the same as `edit`, and returns the id of the step, or 0 if nothing changed.
    Result<qint64> editAsStep(const QStringList& ids, const Edit& edit);
    /// Undoes or redoes one step, as `kind` says. Returns the step, if there was one.
    Result<std::optional<UndoStep>> replay(EditKind kind, const ReplayHooks& hooks = {});
    Result<UndoState> undoState();
    /// Returns the ids of all steps that can be undone, or redone. The one whose turn is next comes last.
    Result<QList<qint64>> replayableSteps(EditKind kind);
    Result<journal::Position> position();
    /// Calls `visit` with each of these findings and with what has happened to it since `position`.
    Result<> visitSince(const QStringList& ids, journal::Position position,
                        const std::function<void(const Finding&, const journal::News&)>& visit);

    /// Returns the registered specifications, sorted by name and version.
    Result<QList<SpecificationPtr>> specifications();
    /// Renders a sheet of the specification as a PNG. It needs no workspace, so any thread can call it.
    static Result<QByteArray> pictureOf(const Specification& specification, int sheet, int dotsPerInch);

    Result<SuiteResultsPtr> results();
    /// Does one short step of `results`. If it returns null, call `SuiteLoading::build`, and then this again.
    Result<SuiteResultsPtr> resultsInSteps(SuiteLoading& loading);
    Result<ComparisonData> comparisonData();
    /// Does the same with results that have been loaded already.
    Result<ComparisonData> comparisonDataWith(const SuiteResultsPtr& suites);
    Result<TestLog> logOf(qint64 attempt);
    Result<> relabelSuiteFile(qint64 file, const SuiteLabels& labels);
    Result<> removeSuiteFile(qint64 file);
    /// Returns the program of a failed test, if Faultline itself ran it.
    static std::optional<Variant> programIn(const TestLog& log);
    Result<> addTestResults(const SuiteLaunch& launch, const QString& machine, const QList<TestFindings>& runs);
    /// Links each bucket to its finding, or dismisses it if it has only a reason. A ruling with neither is removed.
    /// Returns what the rulings were before.
    Result<QList<BucketRuling>> ruleOnBuckets(QList<BucketRuling> rulings);
    /// Puts back rulings exactly as they were. It fails if a bucket's ruling is no longer the one in `expected`.
    Result<> restoreBucketRulings(const QList<BucketRuling>& rulings, const QList<BucketRuling>& expected);

    Result<> addJob(const Job& job);
    Result<> addRuns(const QList<Run>& runs);
    Result<> closeJob(const QString& id);
    Result<QList<Job>> openJobs();
    /// Returns the jobs of reductions that have not ended. `openJobs` leaves these out.
    Result<QList<Job>> openReductions();
    /// Replaces a job, unless it has been closed: by the runs that it did not finish, or by a reduction's progress.
    Result<> updateJob(const Job& job);
    /// Returns the jobs that were cut off, without the runs that an open job is making up for.
    Result<QList<Job>> cutOffJobs();
    /// Forgets the runs that this job makes up for.
    Result<> dropCutOffRuns(const Job& successor);

    /// Returns true if another process has written, or the machines file has changed, since the last call. It may
    /// change `storage`.
    Result<bool> changedOutside();
    /// Returns what this object's writes have changed since the last call, and forgets it.
    WorkspaceChanges takeChanges() { return std::exchange(m_changes, {}); }

private:
    using Access = Transaction::Access;

    Workspace(QString path, Database database, Storage storage);

    /// Runs `body` in one transaction, which is committed if it succeeds. A write counts as changing everything.
    template <class Body>
    auto transact(Access access, Body body) -> decltype(body());
    /// Runs a write that changes only `scope`, and the findings that `body` passes to `resummarise`.
    template <class Body>
    auto writeOnly(const WorkspaceChanges& scope, Body body) -> decltype(body());
    template <class Body>
    auto inTransaction(Access access, Body body) -> decltype(body());
    /// Rewrites the caches of these findings, and records what that has changed. If runs on a machine are the cause,
    /// what they change in cells and statuses becomes news.
    void resummarise(const QStringList& ids, const std::optional<QString>& machine = {});
    /// Brings these findings' rows of the cached list up to date.
    void patchListing(const QStringList& ids);
    void noteEverythingChanged();
    void noticeMove();
    void prepareWrite();
    static std::unexpected<Error> failIn(const QString& path, const StoreError& error);

    QString m_path;
    Storage m_storage;
    Database m_database;
    qint64 m_outsideVersion;
    QString m_machinesDigest; ///< This is the machines file's hash from when the caches were last checked against it.
    /// This caches the list until the next write, from this process or another.
    std::optional<summaries::Listing> m_listing;
    qint64 m_listingVersion = 0;
    SuiteResultsPtr m_results;
    QString m_resultsStamp;
    WorkspaceChanges m_changes;
};

template <class Body>
auto Workspace::transact(Access access, Body body) -> decltype(body())
{
    if (access == Access::Write) {
        noteEverythingChanged();
    }
    return inTransaction(access, std::move(body));
}

template <class Body>
auto Workspace::writeOnly(const WorkspaceChanges& scope, Body body) -> decltype(body())
{
    m_changes.add(scope);
    auto result = inTransaction(Access::Write, std::move(body));
    if (!result) {
        noteEverythingChanged(); // The cached list may hold rows that were rolled back.
    }
    return result;
}

template <class Body>
auto Workspace::inTransaction(Access access, Body body) -> decltype(body())
{
    try {
        if (access == Access::Write) {
            prepareWrite();
        }
        Transaction transaction(m_database, access);
        auto result = body();
        if (result) {
            transaction.commit();
        }
        return result;
    } catch (const StoreError& error) {
        return failIn(m_path, error);
    }
}

} // namespace faultline
