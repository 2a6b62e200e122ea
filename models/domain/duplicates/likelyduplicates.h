#pragma once

#include "models/domain/finding/summary.h"

namespace faultline {

struct LikelyDuplicate {
    Summary summary;
    bool sameSignature = false;
    QStringList sharedConstructs;
    double score = 0;
};

/// Returns the likely duplicates of `finding`, the likeliest first. They fail in one of its families and share a
/// signature or most constructs. Findings already linked to it by same-as are left out.
QList<LikelyDuplicate> likelyDuplicates(const Summary& finding, const QList<Summary>& all);

} // namespace faultline
