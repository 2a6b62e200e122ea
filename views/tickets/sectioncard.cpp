#include "views/tickets/sectioncard.h"

#include "models/domain/base/linediff.h"
#include "models/state/editor.h"
#include "models/workspace/ticketing.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/livefield.h"
#include "views/common/widgets.h"
#include "views/tickets/renderedtext.h"

#include <QAbstractTextDocumentLayout>

namespace faultline {
namespace {

constexpr int mostFieldLines = 22;
constexpr int mostChangeLines = 8;

void fitToLines(QPlainTextEdit* field, int lines, int mostLines)
{
    field->setFixedHeight((std::clamp(lines + 1, 2, mostLines) * field->fontMetrics().lineSpacing()) + widgets::margin);
}

} // namespace

SectionCard::SectionCard(Editor& editor, Tracker tracker, const tickets::Section& section, QWidget* parent)
    : QWidget(parent),
      m_editor(editor),
      m_tracker(tracker),
      m_section(section),
      m_rendered(new RenderedText(u"section "_s + section.name)),
      m_field(widgets::textField(u"text "_s + section.name, u"This section is left out while it is empty."_s)),
      m_edit(widgets::button(u"edit "_s + section.name, u"Edit"_s, u"link"_s)),
      m_state(widgets::label(u"state "_s + section.name, u"muted"_s)),
      m_restore(widgets::button(u"restore "_s + section.name, u"Restore Faultline's text"_s, u"link"_s)),
      m_outdated(new Banner(u"outdated "_s + section.name, Tone::Warning)),
      m_keep(m_outdated->addButton(u"keep "_s + section.name, u"Keep my text"_s))
{
    m_rendered->setAccessibleName(section.label);
    m_field->setAccessibleName(section.label);
    m_field->setFont(Theme::codeFont());
    m_field->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_edit->setAccessibleName(u"Edit "_s + section.label);
    m_edit->setFixedWidth(m_edit->fontMetrics().horizontalAdvance(u"Done"_s) + (2 * widgets::margin));
    m_state->setIndent(int(m_rendered->document()->documentMargin()));
    QPushButton* replace = m_outdated->addButton(u"replace "_s + section.name, u"Use the new text"_s);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(m_rendered, 0, 0, Qt::AlignTop);
    grid->addWidget(m_field, 0, 0);
    grid->addWidget(m_edit, 0, 1, Qt::AlignTop);
    grid->addLayout(widgets::row({m_state, m_restore, nullptr}), 1, 0);
    grid->addWidget(m_outdated, 2, 0);
    grid->setColumnStretch(0, 1);

    const auto restore = [this] {
        m_editor.edit(edits::restoreSection(m_tracker, m_section.name));
        endEditing();
    };
    connect(m_edit, &QPushButton::clicked, this, [this] { m_isEditing ? endEditing() : beginEditing(); });
    connect(m_rendered, &RenderedText::doubleClicked, this, &SectionCard::beginEditing);
    connect(m_restore, &QPushButton::clicked, this, restore);
    connect(replace, &QPushButton::clicked, this, restore);
    connect(m_keep, &QPushButton::clicked, this, [this] {
        m_edit->setFocus();
        m_editor.edit(edits::acceptSection(m_tracker, m_section));
    });
    connect(m_field->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this](const QSizeF& size) { fitToLines(m_field, int(size.height()), mostFieldLines); });
}

void SectionCard::showSection(const tickets::Section& section, bool isMarkdown)
{
    const bool hasNewText = section.generated != m_section.generated;
    m_section = section;
    m_isMarkdown = isMarkdown;
    if (m_live && hasNewText) {
        m_live->typed().showStored();
    }
    refresh();
}

void SectionCard::makeField()
{
    const auto stored = [this](const Finding& finding) {
        for (const TicketWording& wording : finding.values.wordings) {
            const auto edit = std::ranges::find(wording.sections, m_section.name, &EditedSection::name);
            if (wording.tracker == m_tracker && edit != wording.sections.end()) {
                return edit->text;
            }
        }
        return m_section.generated.isEmpty() ? m_section.blank : m_section.generated;
    };
    m_live = new LiveField(m_editor, m_field, LiveField::Saving::WhileTyping, stored,
                           [this](const QString& text) { return edits::setSection(m_tracker, m_section, text); });
    m_field->installEventFilter(this);
    connect(&m_live->typed(), &TypedText::refusalChanged, this, &SectionCard::refresh);
}

void SectionCard::beginEditing()
{
    if (!m_live) {
        makeField();
    }
    m_isEditing = true;
    refresh();
    m_field->setFocus();
    m_field->moveCursor(QTextCursor::End);
}

void SectionCard::endEditing()
{
    m_edit->setFocus();
    m_isEditing = false;
    refresh();
}

void SectionCard::review()
{
    m_keep->setFocus();
}

bool SectionCard::eventFilter(QObject*, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool endsTitle = m_section.name == tickets::titleSection && (key == Qt::Key_Return || key == Qt::Key_Enter);
    if (key == Qt::Key_Escape) {
        m_live->typed().drop(); // This drops only text that could not be stored.
    } else if (!endsTitle || m_live->typed().isRefused()) {
        return false;
    }
    endEditing();
    return true;
}

void SectionCard::refresh()
{
    const bool showsField = m_isEditing || (m_live && m_live->typed().isRefused());
    using enum RenderedText::Form;
    m_rendered->render(m_section.text,
                       m_section.name == tickets::titleSection ? Title : (m_isMarkdown ? Markdown : Plain));
    m_rendered->setVisible(!showsField && !m_section.text.isEmpty());
    m_field->setVisible(showsField);
    m_edit->setText(m_isEditing ? u"Done"_s : u"Edit"_s);
    const QString state = m_section.text.isEmpty() ? u"“%1” is left out."_s.arg(m_section.label) : u"Edited by you."_s;
    widgets::showText(m_state, m_section.isEdited ? state : QString());
    m_restore->setText(m_section.generated.isEmpty() ? u"Remove"_s : u"Restore Faultline's text"_s);
    m_restore->setVisible(m_section.isEdited && !m_section.outdatedBasis);
    m_outdated->setText(m_section.outdatedBasis ? u"The facts under your text have changed:"_s : QString());
    if (m_section.outdatedBasis && !m_change) {
        m_change = new CodeView(u"change "_s + m_section.name);
        m_change->setAccessibleName(u"What has changed"_s);
        m_change->setLineWrapMode(QPlainTextEdit::WidgetWidth);
        static_cast<QGridLayout*>(layout())->addWidget(m_change, 3, 0);
        connect(m_change->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
                [this](const QSizeF& size) { fitToLines(m_change, int(size.height()), mostChangeLines); });
    }
    if (m_change) {
        const QString diff = unifiedDiff(m_section.name, m_section.outdatedBasis.value_or(QString()) + u'\n',
                                         m_section.generated + u'\n');
        m_change->setText(diff.section(u'\n', 3).trimmed(), u"Diff"_s);
        m_change->setVisible(m_section.outdatedBasis.has_value());
    }
    setVisible(showsField || m_section.isEdited || !m_section.text.isEmpty());
}

} // namespace faultline
