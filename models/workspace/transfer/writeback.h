#pragma once

#include "models/domain/base/result.h"
#include "models/store/sqlite/database.h"

namespace faultline {

/// Describes what writing the triager's edits into a checkout, or into a team's folder, would change.
struct WriteBack {
    struct File {
        QString relative;
        QByteArray before;
        QByteArray after;
        bool isNew = false;
        bool isRemoved = false;
    };

    /// Says which of the workspace's own findings are added to the repository.
    struct Additions {
        std::optional<QStringList> ids; ///< Without a list, a team's folder gets them all and a checkout gets none.
        bool proposes = false;          ///< They go into the checkout's `proposed` folder, without an index entry.

        bool operator==(const Additions&) const = default;
    };

    /// Names a finding that was made in this workspace, and that no repository holds yet.
    struct Candidate {
        QString id;
        QString title;
        bool isChosen = false;

        bool operator==(const Candidate&) const = default;
    };

    QString root;
    bool isTeamFolder = false;
    QList<File> files;
    QStringList findings; ///< The files are written for these findings.
    QList<Candidate> candidates;
    QStringList kept;    ///< These are the edits that stay in the workspace, each with the reason.
    QStringList refused; ///< These say why nothing is written for a finding, as when its file has changed.
    QStringList advice;  ///< These say what is left to do in the checkout afterwards.
    QStringList rulings; ///< These commands record the triager's legal verdicts as the checkout's own rulings.

    /// Plans the write-back without changing any file. The caller holds a transaction.
    static Result<WriteBack> plan(Database& database, const QString& folder, const Additions& additions);

    QString diff() const;
    /// Returns a sentence that says what `apply` has done.
    QString summary() const;
    /// Replaces each file atomically. It writes none if any has changed since the plan was made.
    Result<> apply() const;
};

} // namespace faultline
