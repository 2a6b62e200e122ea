#include "models/state/triage/programs.h"

#include "models/domain/program/indent.h"

namespace faultline {
namespace {

/// Returns a file as the window shows it. A page's text has lost its indentation, so that is restored.
Program programOf(const Finding& finding, const QString& name, const QString& text)
{
    const Syntax syntax = syntaxOf(name, finding.program.language);
    return {finding.origin.kind == SourceKind::Page ? withIndentation(text, syntax) : text, syntax};
}

} // namespace

QList<ProgramTab> programTabsOf(const Finding& finding)
{
    QList<ProgramTab> tabs;
    const std::optional<Variant>& draft = finding.values.draft;
    for (const SourceFile& file : draft ? draft->program.files : finding.program.files) {
        tabs << (draft ? ProgramTab{file.name + u" (draft)"_s,
                                    {},
                                    {{}, syntaxOf(file.name, draft->program.language)},
                                    file.name}
                       : ProgramTab{file.name, file.text, programOf(finding, file.name, file.text)});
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
            own << DiffChoice{u"Control: "_s + control.what, {}, programOf(finding, name, control.text)};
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
            own << DiffChoice{u"Same defect: "_s + id, id};
        }
    }
    return own;
}

Program wholeProgramOf(const Finding& finding, const QList<SourceFile>& files)
{
    QString text;
    for (const SourceFile& file : files) {
        text += file.text.endsWith(u'\n') ? file.text : file.text + u'\n';
    }
    return programOf(finding, files.value(0).name, text);
}

} // namespace faultline
