#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Returns a sentence for each way in which the check may fail to tell a right run of these files from a wrong one.
QStringList checkWarnings(const Check& check, const QList<SourceFile>& files);

/// Does the same for the check that the triager is editing, which is the draft's if there is one. It also counts the
/// runs that match both the expectation and a symptom.
QStringList checkWarnings(const Finding& finding);

} // namespace faultline
