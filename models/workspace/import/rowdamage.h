#pragma once

#include "models/formats/offtarget/checkout.h"
#include "models/store/sources.h"

namespace faultline {

/// Fails if a row file that the workspace has read before is newly damaged, because losing its rows could turn a flaky
/// cell green. The file may have been read at this path, at an earlier path or in another clone.
Result<> checkRowFiles(Database& database, const Origin& checkout, const offtarget::CheckoutChanges& changes);

/// Returns a warning for each row file that the workspace has read in one of those places, and that the checkout lacks.
QStringList warningsOfMissingRowFiles(Database& database, const Origin& checkout, const offtarget::Manifest& manifest);

} // namespace faultline
