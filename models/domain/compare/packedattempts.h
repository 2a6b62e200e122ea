#pragma once

#include "models/domain/compare/suite.h"
#include "models/domain/offtarget/compressedrows.h"

namespace faultline {

/// Holds a list of attempts in compressed blocks. A million of them take some tens of megabytes, where a `QList` would
/// take hundreds.
class PackedAttempts
{
public:
    void append(const TestAttempt& attempt);

    qsizetype size() const { return m_size; }
    qsizetype blockCount() const { return m_full.size() + 1; }
    /// Returns the attempts of one block, in the order in which they were appended. Their dates are whole seconds.
    QList<TestAttempt> block(qsizetype index) const;
    QList<TestAttempt> unpacked() const;

private:
    QList<CompressedRows> m_full;
    QByteArray m_last; ///< This block is still growing, so it is not compressed.
    qsizetype m_size = 0;
};

/// Holds the same as a `ParsedSuiteFile`, for a file of any size.
struct PackedSuiteFile {
    SuiteFile file;
    PackedAttempts results;
};

} // namespace faultline
