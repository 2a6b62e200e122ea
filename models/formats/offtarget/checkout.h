#pragma once

#include "models/domain/base/progress.h"
#include "models/domain/offtarget/compressedrows.h"
#include "models/formats/offtarget/lists.h"

namespace faultline::offtarget {

/// Returns true if the folder looks like a checkout. It may be incomplete: reading it reports what is missing.
bool isCheckout(const QString& folder);
/// Returns true for a checkout, and for a folder in which a team keeps its own findings.
bool isRepository(const QString& folder);

/// Describes what has changed in a checkout since it was last read.
struct CheckoutChanges {
    /// This is the manifest as it will be once each of `lists->entries` has been read and entered.
    Manifest manifest;
    /// The lists hold only the entries that must be read. They are absent if no finding can have changed.
    std::optional<Lists> lists;
    QStringList rowFiles; ///< These files were changed, added or removed. `rows` replace all the rows that they held.
    RowsByCase rows;
};

/// Reads what has changed in the checkout since the manifest `known`. `root` is canonical. If the work is cancelled,
/// the result is incomplete.
Result<CheckoutChanges> readChanges(const QString& root, const Manifest& known, Progress& progress,
                                    Progress::Span span);

} // namespace faultline::offtarget
