#pragma once

#include "models/domain/facts.h"
#include "models/formats/offtarget/lists.h"

namespace faultline::offtarget {

struct FindingReading {
    std::optional<Facts> facts; ///< Nothing for a bad finding, and for a file that is none.
    QString revision;
    Manifest::Part part;
};

/// Reads a finding's file, its controls, its review and the program that its case runs. Any thread may call it.
FindingReading readFinding(const QString& root, const Lists& lists, Entry entry);

/// The hash by which a write-back tells that a file is as it was read.
QString fileHashOf(const QByteArray& bytes);

} // namespace faultline::offtarget
