#include "views/decide/checkform.h"

#include "models/domain/check/checkwords.h"
#include "models/domain/finding/checkwarnings.h"
#include "models/domain/machine/compilerflags.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "views/common/banner.h"
#include "views/common/livefield.h"
#include "views/common/widgets.h"

namespace faultline {
namespace {

const Check& editedCheck(const Finding& finding)
{
    return finding.values.draft ? finding.values.draft->check : finding.values.check;
}

const Extras& editedExtras(const Finding& finding)
{
    return finding.values.draft ? finding.values.draft->extras : finding.values.extras;
}

LiveField::Getter limitOf(int Check::* member)
{
    return [member](const Finding& finding) { return QString::number(editedCheck(finding).*member); };
}

} // namespace

CheckForm::CheckForm(CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_current(current),
      m_words(widgets::paragraph(u"checkInWords"_s)),
      m_proposed(widgets::paragraph(u"proposed"_s, u"muted"_s)),
      m_ofDraft(new Banner(u"draftCheck"_s, Tone::Quiet)),
      m_warnings(new Banner(u"checkWarnings"_s, Tone::Warning))
{
    using Saving = LiveField::Saving;
    QWidget* expect = widgets::lineField(u"expect"_s, u"None: no run counts as correct. Try out:TEXT or ok"_s);
    QWidget* symptoms =
        widgets::textField(u"symptoms"_s, u"One a line: wrong, crash:REGEX, compile:REGEX, hang, runhang"_s);
    QWidget* flags = widgets::lineField(u"flags"_s, u"Added to each toolchain's own"_s);
    QWidget* variables = widgets::textField(u"variables"_s, u"One a line, such as OMP_NUM_THREADS=4"_s);
    QWidget* familyFlags = widgets::textField(u"familyFlags"_s, u"One a line, such as GCC=-fno-inline"_s);
    QPushButton* point = widgets::button(u"pointFromCheck"_s, u"Point at the output…"_s);
    connect(point, &QPushButton::clicked, this, &CheckForm::pointingRequested);
    QWidget* compileLimit = widgets::lineField(u"compileSeconds"_s);
    QWidget* runLimit = widgets::lineField(u"runSeconds"_s);
    QWidget* memoryLimit = widgets::lineField(u"memoryMib"_s);
    new LiveField(
        editor, expect, Saving::WhenDone, [](const Finding& finding) { return editedCheck(finding).expect; },
        edits::setExpectation);
    new LiveField(
        editor, symptoms, Saving::WhenDone,
        [](const Finding& finding) { return editedCheck(finding).symptoms.join(u'\n'); }, edits::setSymptoms);
    new LiveField(
        editor, flags, Saving::WhenDone,
        [](const Finding& finding) {
            return finding.values.draft ? finding.values.draft->flags : finding.values.flags;
        },
        edits::setFlags);
    new LiveField(
        editor, variables, Saving::WhenDone,
        [](const Finding& finding) { return editedExtras(finding).variablesText(); }, edits::setVariables);
    new LiveField(
        editor, familyFlags, Saving::WhenDone, [](const Finding& finding) { return editedExtras(finding).flagsText(); },
        edits::setFamilyFlags);
    new LiveField(editor, compileLimit, Saving::WhenDone, limitOf(&Check::compileSeconds), edits::setCompileSeconds);
    new LiveField(editor, runLimit, Saving::WhenDone, limitOf(&Check::runSeconds), edits::setRunSeconds);
    new LiveField(editor, memoryLimit, Saving::WhenDone, limitOf(&Check::memoryMib), edits::setMemoryMib);
    setFocusProxy(expect);
    flags->setToolTip(u"Runs made with other flags are kept, and do not count"_s);

    QHBoxLayout* limits = widgets::row({});
    for (const auto& [field, text] :
         {std::pair(compileLimit, u"s to compile"_s), {runLimit, u"s to run"_s}, {memoryLimit, u"MiB"_s}}) {
        QLabel* unit = widgets::label({}, u"muted"_s);
        unit->setText(text);
        field->setAccessibleName(text);
        field->setToolTip(u"Runs made under other limits are kept, and do not count"_s);
        field->setMaximumWidth(fontMetrics().horizontalAdvance(u'0') * 8);
        limits->addWidget(field);
        limits->addWidget(unit);
    }
    limits->addStretch();
    m_proposed->setText(u"A page gives no such rules. These are proposed from its messages and commands."_s);

    QFormLayout* form = widgets::form(this);
    form->addRow(m_ofDraft);
    auto* inWords = new QHBoxLayout;
    inWords->addWidget(m_words, 1);
    inWords->addWidget(point, 0, Qt::AlignTop);
    form->addRow(inWords);
    form->addRow(u"Correct if"_s, expect);
    form->addRow(u"The bug if"_s, symptoms);
    form->addRow(m_warnings);
    form->addRow(u"Flags"_s, flags);
    form->addRow(u"Limits"_s, limits);
    form->addRow(u"Variables"_s, variables);
    form->addRow(u"Family flags"_s, familyFlags);
    form->addRow(m_proposed);
    connect(&current, &CurrentFinding::changed, this, &CheckForm::showRemarks);
}

void CheckForm::showEvent(QShowEvent*)
{
    showRemarks();
}

void CheckForm::showRemarks()
{
    const FindingPtr& finding = m_current.finding();
    if (!finding || !isVisible()) {
        return;
    }
    const std::optional<Variant>& draft = finding->values.draft;
    m_words->setText(checkInWords(editedCheck(*finding), lastStepOf(draft.value_or(finding->variant()))));
    m_warnings->setText(checkWarnings(*finding).join(u'\n'));
    m_ofDraft->setText(draft ? u"These are the draft's rules. The matrix still uses the finding's."_s : QString());
    m_proposed->setVisible(finding->origin.kind == SourceKind::Page &&
                           finding->values.check == finding->undecided.check);
}

} // namespace faultline
