#include "models/tickets/bundle/attachments.h"

#include "models/domain/vendormessages/diagnosis.h"
#include "models/tickets/bundle/judgement.h"

#include <QtEndian>

namespace faultline::tickets {
namespace {

bool includesHeaders(const SourceFile& file)
{
    static const QRegularExpression include(uR"(^[ \t]*#[ \t]*include\b)"_s, QRegularExpression::MultilineOption);
    return file.language() && file.text.contains(include);
}

QByteArray withScrubbedMarkers(const QByteArray& source, Scrubber& scrubber)
{
    QHash<QByteArray, QByteArray> known; // A header's path occurs in hundreds of markers.
    QByteArrayList lines = source.split('\n');
    for (QByteArray& line : lines) {
        const qsizetype quote = line.startsWith("# ") || line.startsWith("#line ") ? line.indexOf('"') : -1;
        if (quote < 0 || line.contains("include ")) {
            continue;
        }
        const QByteArray path = line.sliced(quote);
        if (!known.contains(path)) {
            known[path] = scrubber.text(QString::fromUtf8(path)).toUtf8();
        }
        line = line.first(quote) + known[path];
    }
    return lines.join('\n');
}

} // namespace

Wanted attachmentsWanted(const Finding& finding, const Lead& lead)
{
    const Reproducer& program = finding.program;
    if (lead.vendor() == Vendor::Gcc) {
        return std::ranges::any_of(program.files, includesHeaders) ? Wanted::PreprocessedSource : Wanted::Nothing;
    }
    // clang says when it has written these files. A page shows too little of its output to tell.
    const Observation failure = failureOf(finding, lead);
    const bool isClang =
        (lead.vendor() == Vendor::Llvm || lead.vendor() == Vendor::Amd) && !program.uses(Language::Fortran);
    const bool hasCrashed =
        failure.stage == Stage::CompileFail && diagnose(failure).kind == FailureClass::CompilerCrash;
    return failure.output.contains("Preprocessed source(s)") || (!lead.run && isClang && hasCrashed)
               ? Wanted::CrashFiles
               : Wanted::Nothing;
}

QString wordsFor(Wanted wanted)
{
    return wanted == Wanted::CrashFiles ? u"clang's crash files"_s : u"GCC's preprocessed source"_s;
}

QList<SourceFile> attachedFiles(const Run& test, Scrubber& scrubber)
{
    static const QRegularExpression plainName(uR"(\A\w[\w.+-]*\z)"_s);
    QList<SourceFile> files;
    for (const auto& [name, packed] : test.attachments) {
        // A workspace may come from someone else. The first four bytes are the unpacked size.
        if (!name.contains(plainName) || packed.size() < 4 ||
            qFromBigEndian<quint32>(packed.constData()) > mostAttachedBytes) {
            continue;
        }
        const QByteArray bytes = qUncompress(packed);
        files << SourceFile::of(u"attachments/"_s + name, name.endsWith(u".sh")
                                                              ? scrubber.text(QString::fromUtf8(bytes)).toUtf8()
                                                              : withScrubbedMarkers(bytes, scrubber));
    }
    return files;
}

} // namespace faultline::tickets
