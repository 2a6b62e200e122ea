#pragma once

#include "models/domain/compare/suiteresults.h"

namespace faultline {

/// Says whether the workspace knows a bucket's failure already.
struct BucketMatch {
    enum class Kind {
        Known,   ///< A finding fails with the same message, and with a compiler of the same family.
        Related, ///< A finding has a similar message, or the same one from another family.
        New,
    };

    Kind kind = Kind::New;
    QString finding;
    QString title;
};
EnumNames<BucketMatch::Kind> enumNames(BucketMatch::Kind);

/// Returns the toolchains on which a bucket's tests fail now, or on which one failed last if none does.
QList<Toolchain> toolchainsOf(const SuiteResults& results, const SuiteResults::Bucket& bucket);

/// Returns the best match for each bucket, in their order. A bucket that is linked to a finding is known.
QList<BucketMatch> matchBuckets(const SuiteResults& results, const QList<Summary>& findings);

} // namespace faultline
