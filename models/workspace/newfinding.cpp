#include "models/workspace/newfinding.h"

#include "models/formats/textfile.h"
#include "models/workspace/inputs.h"

#include <QFileInfo>

namespace faultline {

Result<Facts> readNewFinding(const NewFinding& request, const QString& workspacePath)
{
    static const QRegularExpression idForm(uR"(\A[^\s\p{C}-][^\s\p{C}]*\z)"_s,
                                           QRegularExpression::UseUnicodePropertiesOption);
    if (request.paths.isEmpty()) {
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

    Facts facts{.id = request.id};
    for (const QString& path : request.paths) {
        const Result<QString> text = isWorkspaceFile(path, workspacePath)
                                         ? fail(u"%1: this is the workspace itself."_s.arg(path))
                                         : readTextFile(path);
        const QString name = QFileInfo(path).fileName();
        if (!text) {
            return fail(text);
        }
        if (std::ranges::contains(facts.files, name, &SourceFile::name) || name == u"repro") {
            return fail(u"%1: the name “%2” is taken. All files are built in one folder, into a program “repro”."_s.arg(
                path, name));
        }
        facts.files << SourceFile{name, *text};
    }
    const std::optional<Language> language = languageOf(facts.files);
    if (!language) {
        return fail(u"%1: not Fortran, C or C++ source, by the name's ending."_s.arg(request.paths.join(u", "_s)));
    }
    facts.language = *language;
    facts.model = request.model.value_or(modelOf(facts.files, *language));
    facts.values.title = request.title.simplified().isEmpty() ? request.id : request.title.simplified();
    facts.values.check = request.check;
    facts.values.flags = request.flags.simplified();
    return facts;
}

} // namespace faultline
