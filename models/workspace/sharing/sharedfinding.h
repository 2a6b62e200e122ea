#pragma once

#include "models/formats/offtarget/checkoutfinding.h"

namespace faultline::sharing {

struct SharedFindingReading : offtarget::FindingReading {
    QList<Run> runs;
};

/// Reads a finding of a checkout or a team's folder, and lays its shared decisions over it. If its shared files are
/// damaged, the finding is not read, so that it stays as it was. Only a first reading then takes it without them. Any
/// thread may call it.
SharedFindingReading readWithSharedFiles(const QString& root, const offtarget::Lists& lists, offtarget::Entry entry,
                                         bool isFirst);

/// Makes a field of `from` the source's value.
void setSourceValue(Field field, const FindingFields& from, ImportedFinding& imported);

/// Returns the program that the finding has until the triager edits it.
Reproducer sourceProgramOf(const ImportedFinding& imported);

} // namespace faultline::sharing
