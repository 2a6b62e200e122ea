#include "views/list/bulkeditdialog.h"

#include "models/state/desk.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/idcompleter.h"
#include "views/common/widgets.h"

#include <QComboBox>

namespace faultline {
namespace {

const QString rootPrompt = u"The id of the defect's root"_s;

} // namespace

QList<BulkEditDialog::Change> BulkEditDialog::changes()
{
    QList<Change> list;
    for (const EnumName<Legality>& word : enumNames(Legality{})) {
        list << Change{u"Verdict: "_s + word.label.toString(), u"The reason"_s,
                       [value = word.value](const QString& why) { return edits::setVerdict(value, why); }};
    }
    for (const EnumName<DispositionKind>& word : enumNames(DispositionKind{})) {
        list << Change{u"Disposition: "_s + word.label.toString(), u"The reason"_s,
                       [value = word.value](const QString& why) { return edits::setDisposition(value, why); }};
    }
    return list +
           QList<Change>{
               {u"Same as"_s, rootPrompt, edits::groupUnder},
               {u"Add a ticket"_s, u"Its id or address"_s, edits::addTickets},
               {u"Add a citation"_s, u"Such as OpenMP 5.2 §15.8.4 p.311 l.29-30"_s,
                [](const QString& line) { return parseCitations(line).transform(edits::addCitations); }},
               {u"Workaround"_s, u"The workaround"_s, edits::setWorkaround},
               {u"Clear the verdict"_s, {}, [](const QString&) { return edits::setVerdict(std::nullopt); }},
               {u"Clear the disposition"_s, {}, [](const QString&) { return edits::setDisposition(std::nullopt); }},
               {u"Clear same-as"_s, {}, [](const QString&) { return edits::setSameAs({}); }},
           };
}

BulkEditDialog::BulkEditDialog(Desk& desk, QStringList ids, std::optional<Legality> verdict, QWidget* parent)
    : QDialog(parent),
      m_desk(desk),
      m_ids(std::move(ids)),
      m_error(new Banner(u"bulkError"_s, Tone::Failure)),
      m_change(new QComboBox),
      m_text(widgets::lineField(u"bulkText"_s))
{
    const QString findings = counted(m_ids.size(), u"finding");
    setWindowTitle(u"Edit "_s + findings);
    m_change->setObjectName(u"bulkChange"_s);
    m_change->setMaxVisibleItems(int(m_changes.size()));
    for (const Change& change : std::as_const(m_changes)) {
        m_change->addItem(change.name);
    }
    QLabel* note = widgets::paragraph({}, u"muted"_s);
    note->setText(
        u"A new verdict, disposition, root or workaround replaces the one that a finding has. One Undo takes all of it back."_s);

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
    verdict ? m_text->setFocus() : m_change->setFocus();
    readFindings();
}

void BulkEditDialog::readFindings()
{
    m_shown.reset();
    m_desk.readListed(m_ids, this, [this](const Result<QList<ShownPtr>>& shown) {
        const std::optional<Edit> waiting = std::exchange(m_waiting, {});
        if (!shown) {
            m_error->setText(shown.error().message);
            return;
        }
        m_shown = *shown;
        if (waiting) {
            store(*waiting);
        }
    });
}

void BulkEditDialog::showChange()
{
    const QString asksFor = m_changes.at(m_change->currentIndex()).asksFor;
    m_text->setPlaceholderText(asksFor);
    m_text->setEnabled(!asksFor.isEmpty());
    m_text->setCompleter(nullptr); // This deletes it.
    if (asksFor == rootPrompt) {
        new IdCompleter(m_desk, m_text);
    }
}

void BulkEditDialog::accept()
{
    const Change& change = m_changes.at(m_change->currentIndex());
    const bool lacksText = !change.asksFor.isEmpty() && m_text->text().trimmed().isEmpty();
    const Result<Edit> edit =
        lacksText ? fail(u"This change needs its text."_s) : change.edit(m_text->text().trimmed());
    if (!edit) {
        m_error->setText(edit.error().message);
        return;
    }
    store(*edit);
}

void BulkEditDialog::store(const Edit& edit)
{
    if (!m_shown) {
        m_waiting = edit;
        return;
    }
    m_desk.editAsShown(*m_shown, edit, this, [this](const EditOutcome& outcome) {
        if (outcome.result) {
            QDialog::accept();
            return;
        }
        m_error->setText(outcome.result.error().message);
        if (outcome.wasOutdated) {
            // The user now knows of the changes, so a second try applies to the list as it is after its refresh.
            m_desk.whenFlushed(this, [this] { readFindings(); });
        }
    });
}

} // namespace faultline
