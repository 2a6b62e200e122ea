#include "models/tickets/evidence/shownprogram.h"

#include "models/domain/program/comments.h"
#include "models/domain/program/indent.h"
#include "models/domain/program/revision.h"

namespace faultline::tickets {
namespace {

/// Returns how many lines can be taken from the top of a file. A comment that ends on a line of code must stay.
int headerLinesOf(const QString& text, Syntax syntax)
{
    CommentState state;
    int removable = 0;
    for (int count = 1; const QString& line : text.split(u'\n').first(leadingCommentLines(text, syntax))) {
        blankComments(line, syntax, state);
        removable = state.inBlock ? removable : count;
        ++count;
    }
    return removable;
}

/// Returns the index of the line at which a checkout's notes begin after the program's end, or -1.
qsizetype closingNotesIn(const QStringList& lines, Syntax syntax)
{
    static const QRegularExpression opening(uR"(\s*(!|//)\s*site:\s*)"_s);
    const qsizetype site = lines.lastIndexOf(opening);
    return site > 0 && essenceOfLines(lines.sliced(site).join(u'\n'), syntax).join(QString()).isEmpty() ? site : -1;
}

QString onlyFileWithDirectives(const Reproducer& program)
{
    QStringList names;
    for (const SourceFile& file : program.files) {
        if (names.size() < 2 && !modelsInDirectives({file}, program.language).isEmpty()) {
            names << file.name;
        }
    }
    return names.size() == 1 ? names.first() : QString();
}

} // namespace

ShownProgram::ShownProgram(const Finding& finding, Scrubber& scrubber, bool keepsComments)
    : m_finding(finding),
      m_scrubber(scrubber),
      m_keepsComments(keepsComments),
      m_seesItsLines(usesSourceLocation(finding.program)),
      m_sourceHash(sourceHashOf(finding.program.files)),
      m_kernelFile(onlyFileWithDirectives(finding.program))
{
}

NumberedFile ShownProgram::numbered(const SourceFile& original) const
{
    const Syntax syntax = syntaxOf(original.name, m_finding.program.language);
    if (syntax == Syntax::Plain || original.isBinary()) {
        return {original};
    }
    const int header = m_keepsComments ? 0 : headerLinesOf(original.text, syntax);
    QStringList lines = QStringList(m_seesItsLines ? header : 0) + original.text.split(u'\n').mid(header);
    if (const qsizetype notes = closingNotesIn(lines, syntax); notes > 0 && !m_keepsComments) {
        lines = lines.first(notes) << QString();
    }
    CommentState state;
    for (QString& line : lines) {
        const QString code = blankComments(line, syntax, state);
        qsizetype end = std::min(code.size(), line.size());
        while (end > 0 && code[end - 1].isSpace()) {
            --end;
        }
        if (end < line.size()) {
            line = line.left(end) + m_scrubber.text(line.mid(end));
        }
    }
    const QString text = lines.join(u'\n');
    return {original.withText(m_finding.origin.kind == SourceKind::Page ? withIndentation(text, syntax) : text), syntax,
            m_seesItsLines ? 0 : header};
}

NumberedProgram ShownProgram::numberedProgram(bool isWhatRan) const
{
    const auto fileAt = [this](const QString& path) -> std::optional<NumberedFile> {
        const SourceFile* best = nullptr;
        for (const SourceFile& file : m_finding.program.files) {
            const bool isLonger = !best || file.name.size() > best->name.size();
            if ((isLonger && (u'/' + path).endsWith(u'/' + file.name)) || (!best && file.name.endsWith(u'/' + path))) {
                best = &file;
            }
        }
        return best ? std::optional(numbered(*best)) : std::nullopt;
    };
    return {fileAt, m_kernelFile, isWhatRan};
}

/// A checkout's harness compiles a copy of the program under another name, which some runtimes cut short.
QString ShownProgram::withOwnFileName(QString printed, const Cell& cell) const
{
    if (m_finding.origin.kind == SourceKind::Own || m_finding.program.files.size() != 1) {
        return printed;
    }
    QStringList names{uR"(site-(?!packages)[\w.+-]*\w)"_s};
    for (const Run& run : m_finding.runs) {
        for (const QString& word :
             run.isImported() && run.cellKey == cell.cellKey ? run.commands.simplified().split(u' ') : QStringList()) {
            if (compiledLanguage(word) && !word.startsWith(u'-')) {
                appendOnce(names, QRegularExpression::escape(word.section(u'/', -1)));
            }
        }
    }
    const QRegularExpression copy(uR"((?<![\w./+-])(?:[\w./+-]*/)?(?:%1)(?!\w))"_s.arg(names.join(u'|')));
    return printed.replace(copy, m_finding.program.files.first().name);
}

FittedOutput ShownProgram::fitted(const QString& printed, const Cell& cell) const
{
    const auto ranTheseFiles = [&](const Run& run) {
        return run.cellKey == cell.cellKey && run.observation == cell.observation && run.sourceHash == m_sourceHash;
    };
    const bool wasPasted = cell.observation && cell.runs == 0;
    FittedOutput output =
        withFittedLines(withOwnFileName(printed, cell),
                        numberedProgram(wasPasted || std::ranges::any_of(m_finding.runs, ranTheseFiles)));
    output.text = m_scrubber.text(output.text);
    return output;
}

QString ShownProgram::prose(const QString& written) const
{
    return m_scrubber.text(withFittedLines(written, numberedProgram(true)).text);
}

QStringList ShownProgram::removed() const
{
    QStringList phrases;
    for (const SourceFile& file : m_keepsComments ? QList<SourceFile>() : m_finding.program.files) {
        const Syntax syntax = syntaxOf(file.name, m_finding.program.language);
        if (syntax == Syntax::Plain) {
            continue;
        }
        if (const int header = headerLinesOf(file.text, syntax); header > 0) {
            phrases << u"the header comment of %1 (%2)"_s.arg(file.name, counted(header, u"line"));
        }
        if (closingNotesIn(file.text.split(u'\n'), syntax) > 0) {
            phrases << u"the closing comment of "_s + file.name;
        }
    }
    return phrases;
}

} // namespace faultline::tickets
