#pragma once

#include "models/domain/finding/storedfinding.h"

namespace faultline {

/// Returns the wording for the findings of an OffTarget checkout. Like OffTarget's website, it words the failure from
/// the recorded outcome and the matrix, and makes up a title where the finding's file has none.
const SourceWording& checkoutWording();

} // namespace faultline
