#pragma once

#include "models/domain/run/run.h"

namespace faultline {

/// What makes two failures the same failure, with paths, file names and incidental numbers removed.
struct Signature {
    QString kind; ///< ice, link, reject, crash, wrong, or the stage in lower case.
    QString text;

    bool operator==(const Signature&) const = default;
};

Signature signatureOf(const Observation& observation);

} // namespace faultline
