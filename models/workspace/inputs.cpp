#include "models/workspace/inputs.h"

#include "models/formats/issuepage.h"
#include "models/formats/textfile.h"

#include <QDir>

namespace faultline {
namespace {

Result<QString> readBeside(const QString& path, const QString& workspacePath)
{
    // Closing any descriptor of the workspace's files would drop this process's SQLite locks on them.
    const QString file = QFileInfo(path).canonicalFilePath();
    const QString workspace = QFileInfo(workspacePath).canonicalFilePath();
    if (!workspace.isEmpty() && (file == workspace || file == workspace + u"-wal"_s || file == workspace + u"-shm"_s)) {
        return fail(u"%1: this is the workspace itself."_s.arg(path));
    }
    return readTextFile(path);
}

void addPage(const QString& path, const Result<QString>& text, Inputs& inputs)
{
    if (!text) {
        inputs.errors << text.error().message;
    } else if (const Result<Facts> facts = parseIssuePage(*text); !facts) {
        inputs.errors << u"%1: %2."_s.arg(path, facts.error().message);
    } else {
        const QFileInfo file(path);
        // A pipe has no path of its own to import again from.
        const QString source = file.isFile() ? file.canonicalFilePath() : u"%1 (%2)"_s.arg(path, facts->id);
        inputs.good << Input{{SourceKind::Page, source}, {*facts}};
    }
}

void addFolder(const QString& path, const QString& workspacePath, Inputs& inputs)
{
    bool found = false;
    for (const QFileInfo& file : QDir(path).entryInfoList(QDir::Files, QDir::Name)) {
        const Result<QString> text = readBeside(file.filePath(), workspacePath);
        // A .txt file was meant as a page, so it is worth a complaint. Anything else may just lie there.
        if (file.suffix().toLower() == u"txt" || (text && isIssuePage(*text))) {
            addPage(file.filePath(), text, inputs);
            found = true;
        }
    }
    if (!found) {
        inputs.errors << u"%1: the folder holds no issue page saved as text."_s.arg(path);
    }
}

/// Of several saves of one page, such as "page.txt" and "page (1).txt", the newest speaks for it.
void dropOlderCopies(Inputs& inputs)
{
    QList<Input> kept;
    for (Input input : std::as_const(inputs.good)) {
        const auto twin = std::ranges::find(kept, input.findings.first().id,
                                            [](const Input& other) { return other.findings.first().id; });
        if (twin == kept.end()) {
            kept << input;
            continue;
        }
        if (QFileInfo(input.origin.path).lastModified() >= QFileInfo(twin->origin.path).lastModified()) {
            std::swap(input, *twin);
        }
        if (input.findings != twin->findings) {
            inputs.warnings << u"%1 was left out: %2 is a newer page for “%3”."_s.arg(
                input.origin.path, twin->origin.path, twin->findings.first().id);
        }
    }
    inputs.good = kept;
}

} // namespace

Inputs readInputs(const QStringList& paths, const QString& workspacePath)
{
    Inputs inputs;
    for (const QString& path : paths) {
        if (QFileInfo(path).isDir()) {
            addFolder(path, workspacePath, inputs);
        } else {
            addPage(path, readBeside(path, workspacePath), inputs);
        }
    }
    dropOlderCopies(inputs);
    return inputs;
}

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
        const Result<QString> text = readBeside(path, workspacePath);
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
