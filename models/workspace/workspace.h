#pragma once

#include "models/domain/job.h"
#include "models/store/database.h"
#include "models/workspace/edits.h"
#include "models/workspace/inputs.h"

namespace faultline {

struct ImportReport {
    QStringList added;
    QStringList updated;
    QStringList unchanged;
    QStringList left; ///< No longer in their source.
    QStringList warnings;
    QStringList errors;

    /// "2 findings added, 1 unchanged."
    QString summary() const;
};

/// The step that undoing or redoing would change.
struct UndoStep {
    QString finding;
    Field field = Field::Title;
};

struct UndoState {
    std::optional<UndoStep> undo;
    std::optional<UndoStep> redo;
};

/// The use cases of window and command line alike. Each is one transaction: it is on disk when it returns, or it has
/// changed nothing. Calls block, so the window makes them through a `Session`.
class Workspace
{
public:
    using Missing = Database::Missing;

    static QString defaultPath();
    static Result<Workspace> open(const QString& path, Missing missing);

    const QString& path() const { return m_path; }

    /// Every word of `query` must occur in the finding, in any case.
    Result<QList<Summary>> list(const QString& query = {});
    Result<FindingPtr> finding(const QString& id);

    Result<ImportReport> import(const Inputs& inputs);
    Result<> create(const Facts& facts);

    Result<> edit(const QString& id, const Edit& edit);
    /// `kind` is `Undo` or `Redo`. Returns the step, if there was one.
    Result<std::optional<UndoStep>> replay(EditKind kind);
    Result<UndoState> undoState();

    Result<> addJob(const Job& job);
    Result<> addRuns(const QList<Run>& runs);
    Result<> closeJob(const QString& id);
    Result<QList<Job>> openJobs();

    /// Whether another process has written since the last call.
    Result<bool> changedOutside();

private:
    Workspace(QString path, Database database);

    template <class Body>
    auto transact(Transaction::Access access, Body body) -> decltype(body());

    QString m_path;
    Database m_database;
    qint64 m_outsideVersion;
};

} // namespace faultline
