#include "views/rerun/promptdialog.h"

#include "models/remote/connection/askpass.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

namespace faultline {

void showPrompt(const QString& machine, Prompt* prompt, QWidget* window)
{
    constexpr int width = 600;
    const Prompt::Kind kind = prompt->kind();
    // A child of another dialog would go when that one closes, and leave ssh waiting.
    auto* dialog = new QDialog(window);
    dialog->setObjectName(u"prompt"_s);
    dialog->setWindowTitle(u"Log in to "_s + machine);
    QLabel* text = widgets::paragraph(u"promptText"_s);
    text->setText(prompt->text());
    QLineEdit* secret = widgets::lineField(u"secret"_s);
    secret->setEchoMode(QLineEdit::Password);
    secret->setAccessibleName(prompt->text());
    auto* body = new QVBoxLayout;
    body->addWidget(widgets::heading(u"ssh asks, for %1:"_s.arg(machine)));
    body->addWidget(text);
    body->addWidget(secret);
    if (kind == Prompt::Kind::Secret) {
        body->addWidget(widgets::hint(u"Your answer goes to ssh once, and is kept nowhere."_s));
    }
    QPushButton* accept =
        dialogs::finish(dialog, body, kind == Prompt::Kind::HostKey ? u"Trust this host"_s : u"Continue"_s);
    secret->setVisible(kind == Prompt::Kind::Secret);
    accept->setVisible(kind != Prompt::Kind::Notice);
    // A key that was meant for the window must not send an empty passcode, or trust a host.
    accept->setDefault(kind == Prompt::Kind::Secret);
    accept->setEnabled(kind != Prompt::Kind::Secret);
    (kind == Prompt::Kind::Secret ? secret : dialog->findChild<QWidget*>(u"cancel"_s))->setFocus();

    QObject::connect(secret, &QLineEdit::textEdited, accept, [accept] { accept->setEnabled(true); });
    QObject::connect(dialog, &QDialog::accepted, prompt, [prompt, secret] {
        prompt->answer(prompt->kind() == Prompt::Kind::Secret ? secret->text() : u"yes"_s);
    });
    QObject::connect(dialog, &QDialog::rejected, prompt, &Prompt::decline);
    QObject::connect(prompt, &QObject::destroyed, dialog, &QObject::deleteLater);
    dialog->resize(width, dialog->heightForWidth(width));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setModal(true);
    dialog->show();
}

} // namespace faultline
