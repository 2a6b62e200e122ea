#pragma once

#include "models/formats/offtarget/checkout.h"
#include "models/store/sources.h"

namespace faultline {

/// Refuses changes in which a row file that the workspace has read is newly damaged: without the rows that it had, a
/// cell that varies could turn green. It may have been read at this place, at an earlier one or in another clone.
Result<> checkRowFiles(Database& database, const Origin& checkout, const offtarget::CheckoutChanges& changes);

} // namespace faultline
