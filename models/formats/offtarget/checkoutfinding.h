#pragma once

#include "models/domain/finding/importedfinding.h"
#include "models/formats/offtarget/lists.h"

namespace faultline::offtarget {

struct FindingReading {
    std::optional<ImportedFinding> imported; ///< This is empty for a bad finding, and for a file that is not a finding.
    QString revision;                        ///< This is the revision of `ImportedFinding::program`.
    Manifest::Part part;
};

/// Reads a finding's file, its controls, its review and the programs that its cases run. Any thread may call it.
FindingReading readFinding(const QString& root, const Lists& lists, Entry entry);

/// Returns the hash that a write-back uses to check that a file has not changed since it was read.
QString fileHashOf(const QByteArray& bytes);

} // namespace faultline::offtarget
