#include "models/formats/offtarget/caseprogram.h"

#include "models/domain/offtarget/rowhash.h"
#include "models/domain/program/revision.h"
#include "models/formats/offtarget/findingfile.h"

namespace faultline::offtarget {
namespace {

/// Returns the text from its first line that is neither blank nor a plain comment. Most cases' programs differ from the
/// finding's file only before that line, and comparing the rest costs far less than a revision.
QStringView withoutHeader(const Reproducer& program)
{
    const QStringView leader = program.language == Language::Fortran ? QStringView(u"! ") : QStringView(u"// ");
    const QString& text = program.files.first().text;
    for (const QStringView line : qTokenize(text, u'\n')) {
        const bool isProse = (line.startsWith(leader) && !line.contains(u'\\')) || line == leader.trimmed();
        if (!line.isEmpty() && !isProse) {
            return {line.begin(), text.constEnd()};
        }
    }
    return {};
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
    // A revision counts any comment that may be a directive, so a copy without comments would look rewritten.
    const bool isSame = withoutHeader(program) == withoutHeader(known) || program.revision() == knownRevision ||
                        format1RevisionOf(program) == format1RevisionOf(known);
    return CaseProgram{isSame ? QString() : program.files.first().text, rowHashOf(*bytes)};
}

} // namespace faultline::offtarget
