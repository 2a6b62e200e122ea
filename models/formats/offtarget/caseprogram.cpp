#include "models/formats/offtarget/caseprogram.h"

#include "models/domain/rowhash.h"
#include "models/formats/offtarget/findingfile.h"

namespace faultline::offtarget {
namespace {

/// A revision counts every comment that some compiler might act on, such as one with a backslash, or `!@file NAME`.
/// Here those would make a copy without comments look rewritten, so lines of prose and the fuzzer's marks are emptied.
QString revisionWithoutProse(Reproducer program)
{
    static const QRegularExpression prose(uR"(^[ \t]*(?:!|//)(?: |@file ).*(?<!\\)$)"_s,
                                          QRegularExpression::MultilineOption);
    program.files.first().text.remove(prose);
    return program.revision();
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
    const bool isSame = program == known || program.revision() == knownRevision ||
                        revisionWithoutProse(program) == revisionWithoutProse(known);
    return CaseProgram{isSame ? QString() : program.files.first().text, rowHashOf(*bytes)};
}

} // namespace faultline::offtarget
