#pragma once

#include "models/domain/finding/importedfinding.h"
#include "models/formats/offtarget/lists.h"

namespace faultline::offtarget {

struct FindingReading {
    std::optional<ImportedFinding> imported; ///< Nothing for a bad finding, and for a file that is none.
    QString revision;                        ///< Of `ImportedFinding::program`.
    Manifest::Part part;
};

/// Reads a finding's file, its controls, its review and the programs that its cases run. Any thread may call it.
FindingReading readFinding(const QString& root, const Lists& lists, Entry entry);

/// The hash by which a write-back tells that a file is as it was read.
QString fileHashOf(const QByteArray& bytes);

} // namespace faultline::offtarget
