#include "models/state/triage/programs.h"

#include "models/domain/program/indent.h"
#include "models/domain/program/remembered.h"

namespace faultline {
namespace {

/// Returns a file as the window shows it. A page's text has lost its indentation, so that is restored.
Program programOf(const Finding& finding, const QString& name, const QString& text)
{
    const Syntax syntax = shownSyntaxOf(name, finding.program.language);
    return {finding.origin.kind == SourceKind::Page ? withIndentation(text, syntax) : text, syntax};
}

const QList<SourceFile>& shownFilesOf(const Finding& finding)
{
    return finding.values.draft ? finding.values.draft->program.files : finding.program.files;
}

bool needsTree(const QList<SourceFile>& files)
{
    constexpr qsizetype mostTabs = 4;
    return files.size() > mostTabs || (files.size() > 1 && std::ranges::any_of(files, [](const SourceFile& file) {
                                           return file.name.contains(u'/');
                                       }));
}

/// Returns the source that a failing cell's message names or else the last source, which needs the others.
QString likeliestFile(const Finding& finding, const QList<SourceFile>& files)
{
    const QString message = finding.messages.value(0).text;
    QString last = files.value(0).name;
    for (const SourceFile& file : files) {
        if (file.language() && message.contains(file.name + u':')) {
            return file.name;
        }
        last = file.language() ? file.name : last;
    }
    return last;
}

ProgramTab tabOf(const Finding& finding, const SourceFile& file)
{
    const QString title = file.name.section(u'/', -1);
    if (file.isBinary()) {
        return {.title = title,
                .program = {u"(a binary file of %1)"_s.arg(counted(file.original.size(), u"byte"))},
                .file = file.name};
    }
    if (const std::optional<Variant>& draft = finding.values.draft) {
        return {title + u" (draft)"_s,
                {},
                {{}, shownSyntaxOf(file.name, draft->program.language)},
                file.name,
                {},
                file.name};
    }
    return {title, file.text, programOf(finding, file.name, file.text), {}, {}, file.name};
}

/// Returns the files of a large project that its draft, its controls or an edit have changed.
QSet<QString> changedFilesOf(const Finding& finding)
{
    QList<QList<SourceFile>> versions{shownFilesOf(finding), finding.imported.files};
    for (const Control& control : finding.controls) {
        versions << control.variant.value_or(finding.variant()).program.files;
    }
    QHash<QString, QString> texts;
    for (const SourceFile& file : finding.program.files) {
        texts[file.name] = file.text;
    }
    QSet<QString> changed;
    for (const QList<SourceFile>& files : std::as_const(versions)) {
        for (const SourceFile& file : files) {
            if (texts.value(file.name) != file.text) {
                changed << file.name;
            }
        }
    }
    return changed.isEmpty() ? QSet{likeliestFile(finding, finding.program.files)} : changed;
}

} // namespace

QStringList treeFilesOf(const Finding& finding)
{
    QStringList names;
    if (needsTree(shownFilesOf(finding))) {
        std::ranges::transform(shownFilesOf(finding), std::back_inserter(names), &SourceFile::name);
    }
    return names;
}

QList<ProgramTab> programTabsOf(const Finding& finding, const QString& chosenFile)
{
    QList<ProgramTab> tabs;
    const QList<SourceFile>& files = shownFilesOf(finding);
    const bool isTree = needsTree(files);
    const QString only = !isTree || std::ranges::contains(files, chosenFile, &SourceFile::name)
                             ? chosenFile
                             : likeliestFile(finding, files);
    for (const SourceFile& file : files) {
        if (!isTree || file.name == only) {
            tabs << tabOf(finding, file);
        }
    }
    for (qsizetype index = 0; index < finding.controls.size(); ++index) {
        const Control& control = finding.controls[index];
        if (!control.text.isEmpty()) {
            tabs << ProgramTab{.title = u"control %1"_s.arg(index + 1),
                               .text = control.text,
                               .program = programOf(finding, finding.program.files.value(0).name, control.text),
                               .ownControl =
                                   finding.values.controls.value(index - finding.imported.controls.size()).id};
        }
    }
    if (finding.imported.hasRewrittenProgram()) {
        const SourceFile& own = finding.imported.files.first();
        tabs << ProgramTab{u"the finding's own file"_s, own.text, programOf(finding, own.name, own.text)};
    }
    return tabs;
}

QList<DiffChoice> diffChoicesOf(const Finding& finding, const QList<Summary>& all)
{
    const QString name = finding.program.files.value(0).name;
    QList<DiffChoice> own;
    if (const std::optional<Variant>& draft = finding.values.draft) {
        own << DiffChoice{u"The draft"_s, {}, wholeProgramOf(finding, draft->program.files)};
    }
    for (const Control& control : finding.controls) {
        if (!control.text.isEmpty()) {
            own << DiffChoice{u"Control: "_s + control.what,
                              {},
                              control.variant && finding.program.files.size() > 1
                                  ? wholeProgramOf(finding, control.variant->program.files)
                                  : programOf(finding, name, control.text)};
        }
    }
    if (finding.imported.hasRewrittenProgram()) {
        own << DiffChoice{u"The finding's own file"_s, {}, wholeProgramOf(finding, finding.imported.files)};
    }
    const CheckoutLink checkout = finding.imported.checkout.value_or(CheckoutLink());
    for (const FurtherCase& further : checkout.furtherCases) {
        if (!further.program.isEmpty()) {
            own << DiffChoice{u"Further case: "_s + further.name, {}, programOf(finding, name, further.program)};
        }
    }
    if (finding.values.program != finding.undecided.program) {
        own << DiffChoice{u"The source's program"_s, {}, wholeProgramOf(finding, finding.imported.program().files)};
    }
    for (const QString& id : finding.members) {
        if (id != finding.id() && std::ranges::contains(all, id, &Summary::id)) {
            own << DiffChoice{u"Duplicate: "_s + id, id};
        }
    }
    return own;
}

Program wholeProgramOf(const Finding& finding, const QList<SourceFile>& files)
{
    const bool isLarge = files.size() > 1 && isLargeProject(finding.program.files);
    const QSet<QString> changed = isLarge ? changedFilesOf(finding) : QSet<QString>();
    QString text;
    for (const SourceFile& file : files) {
        if (!isLarge || changed.contains(file.name)) {
            text += file.text.endsWith(u'\n') ? file.text : file.text + u'\n';
        }
    }
    return programOf(finding, files.value(0).name, text);
}

} // namespace faultline
