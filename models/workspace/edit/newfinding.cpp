#include "models/workspace/edit/newfinding.h"

#include "models/formats/textfile.h"
#include "models/workspace/import/inputs.h"
#include "models/workspace/trustedcommands.h"

#include <QFileInfo>

namespace faultline {

Result<SourceFile> readSourceFile(const QString& path, const QString& workspacePath)
{
    if (isWorkspaceFile(path, workspacePath)) {
        return fail(u"%1: this is the workspace itself."_s.arg(path));
    }
    return readTextFile(path).transform(
        [&](const QString& text) { return SourceFile{QFileInfo(path).fileName(), text}; });
}

Result<ImportedFinding> readNewFinding(const NewFinding& request, const QString& workspacePath)
{
    static const QRegularExpression idForm(uR"(\A[^\s\p{C}-][^\s\p{C}]*\z)"_s,
                                           QRegularExpression::UseUnicodePropertiesOption);
    if (request.paths.isEmpty() && request.foundIn.isEmpty()) {
        return fail(u"A finding needs at least one source file."_s);
    }
    if (request.check.expect.isEmpty() || request.check.symptoms.value(0).isEmpty()) {
        return fail(
            u"A finding needs an expectation, which a correct run meets, and a symptom, which the bug shows."_s);
    }
    if (!request.id.contains(idForm)) {
        return fail(u"“%1” cannot be an id. An id is one word, and does not start with a dash."_s.arg(request.id));
    }
    if (const Result<> valid = validate(request.check); !valid) {
        return fail(valid);
    }

    ImportedFinding imported{.id = request.id, .foundIn = request.foundIn, .observed = request.observed};
    for (const QString& path : request.paths) {
        const Result<SourceFile> file = readSourceFile(path, workspacePath);
        if (!file) {
            return fail(file);
        }
        imported.files << *file;
    }
    Reproducer program{.files = imported.files,
                       .build = request.build.trimmed(),
                       .run = request.run.trimmed(),
                       .launcher = request.launcher.simplified()};
    for (const auto& [name, flags] : request.fileFlags.asKeyValueRange()) {
        const auto file = std::ranges::find(program.files, name, &SourceFile::name);
        if (file == program.files.end()) {
            return fail(u"There are flags for “%1”, which is not among the files."_s.arg(name));
        }
        file->flags = flags.simplified();
    }
    if (const Result<> valid = validate(program); !valid && !program.files.isEmpty()) {
        return fail(valid);
    }
    program.language = imported.language = languageOf(imported.files).value_or(request.language);
    program.model = imported.model = request.model.value_or(modelOf(imported.files, imported.language));
    if (program != imported.program()) {
        imported.values.program = Revision{.program = program, .base = imported.program().revision()};
    }
    for (const auto& [what, path] : request.controls) {
        if (imported.files.size() != 1 || imported.values.program) {
            return fail(u"A control's file can stand only for a program of one file, without steps of its own. "
                        "For others, keep a draft as a control."_s);
        }
        const Result<SourceFile> file = readSourceFile(path, workspacePath);
        if (!file) {
            return fail(file);
        }
        imported.controls << Control{.what = what.simplified(), .text = file->text};
    }
    if (const Result<> noted = trustedcommands::remember({program.commands()}); !noted) {
        return fail(noted);
    }
    imported.values.title = request.title.simplified().isEmpty() ? request.id : request.title.simplified();
    imported.values.summary = request.summary.trimmed();
    imported.values.workaround = request.workaround.trimmed();
    imported.values.sameAs = request.sameAs;
    imported.values.check = request.check;
    imported.values.flags = request.flags.simplified();
    return imported;
}

} // namespace faultline
