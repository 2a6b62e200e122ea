#include "models/workspace/edit/draftedits.h"

#include "models/domain/program/dependencies.h"
#include "models/domain/program/indent.h"

#include <QUuid>

namespace faultline::edits {
namespace {

Edit ofDraft(std::function<Result<>(Variant& draft, FindingFields& values, const Finding& finding)> change)
{
    return {[change = std::move(change)](FindingFields& values, const EditContext& context) -> Result<> {
        if (!values.draft) {
            return fail(u"%1 no longer has a draft."_s.arg(context.finding.id()));
        }
        return change(*values.draft, values, context.finding);
    }};
}

/// Returns the program as the window shows it.
Reproducer shownProgram(const Finding& finding)
{
    Reproducer program = finding.program;
    if (finding.origin.kind == SourceKind::Page) {
        for (SourceFile& file : program.files) {
            file.text = withIndentation(file.text, syntaxOf(file.name, program.language));
        }
    }
    return program;
}

/// If the study was of this program, its controls replace those of earlier studies.
void adoptFoundControls(FindingFields& values, const Variant& program)
{
    if (values.dependence && values.dependence->isAbout(program)) {
        values.controls.removeIf([](const Variant& control) { return control.id.startsWith(foundControlPrefix); });
        values.controls << std::exchange(values.dependence->controls, {});
    }
}

} // namespace

Edit startDraft()
{
    return {[](FindingFields& values, const EditContext& context) -> Result<> {
        if (!values.draft) {
            values.draft = context.finding.variant();
            values.draft->id = QUuid::createUuid().toString(QUuid::Id128);
            values.draft->program = shownProgram(context.finding);
        }
        if (Reproducer& program = values.draft->program; program.files.isEmpty()) {
            program.files << SourceFile{u"repro"_s + usualEnding(program.language), {}};
        }
        return {};
    }};
}

Edit setDraftFile(const QString& name, const QString& text)
{
    return ofDraft([name, text](Variant& draft, FindingFields&, const Finding&) -> Result<> {
        const QList<SourceFile>& files = draft.program.files;
        const auto file = std::ranges::find(files, name, &SourceFile::name);
        if (file == files.end()) {
            return fail(u"The draft no longer has %1."_s.arg(name));
        }
        if (file->isBinary()) {
            return fail(u"%1 is a binary file, and cannot be edited here."_s.arg(name));
        }
        draft.program = draft.program.withText(name, text);
        return {};
    });
}

Edit setDraftProgram(const Reproducer& program)
{
    return ofDraft([program](Variant& draft, FindingFields&, const Finding&) {
        draft.program = program;
        draft.program.files = inDependencyOrder(program.files);
        return validate(program);
    });
}

Edit discardDraft()
{
    return {[](FindingFields& values, const EditContext&) -> Result<> {
        values.draft.reset();
        return {};
    }};
}

Edit keepDraftAsRevision()
{
    return ofDraft([](Variant& draft, FindingFields& values, const Finding& finding) -> Result<> {
        if (draft.program != shownProgram(finding)) {
            values.program = Revision{draft.program, draft.id, finding.sourceRevision};
        }
        values.check = draft.check;
        values.flags = draft.flags;
        values.extras = draft.extras;
        if (identityOf(draft) != identityOf(finding.variant())) {
            adoptFoundControls(values, draft);
        }
        values.draft.reset();
        return {};
    });
}

Edit keepDraftAsControl(const QString& what)
{
    return ofDraft([what](Variant& draft, FindingFields& values, const Finding& finding) -> Result<> {
        if (what.trimmed().isEmpty()) {
            return fail(u"Say how the control differs."_s);
        }
        if (draft.program.revision() == finding.revision && draft.flags == values.flags &&
            draft.extras == values.extras) {
            return fail(u"A control differs from the program in its code, flags or steps, and this draft does not."_s);
        }
        draft.what = what.simplified();
        values.controls << draft;
        values.draft.reset();
        return {};
    });
}

Edit takeReduction(const std::optional<Variant>& draft, const std::optional<Dependence>& dependence, bool keeps)
{
    return {[=](FindingFields& values, const EditContext& context) -> Result<> {
        values.draft = draft ? draft : values.draft;
        if (dependence) {
            values.dependence = dependence;
            adoptFoundControls(values, context.finding.variant());
        }
        return keeps ? keepDraftAsRevision().apply(values, context) : Result<>();
    }};
}

Edit removeControl(const QString& id)
{
    Edit edit{[id](FindingFields& values, const EditContext&) -> Result<> {
        values.controls.removeIf([&](const Variant& control) { return control.id == id; });
        return {};
    }};
    edit.premises.changedFields = false;
    return edit;
}

Edit restoreProgram()
{
    return {[](FindingFields& values, const EditContext& context) -> Result<> {
        values.program = context.finding.undecided.program;
        return {};
    }};
}

} // namespace faultline::edits
