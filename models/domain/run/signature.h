#pragma once

#include "models/domain/run/run.h"

namespace faultline {

/// A failure's fingerprint: two failures are the same if their signatures are equal. The text is one line of the output
/// without paths, file names and incidental numbers, so "/src/a.c:3: internal compiler error: in fold" gives the kind
/// "ice" and the text "internal compiler error: in fold".
struct Signature {
    QString kind; ///< This is the key of a `SignatureKind` or, for a run that did not finish, its stage in lower case.
    QString text;

    bool operator==(const Signature&) const = default;
};

Signature signatureOf(const Observation& observation);

} // namespace faultline
