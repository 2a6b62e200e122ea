#pragma once

#include "models/tickets/evidence/lead.h"
#include "models/tickets/evidence/linenumbers.h"
#include "models/tickets/evidence/scrubber.h"

namespace faultline::tickets {

/// The program as the vendor gets it, in the ticket and in the bundle alike.
class ShownProgram
{
public:
    /// `finding` and `scrubber` must outlive this object. Unless `keepsComments` is set, each file loses its header
    /// comment and a checkout's closing notes.
    ShownProgram(const Finding& finding, Scrubber& scrubber, bool keepsComments);

    /// Returns a file of the program or of a control. Only comments are removed or scrubbed, and data is never touched.
    SourceFile file(const SourceFile& original) const { return numbered(original).file; }
    /// Returns what a compiler or the program printed in a cell, scrubbed, and with line numbers that fit `file`.
    QString output(const QString& printed, const Cell& cell) const { return fitted(printed, cell).text; }
    /// Does the same, and says what became of the line numbers.
    FittedOutput fitted(const QString& printed, const Cell& cell) const;
    /// Does the same for what was written about the program as it is now, such as a workaround.
    QString prose(const QString& written) const;

    bool keepsComments() const { return m_keepsComments; }
    /// Returns a phrase for each comment that the program's files lose.
    QStringList removed() const;

private:
    NumberedFile numbered(const SourceFile& original) const;
    NumberedProgram numberedProgram(bool isWhatRan) const;
    QString withOwnFileName(QString printed, const Cell& cell) const;

    const Finding& m_finding;
    Scrubber& m_scrubber;
    bool m_keepsComments;
    bool m_seesItsLines; ///< The program uses its own line numbers, so blank lines take the header's place.
    QString m_sourceHash;
    QString m_kernelFile;
};

} // namespace faultline::tickets
