#include "views/tickets/filingdialogs.h"

#include "models/state/editor.h"
#include "models/workspace/edit/filingedits.h"
#include "views/common/dialogs.h"
#include "views/common/formdialog.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QApplication>
#include <QClipboard>

namespace faultline {
namespace {

/// The fields of the form for a ticket.
struct FilingFields {
    QLineEdit* reference;
    QComboBox* tracker; ///< Its first entry leaves the choice to the id.
    QComboBox* state;
    QLineEdit* url;
    QLineEdit* date;
};

/// Returns the time that the form's date stands for. `known` is more exact, and stays if it falls on that date.
Result<QDateTime> timeOfFiling(const QString& text, const QDateTime& known)
{
    const QDate date = QDate::fromString(text, Qt::ISODate);
    if (text.isEmpty() || (date.isValid() && date == known.toLocalTime().date())) {
        return text.isEmpty() ? QDateTime() : known;
    }
    if (!date.isValid() || date > QDate::currentDate()) {
        return fail(
            u"Write the date as in %1. It cannot be in the future."_s.arg(QDate::currentDate().toString(Qt::ISODate)));
    }
    return date.startOfDay();
}

Result<Filing> filingIn(const FilingFields& fields, const Filing& start)
{
    const Filing typed = Filing::of(fields.reference->text().simplified());
    Filing filing = start;
    filing.reference = typed.reference;
    filing.vendor = fields.tracker->currentIndex() == 0 ? typed.vendor : Vendor(fields.tracker->currentIndex() - 1);
    // An id such as llvm#5 says where the ticket went, whichever tracker it was written for.
    if (const std::optional<PublicTicket> ticket = PublicTicket::parse(filing.reference, filing.vendor)) {
        filing.vendor = ticket->tracker.vendor();
    }
    filing.url = fields.url->text().trimmed().isEmpty() ? typed.url : fields.url->text().trimmed();
    filing.state = Filing::State(fields.state->currentIndex());
    if (PublicTicket::of(filing) != PublicTicket::of(start)) {
        filing.remark.clear();
        filing.active = {};
    }
    return timeOfFiling(fields.date->text().trimmed(), start.opened).transform([&](const QDateTime& opened) {
        filing.opened = opened;
        return filing;
    });
}

/// Says under the form which public ticket its fields name. A bare number at AMD could mean either repository.
void showHowIdIsRead(FormDialog& dialog, const FilingFields& fields, const Filing& start)
{
    QLabel* hint = widgets::paragraph(u"idReading"_s, u"muted"_s);
    dialog.form().addRow(QString(), hint);
    const auto show = [fields, hint, start] {
        const Filing filing = filingIn(fields, start).value_or(Filing());
        const std::optional<PublicTicket> ticket = PublicTicket::of(filing);
        if (const std::optional<Vendor> usual = Filing::of(filing.reference).vendor;
            !ticket && usual && usual != filing.vendor) {
            hint->setText(u"This looks like an id of %1. If it is, choose that tracker."_s.arg(labelOf(*usual)));
            return;
        }
        hint->setText(ticket ? u"This is number %1 in %2."_s.arg(ticket->number).arg(ticket->tracker.label()) : u" "_s);
    };
    QObject::connect(fields.reference, &QLineEdit::textChanged, hint, show);
    QObject::connect(fields.url, &QLineEdit::textChanged, hint, show);
    QObject::connect(fields.tracker, &QComboBox::currentIndexChanged, hint, show);
    show();
}

} // namespace

void editFiling(Editor& editor, const QString& id, const Filing& start, const std::optional<Filing>& before,
                QWidget* parent)
{
    Filing first = start;
    if (!before && !first.opened.isValid()) {
        first.opened = QDateTime::currentDateTime();
    }
    const bool lacksId = before && before->reference.isEmpty();
    auto* dialog = new FormDialog(lacksId  ? u"Record the Ticket's Id"_s
                                  : before ? u"Edit Ticket"_s
                                           : u"Add Ticket"_s,
                                  u"Save"_s, parent);
    QLineEdit* reference = dialog->addLine(u"&Id"_s, u"reference"_s, first.reference,
                                           u"Such as PR110270, llvm#209645 or OLCFHELP-26859, or its address"_s);
    QComboBox* tracker = widgets::choice(u"tracker"_s, u"Tracker"_s);
    QComboBox* state = widgets::choice(u"state"_s, u"State"_s);
    tracker->addItem(u"By its id"_s);
    for (const EnumName<Vendor>& word : enumNames(Vendor{})) {
        tracker->addItem(word.label.toString());
    }
    for (const EnumName<Filing::State>& word : enumNames(Filing::State{})) {
        state->addItem(capitalised(word.label.toString()));
    }
    tracker->setCurrentIndex(first.vendor ? int(*first.vendor) + 1 : 0);
    state->setCurrentIndex(int(first.state));
    dialog->form().addRow(u"&Tracker"_s, tracker);
    dialog->form().addRow(u"&State"_s, state);
    const FilingFields fields{
        reference, tracker, state, dialog->addLine(u"&Address"_s, u"url"_s, first.url, u"If it has one"_s),
        dialog->addLine(u"&Filed on"_s, u"opened"_s, first.opened.toLocalTime().date().toString(Qt::ISODate),
                        u"Year-month-day, if you know it"_s)};
    showHowIdIsRead(*dialog, fields, first);
    // A draft that gets an id has been filed.
    QObject::connect(reference, &QLineEdit::textEdited, state, [state](const QString& text) {
        if (!text.trimmed().isEmpty() && state->currentIndex() == int(Filing::State::Draft)) {
            state->setCurrentIndex(int(Filing::State::Filed));
        }
    });
    reference->setFocus();
    dialog->present([=, &editor](const FormDialog::Done& done) {
        if (const Result<Filing> filing = filingIn(fields, first)) {
            editor.edit({id}, edits::setFiling(before, *filing), dialog, done);
        } else {
            done(fail(filing));
        }
    });
}

void showWhatWasSent(const Filing& filing, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(u"What Was Sent"_s);
    QPlainTextEdit* text = widgets::textField(u"sentText"_s);
    text->setAccessibleName(u"What was sent"_s);
    text->setFont(Theme::codeFont());
    text->setReadOnly(true);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    text->setPlainText(filing.sent);
    QPushButton* copy = widgets::button(u"copySent"_s, u"&Copy"_s);
    QObject::connect(copy, &QPushButton::clicked, dialog,
                     [sent = filing.sent] { QApplication::clipboard()->setText(sent); });
    auto* body = new QVBoxLayout;
    body->addWidget(
        widgets::hint(u"This is the ticket as it left Faultline. Changes made at the tracker are not in it."_s));
    body->addWidget(text, 1);
    dialogs::finish(dialog, body, u"Close"_s, copy);
    dialog->findChild<QWidget*>(u"cancel"_s)->hide();
    dialog->resize(860, 640);
    dialogs::open(dialog);
}

} // namespace faultline
