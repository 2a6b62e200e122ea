#include "views/list/bulkeditdialog.h"

#include "models/state/editor.h"
#include "models/state/findinglist.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/idcompleter.h"
#include "views/common/widgets.h"

#include <QComboBox>

namespace faultline {

BulkEditDialog::BulkEditDialog(FindingList& list, Editor& editor, const QStringList& ids,
                               std::optional<Legality> verdict, QWidget* parent)
    : QDialog(parent),
      m_list(list),
      m_edit(editor, ids),
      m_error(new Banner(u"bulkError"_s, Tone::Failure)),
      m_change(new QComboBox),
      m_text(widgets::lineField(u"bulkText"_s))
{
    const QString findings = counted(ids.size(), u"finding");
    setWindowTitle(u"Edit "_s + findings);
    m_change->setObjectName(u"bulkChange"_s);
    m_change->setMaxVisibleItems(int(m_changes.size()));
    for (const BulkChange& change : std::as_const(m_changes)) {
        m_change->addItem(change.name);
    }
    QLabel* note = widgets::paragraph({}, u"muted"_s);
    note->setText(u"The new value replaces the one that each finding has. One Undo takes all of it back."_s);

    QFormLayout* form = widgets::form();
    form->addRow(m_error);
    form->addRow(u"&Change"_s, m_change);
    form->addRow(u"&Text"_s, m_text);
    form->addRow(note);
    dialogs::finish(this, form, u"Change "_s + findings);
    resize(520, heightForWidth(520));
    connect(m_change, &QComboBox::currentIndexChanged, this, &BulkEditDialog::showChange);
    m_change->setCurrentIndex(int(verdict.value_or(Legality::Legal)));
    showChange();
    if (verdict) {
        m_text->setFocus();
    } else {
        m_change->setFocus();
    }
    connect(&m_edit, &BulkEdit::stored, this, [this] { QDialog::accept(); });
    connect(&m_edit, &BulkEdit::failed, m_error, &Banner::setText);
}

void BulkEditDialog::showChange()
{
    const QString asksFor = m_changes.at(m_change->currentIndex()).asksFor;
    m_text->setPlaceholderText(asksFor);
    m_text->setEnabled(!asksFor.isEmpty());
    m_text->setCompleter(nullptr); // This also deletes the completer.
    if (m_changes.at(m_change->currentIndex()).takesId) {
        new IdCompleter(m_list, m_text);
    }
}

void BulkEditDialog::accept()
{
    m_edit.apply(m_changes.at(m_change->currentIndex()), m_text->text());
}

} // namespace faultline
