#pragma once

#include "models/domain/base/progress.h"
#include "models/domain/compare/packedattempts.h"
#include "models/domain/offtarget/rowtable.h"
#include "models/store/archive.h"

/// These functions read the inputs of an import. They run before the workspace is touched, so bad input changes
/// nothing.
namespace faultline {

struct CheckoutReading;

/// Holds a source and its content.
struct Input {
    Origin origin;
    QList<ImportedFinding> findings;
    QMap<QString, RowTable> rows; ///< The key is the case's name.
    QStringList damage;           ///< These say why some of the rows could not be read.
    /// What must be read of a checkout depends on the workspace, so `readCheckouts` sets this in a second step.
    std::shared_ptr<const CheckoutReading> reading;
};

/// Holds another workspace, or its export.
struct OtherWorkspace {
    QString path;
    Archive archive;
};

struct Inputs {
    QList<Input> good;
    QList<OtherWorkspace> workspaces;
    QList<PackedSuiteFile> suites;
    QList<Specification::Contents> specifications;
    QStringList errors; ///< Each names a file of which nothing was read.
    QStringList warnings;
    QStringList writtenBack; ///< The triager has just written these findings, so their changes are no news.

    bool isEmpty() const
    {
        return good.isEmpty() && workspaces.isEmpty() && suites.isEmpty() && specifications.isEmpty();
    }
    /// Gives the labels to each suite file that lacks them. Returns true if one of the files took all the labels.
    bool supply(const SuiteLabels& labels);
};

/// Recognises each file by its content. A folder is a checkout, or stands for the pages, issues and rows in it.
Inputs readInputs(const QStringList& paths, const QString& workspacePath, const Progress& progress = {});

/// Fails if an export to `path` would overwrite a workspace or another database.
Result<> checkExportPath(const QString& path, const QString& workspacePath);

/// Returns true if `path` is the workspace, or a file that SQLite keeps beside it.
bool isWorkspaceFile(const QString& path, const QString& workspacePath);

} // namespace faultline
