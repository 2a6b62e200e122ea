#include "models/tickets/evidence/shownprogram.h"

namespace faultline::tickets {

ShownProgram::ShownProgram(const Finding& finding, Scrubber& scrubber) : m_finding(finding), m_scrubber(scrubber) {}

SourceFile ShownProgram::file(const SourceFile& original) const
{
    const Language language = m_finding.program.language;
    return syntaxOf(original.name, language) == Syntax::Plain
               ? original
               : original.withText(m_scrubber.program(original, language));
}

QString ShownProgram::output(const QString& printed, const Cell&) const
{
    return m_scrubber.text(printed);
}

} // namespace faultline::tickets
