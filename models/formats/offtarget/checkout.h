#pragma once

#include "models/domain/base/progress.h"
#include "models/domain/offtarget/rowtable.h"
#include "models/formats/offtarget/lists.h"

namespace faultline::offtarget {

/// Whether a folder is meant as a checkout. Reading it says what it lacks.
bool isCheckout(const QString& folder);

/// What has changed in a checkout since it was last read.
struct CheckoutChanges {
    /// As it will be once each of `lists->entries` has been read and entered.
    Manifest manifest;
    /// With only the entries that must be read. Nothing if no finding can have changed.
    std::optional<Lists> lists;
    QStringList rowFiles; ///< That changed, came or went. `rows` replace all that these held.
    PackedRows rows;
};

/// `root` is canonical. If the work is cancelled, the result is incomplete.
Result<CheckoutChanges> readChanges(const QString& root, const Manifest& known, Progress& progress,
                                    Progress::Span span);

} // namespace faultline::offtarget
