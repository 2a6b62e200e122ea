#pragma once

#include "models/store/sqlite/database.h"

namespace faultline {

/// Describes what writing the triager's edits into a checkout would change.
struct WriteBack {
    struct File {
        QString relative;
        QByteArray before;
        QByteArray after;
    };

    QString root;
    QList<File> files;
    QStringList kept;    ///< These are the edits that stay in the workspace, each with the reason.
    QStringList refused; ///< These are the files that have changed since they were read.

    /// Plans the write-back without changing any file. The caller holds a transaction.
    static Result<WriteBack> plan(Database& database, const QString& checkout);

    QString diff() const;
    /// Returns a sentence that says what `apply` has done.
    QString summary() const;
    /// Replaces each file atomically. It writes none if any has changed since the plan was made.
    Result<> apply() const;
};

} // namespace faultline
