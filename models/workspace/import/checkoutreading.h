#pragma once

#include "models/formats/offtarget/checkout.h"
#include "models/store/sources.h"
#include "models/workspace/import/inputs.h"
#include "models/workspace/snapshots.h"

namespace faultline {

/// Holds what the reading of a checkout needs to know about the workspace that it is imported into.
struct ImportBasis {
    QHash<QString, QByteArray> manifests; ///< This maps each checkout's path to what has been read of it before.
    snapshots::Library library;           ///< It is filled only if some checkout is new to the workspace.

    /// The caller holds a transaction.
    static ImportBasis of(Database& database, const QList<Input>& inputs);
};

/// Holds everything that has changed in a checkout, parsed and ready to be stored.
struct CheckoutReading {
    ImportBasis basis; ///< The reading holds only while the workspace still has this manifest.
    /// The manifest covers `findings` too, and the lists' entries have been dropped.
    Result<offtarget::CheckoutChanges> changes;
    bool isFirst = false; ///< The whole checkout was read, and not only what had changed.
    QList<sources::Encoded> findings;
    QHash<QString, QList<Run>> sharedRuns; ///< These are the runs that workspaces have shared, by finding.
    QSet<QString> conflicted;              ///< Git has left conflict markers in the shared files of these findings.
    /// A first reading also judges findings, as if the workspace held nothing else about them.
    snapshots::CacheEntries cacheEntries;
    QList<sources::Encoded> leftToJudge; ///< A large first reading leaves these to `judgeDuring`.

    /// Reads the checkout. It needs no workspace, so any thread can call it. If `progress` is cancelled, the result is
    /// incomplete.
    static CheckoutReading of(const Origin& checkout, const ImportBasis& basis, Progress& progress);

    /// Calls `store`, and meanwhile judges more findings on other threads. Returns their entries with `cacheEntries`,
    /// or none if `progress` is cancelled.
    snapshots::CacheEntries judgeDuring(const Origin& checkout, const std::function<void()>& store,
                                        const Progress& progress) const;
};

/// Returns the inputs with a reading for each checkout that had none. Any thread can call it.
Inputs readCheckouts(Inputs inputs, const ImportBasis& basis, Progress& progress);

} // namespace faultline
