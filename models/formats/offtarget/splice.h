#pragma once

#include "models/formats/offtarget/findingfile.h"

namespace faultline::offtarget {

/// Returns the citations in the file's comments, in order.
QList<Citation> citationsOnly(const FindingFile& file);

/// Each of these changes only the comment lines that it must, and checks that the file reads back as meant, with the
/// same program. Otherwise it leaves the file alone, and the error says why.

/// Writes a field that has a `siteKeyOf` into the site block. An empty value removes the key.
Result<> spliceField(FindingFile& file, Field field, const FindingFields& values);
/// These two take a path that is relative to `paths::findings`.
Result<> addControl(FindingFile& file, const QString& path, const QString& what);
Result<> removeControl(FindingFile& file, const QString& path);
Result<> addCitation(FindingFile& file, const Citation& citation);
Result<> removeCitation(FindingFile& file, const Citation& citation);

/// Returns the content of `paths::citations` without one citation of a finding's file. That cache would otherwise bring
/// a removed citation back.
Result<QByteArray> withoutVerifiedCitation(const QByteArray& cache, const QString& file, const Citation& citation);

} // namespace faultline::offtarget
