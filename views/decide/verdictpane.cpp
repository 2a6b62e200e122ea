#include "views/decide/verdictpane.h"

#include "models/items/displaytext.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "views/common/livefield.h"
#include "views/common/widgets.h"
#include "views/decide/rulingcommand.h"

#include <QComboBox>
#include <QUuid>
#include <QWheelEvent>

namespace faultline {
namespace {

QString meaningOf(Legality value)
{
    switch (value) {
    case Legality::Legal: return u"The program is legal, and the specification requires its result"_s;
    case Legality::Illegal: return u"The program breaks a rule of the specification"_s;
    case Legality::Unspecified: return u"The program is legal, but its result is not required"_s;
    case Legality::Disputed: break;
    }
    return u"Readers of the specification disagree"_s;
}

QString ruledBy(const Finding& finding)
{
    if (!finding.values.verdict) {
        return {};
    }
    const Verdict& verdict = *finding.values.verdict;
    const QString text = u"Ruled by %1, %2."_s.arg(verdict.author, displaytext::time(verdict.date));
    return finding.hasStaleVerdict() ? text + u" The program has changed since: press the verdict again if it holds."_s
                                     : text;
}

/// Locks a reason's field, since a reason cannot be stored without its decision. Disabling the field would pass the
/// focus to another widget, and stray keys with it.
void setLocked(QWidget* field, bool locked)
{
    widgets::restyle(field, "readOnly", locked);
}

/// This box ignores the mouse wheel, so that scrolling the pane cannot change a decision that passes under the pointer.
class SteadyComboBox : public QComboBox
{
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

VerdictPane::VerdictPane(CurrentFinding& current, Editor& editor, QWidget* citations, QWidget* parent)
    : QWidget(parent),
      m_current(current),
      m_editor(editor),
      m_clear(widgets::button(u"clearVerdict"_s, u"Clear"_s, u"link"_s)),
      m_why(widgets::textField(u"verdictWhy"_s)),
      m_whyField(new LiveField(
          editor, m_why, LiveField::Saving::WhileTyping,
          [](const Finding& finding) { return finding.values.verdict.value_or(Verdict()).why; },
          edits::setVerdictReason)),
      m_ruledBy(widgets::paragraph(u"ruledBy"_s, u"muted"_s)),
      m_imported(widgets::paragraph(u"importedLegality"_s, u"muted"_s)),
      m_disposition(new SteadyComboBox),
      m_dispositionWhy(widgets::lineField(u"dispositionWhy"_s, u"Reason"_s))
{
    m_why->setMinimumHeight(m_why->minimumHeight() + m_why->fontMetrics().lineSpacing());
    m_why->setAccessibleName(u"Reason for the verdict"_s);
    m_dispositionWhy->setAccessibleName(u"Reason for setting it aside"_s);
    m_disposition->setObjectName(u"disposition"_s);
    m_disposition->setAccessibleName(u"Set aside as"_s);
    m_disposition->setToolTip(u"A finding that is set aside leaves the work queues and the counts of comparisons"_s);
    m_disposition->addItem(u"Not set aside"_s);
    for (const EnumName<DispositionKind>& word : enumNames(DispositionKind{})) {
        m_disposition->addItem(word.label.toString(), word.key.toString());
    }

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(widgets::margin, widgets::gap - 2, widgets::margin, widgets::gap);
    layout->setSpacing(widgets::gap - 2);
    QPushButton* next = widgets::button(u"nextFinding"_s, u"Next finding"_s, u"link"_s);
    next->setToolTip(u"Go on to the next finding in the list. Everything is saved as you type (Alt+Down)"_s);
    next->setFocusPolicy(Qt::NoFocus);
    connect(next, &QPushButton::clicked, this, &VerdictPane::nextFindingRequested);
    layout->addLayout(widgets::row({widgets::heading(u"Is the program legal?"_s), nullptr, next}));
    layout->addLayout(makeButtons());
    layout->addLayout(widgets::row({m_why}), 1); // Without a row of its own, wrapped text below would overlap it.
    layout->addWidget(m_ruledBy);
    layout->addWidget(m_imported);
    layout->addWidget(citations);
    auto* ruling = new RulingCommand(u"rulingCommand"_s);
    layout->addWidget(ruling);
    connect(&current, &CurrentFinding::changed, ruling, [&current, ruling] {
        if (current.finding()) {
            ruling->showFinding(*current.finding());
        }
    });
    layout->addLayout(widgets::row({m_disposition, m_dispositionWhy}));

    auto* dispositionField = new LiveField(
        editor, m_dispositionWhy, LiveField::Saving::WhileTyping,
        [](const Finding& finding) { return finding.values.disposition.value_or(Disposition()).why; },
        edits::setDispositionReason);
    m_whyField->typed().setWayToInsist(u"Pressing a verdict stores it under that verdict"_s);
    dispositionField->typed().setWayToInsist(u"Choosing why to set it aside stores it under that choice"_s);
    connect(m_clear, &QPushButton::clicked, this, [this] { m_editor.edit(edits::setVerdict(std::nullopt)); });
    connect(m_disposition, &QComboBox::activated, this, [this, dispositionField](int index) {
        m_editor.edit(edits::setDisposition(fromKey<DispositionKind>(m_disposition->itemData(index).toString())));
        if (index > 0) {
            dispositionField->typed().storeRefusedOver(m_current.shown());
        }
        setLocked(m_dispositionWhy, index == 0);
    });
    connect(&current, &CurrentFinding::changed, this, &VerdictPane::refresh);
}

QLayout* VerdictPane::makeButtons()
{
    QHBoxLayout* row = widgets::row({});
    for (const EnumName<Legality>& word : enumNames(Legality{})) {
        QPushButton* button = widgets::button(word.key.toString(), word.label.toString());
        button->setCheckable(true);
        button->setToolTip(u"%1 (Ctrl+%2)"_s.arg(meaningOf(word.value)).arg(row->count() + 1));
        connect(button, &QPushButton::clicked, this, [this, value = word.value] { rule(value); });
        m_buttons[word.value] = button;
        row->addWidget(button);
    }
    row->setSpacing(4);
    row->addStretch();
    row->addWidget(m_clear);
    setFocusProxy(m_buttons.first());
    return row;
}

void VerdictPane::rule(Legality value)
{
    const ShownPtr shown = m_current.shown();
    if (!shown) {
        return;
    }
    const std::optional<Verdict> before = m_current.finding() ? m_current.finding()->values.verdict : std::nullopt;
    const bool isCorrection = before && before->value != value && !m_whyField->typed().isHeldBack();
    // The verdict and the reason that is typed after it are undone together.
    Edit edit = edits::setVerdict(value);
    edit.burst = QUuid::createUuid().toString(QUuid::Id128);
    m_editor.editAndReport(shown, edit, this, [this, shown](const EditOutcome& outcome) {
        if (outcome.result) {
            m_whyField->typed().storeRefusedOver(shown);
        } else if (outcome.isUnexpectedFailure() && m_why->hasFocus()) {
            // The reason that the user goes on to type must not be lost, or end up under another verdict.
            m_whyField->typed().keepEditing(shown);
        }
    });
    refresh(); // A button lights up once the verdict is stored, and not before.
    setLocked(m_why, false);
    m_why->setFocus();
    m_why->moveCursor(QTextCursor::End);
    if (isCorrection) {
        m_why->selectAll(); // The reason was for another verdict, so typing replaces it.
    }
    m_whyField->typed().joinStep(edit.burst);
}

void VerdictPane::refresh()
{
    if (!m_current.finding()) {
        return;
    }
    const Finding& finding = *m_current.finding();
    const std::optional<Verdict>& verdict = finding.values.verdict;
    for (const auto& [value, button] : m_buttons.asKeyValueRange()) {
        button->setChecked(verdict && verdict->value == value);
    }
    m_clear->setVisible(verdict.has_value());
    // A snapshot from just before `rule` must not lock out someone who is typing.
    const bool catchingUp = m_editor.hasEditsPending();
    setLocked(m_why, !verdict && !m_whyField->typed().isHeldBack() && (m_why->isReadOnly() || !catchingUp));
    m_why->setPlaceholderText(verdict ? u"Why? Name the rule that decides it."_s
                                      : u"Choose a verdict, then give its reason here."_s);
    widgets::showText(m_ruledBy, ruledBy(finding));
    const ImportedLegality& legality = finding.imported.legality;
    widgets::showText(m_imported,
                      legality.words.isEmpty() ? QString() : u"The source says: "_s + displaytext::legality(legality));

    const std::optional<Disposition>& disposition = finding.values.disposition;
    m_disposition->setCurrentIndex(disposition ? m_disposition->findData(keyOf(disposition->kind)) : 0);
    setLocked(m_dispositionWhy, !disposition && (m_dispositionWhy->isReadOnly() || !catchingUp));
}

} // namespace faultline
