#include "models/formats/offtarget/caseprogram.h"

#include "models/domain/offtarget/rowhash.h"
#include "models/domain/program/comments.h"
#include "models/domain/program/revision.h"
#include "models/formats/offtarget/findingfile.h"

#include <QSet>

namespace faultline::offtarget {
namespace {

/// Returns the text from its first to its last line that is neither blank nor a plain comment. Most cases' programs
/// differ from the finding's file only outside those lines, and comparing the rest costs far less than a revision.
QStringView withoutOuterComments(const Reproducer& program)
{
    const QStringView leader = program.language == Language::Fortran ? QStringView(u"! ") : QStringView(u"// ");
    QStringView code;
    for (const QStringView line : qTokenize(program.files.first().text, u'\n')) {
        // A backslash continues the comment on the next line, and `*/` may close a block comment before more code.
        const bool mayAffectCode = line.contains(u'\\') || (line.contains(u'*') && line.contains(u"*/"));
        const bool isProse = (line.startsWith(leader) && !mayAffectCode) || line == leader.trimmed();
        if (!line.isEmpty() && !isProse) {
            code = {code.isNull() ? line.begin() : code.begin(), line.end()};
        }
    }
    return code;
}

/// Returns true if `program` has a comment that a compiler may act on, and that `known` lacks.
bool addsActiveComment(const Reproducer& program, const Reproducer& known)
{
    const SourceFile& file = program.files.first();
    const QStringList knownLines = known.files.first().text.split(u'\n');
    const QSet<QString> isKnown(knownLines.begin(), knownLines.end());
    const Syntax syntax = syntaxOf(file.name, program.language);
    CommentState state;
    QStringList kept;
    for (const QString& line : file.text.split(u'\n')) {
        const QString code = blankComments(line, syntax, state);
        if (code == line || isKnown.contains(line)) {
            kept << line;
        } else if (!code.trimmed().isEmpty()) {
            kept << code;
        }
    }
    Reproducer without = program;
    without.files.first().text = kept.join(u'\n');
    return without.revision() != program.revision();
}

bool isSameProgram(const Reproducer& program, const Reproducer& known, const QString& knownRevision)
{
    if (usesSourceLocation(known)) {
        return program.revision() == knownRevision;
    }
    // A revision counts any comment that may be a directive, so a copy without comments would look rewritten.
    return withoutOuterComments(program) == withoutOuterComments(known) || program.revision() == knownRevision ||
           (format1RevisionOf(program) == format1RevisionOf(known) && !addsActiveComment(program, known));
}

} // namespace

Result<CaseProgram> readCaseProgram(Files& files, const QString& relative, const Reproducer& known,
                                    const QString& knownRevision)
{
    const Result<QByteArray> bytes = files.read(relative);
    if (!bytes) {
        return fail(bytes);
    }
    if (bytes->trimmed().isEmpty() || bytes->contains('\0')) {
        return fail(u"%1: the file is empty, or is not text."_s.arg(files.pathOf(relative)));
    }
    Reproducer program = known;
    program.files.first().text = FindingFile(*bytes, known.language).text();
    const bool isSame = isSameProgram(program, known, knownRevision);
    return CaseProgram{isSame ? QString() : program.files.first().text, rowHashOf(*bytes)};
}

} // namespace faultline::offtarget
