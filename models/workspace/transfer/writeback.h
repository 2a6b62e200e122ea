#pragma once

#include "models/store/sqlite/database.h"

namespace faultline {

/// What writing the triager's edits into a checkout would change.
struct WriteBack {
    struct File {
        QString relative;
        QByteArray before;
        QByteArray after;
    };

    QString root;
    QList<File> files;
    QStringList kept;    ///< The edits that stay in the workspace, each with why.
    QStringList refused; ///< The files that have changed since they were read.

    /// The caller holds a transaction.
    static Result<WriteBack> plan(Database& database, const QString& checkout);

    QString diff() const;
    /// What `apply` has done, as a sentence.
    QString summary() const;
    /// Replaces each file in one step. Writes none if one has changed since the plan was made.
    Result<> apply() const;
};

} // namespace faultline
