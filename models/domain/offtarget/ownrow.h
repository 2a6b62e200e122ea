#pragma once

#include "models/domain/finding/importedfinding.h"

namespace faultline {

/// Reads what Faultline wrote into the rows that it exported for one finding.
class OwnRowReader
{
public:
    explicit OwnRowReader(const ImportedFinding& imported) : m_imported(imported) {}

    /// `own` is a row's `RowText::Own`, and `run` has that row's observation.
    void read(const QString& own, Run& run);

private:
    const ImportedFinding& m_imported;
    QString m_revision; ///< This is computed when the first row is read.
    QString m_format1Revision;
};

/// Returns the cause that one of format 1's sentences about a void run stands for.
VoidCause causeInFormat1Text(const QString& text);

} // namespace faultline
