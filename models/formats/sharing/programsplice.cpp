#include "models/formats/sharing/programsplice.h"

#include "models/domain/offtarget/rowhash.h"

#include <QRegularExpression>

namespace faultline::sharing {
namespace {

using offtarget::FindingFile;

/// Returns the index of the line with `editedProgramMark`, or -1.
qsizetype markLineOf(const FindingFile& file)
{
    const QByteArray mark = editedProgramMark.toUtf8();
    qsizetype line = file.lines().size() - 1;
    while (line >= 0 && !file.comment(line).value_or(QByteArrayView()).trimmed().startsWith(mark)) {
        --line;
    }
    return line;
}

QString textOfLines(const FindingFile& file, qsizetype first, qsizetype count = -1)
{
    return FindingFile(file.lines().mid(first, count).join(), file.language()).text();
}

QString headerOf(const FindingFile& file)
{
    qsizetype end = 0;
    while (end < file.lines().size() && file.comment(end)) {
        ++end;
    }
    return programPartOf(textOfLines(file, 0, end), file.language());
}

/// Returns the comments that follow the program, and that belong to the file and not to one version of the program.
QString trailerOf(const FindingFile& file)
{
    const offtarget::LineRange block = offtarget::siteBlockOf(file).value_or(offtarget::SiteBlock()).lines;
    const qsizetype mark = markLineOf(file);
    QString trailer;
    for (qsizetype line = 0; line < file.lines().size(); ++line) {
        if (block.contains(line) || (mark >= 0 && line > mark && file.comment(line))) {
            trailer += QString::fromUtf8(file.lines()[line].trimmed()) + u'\n';
        }
    }
    return trailer;
}

Reproducer withOnlyText(Reproducer program, const QString& text)
{
    program.files = {{program.files.value(0).name, text}};
    return program;
}

} // namespace

bool isOneFile(const Reproducer& program)
{
    const SourceFile file = program.files.value(0);
    return compiledLanguage(file.name) == program.language && !file.text.trimmed().isEmpty() &&
           program == Reproducer{{{.name = file.name, .text = file.text, .original = file.original}},
                                 program.language,
                                 program.model};
}

QString programPartOf(const QString& text, Language language)
{
    FindingFile file(text.toUtf8(), language);
    file.replace(offtarget::siteBlockOf(file).value_or(offtarget::SiteBlock()).lines, {});
    if (const qsizetype mark = markLineOf(file); mark >= 0) {
        file.replace({mark, mark}, {});
    }
    QString part = file.text();
    while (!part.isEmpty() && part.back().isSpace()) {
        part.chop(1);
    }
    return part + u'\n';
}

bool isSameEdit(const Reproducer& left, const Reproducer& right)
{
    const auto bare = [](const Reproducer& program) {
        return isOneFile(program) ? withOnlyText(program, programPartOf(program.files.first().text, program.language))
                                  : program;
    };
    return left == right || (bare(left) == bare(right) && left.revision() == right.revision());
}

Result<FindingFile> withProgram(const FindingFile& file, const Revision& edited, bool marks)
{
    const Language language = file.language();
    QString text = programPartOf(edited.program.files.value(0).text, language);
    if (offtarget::fuzzHeaderOf(file) && !offtarget::fuzzHeaderOf(FindingFile(text.toUtf8(), language))) {
        text.prepend(headerOf(file));
    }
    if (marks || markLineOf(file) >= 0) {
        const QString draft = edited.draft.isEmpty() ? QString() : u" (draft %1)"_s.arg(edited.draft.simplified());
        text += u"%1 %2%3.\n"_s.arg(QString::fromLatin1(file.leader()), editedProgramMark, draft);
    }
    text += trailerOf(file);

    QByteArray bytes = text.toUtf8();
    if (file.lines().value(0).endsWith("\r\n")) {
        bytes.replace("\n", "\r\n");
    }
    FindingFile changed(bytes, language);
    if (!offtarget::siteBlockOf(changed) ||
        withOnlyText(edited.program, text).revision() != edited.program.revision()) {
        return fail(edited.program.files.value(0).original.isEmpty()
                        ? u"the file would not read back as meant"_s
                        : u"it has Windows line ends, a byte-order mark or another encoding than UTF-8"_s);
    }
    return changed;
}

std::optional<Revision> markedEditIn(const Reproducer& program)
{
    static const QRegularExpression draft(uR"(\(draft (\S+)\))"_s);
    const FindingFile file(program.files.value(0).text.toUtf8(), program.language);
    const qsizetype mark = markLineOf(file);
    if (mark < 0) {
        return std::nullopt;
    }
    // The comments after the mark are left out, so that a new title does not look like a new program.
    const Reproducer part = withOnlyText(program, textOfLines(file, 0, mark));
    return Revision{part.revision() == program.revision() ? part : program,
                    draft.match(QString::fromUtf8(file.lines()[mark])).captured(1)};
}

} // namespace faultline::sharing
