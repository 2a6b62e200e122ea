#include "views/common/dialogs.h"

#include "views/common/widgets.h"

#include <QMessageBox>

namespace faultline::dialogs {

void open(QDialog* dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (dialog->testAttribute(Qt::WA_Resized)) {
        dialog->resize(dialog->size().boundedTo(widgets::roomOnScreen(*dialog)));
    }
    dialog->open();
}

QPushButton* finish(QDialog* dialog, QLayout* body, const QString& acceptText, QWidget* extra)
{
    QPushButton* cancel = widgets::button(u"cancel"_s, u"Cancel"_s);
    QPushButton* accept = widgets::button(u"accept"_s, acceptText, u"primary"_s);
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(accept, &QPushButton::clicked, dialog, &QDialog::accept);

    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins(widgets::margin, widgets::margin, widgets::margin, widgets::margin);
    layout->setSpacing(widgets::margin);
    layout->addLayout(body, 1);
    layout->addLayout(extra ? widgets::row({extra, nullptr, cancel, accept}) : widgets::row({nullptr, cancel, accept}));
    accept->setDefault(true);
    return accept;
}

QLabel* introduce(QDialog* dialog, const QString& purpose)
{
    QLabel* title = widgets::heading(dialog->windowTitle(), 1.2);
    title->setObjectName(u"dialogTitle"_s);
    title->setMinimumWidth(1);
    QObject::connect(dialog, &QWidget::windowTitleChanged, title, &QLabel::setText);
    QLabel* sentence = widgets::paragraph(u"dialogPurpose"_s, u"muted"_s);
    sentence->setText(purpose);
    auto* header = new QVBoxLayout;
    header->setSpacing(2);
    header->addWidget(title);
    header->addWidget(sentence);
    static_cast<QBoxLayout*>(dialog->layout())->insertLayout(0, header);
    return sentence;
}

void confirm(QWidget* parent, const QString& title, const QString& question, std::function<void()> confirmed)
{
    auto* box = new QMessageBox(QMessageBox::Question, title, question, QMessageBox::Yes | QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setDefaultButton(QMessageBox::Cancel);
    box->button(QMessageBox::Yes)->setObjectName(u"accept"_s);
    QObject::connect(box->button(QMessageBox::Yes), &QAbstractButton::clicked, parent, std::move(confirmed));
    open(box);
}

void chooseFolder(QWidget* parent, const QString& title, std::function<void(const QString&)> chosen)
{
    auto* dialog = new QFileDialog(parent, title);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
    open(dialog);
}

void chooseFileToWrite(QWidget* parent, const QString& title, const QString& filter, const QString& name,
                       std::function<void(const QString&)> chosen)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter + u";;All files (*)"_s);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(name);
    dialog->setDefaultSuffix(QFileInfo(name).completeSuffix());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& chosenFilter) {
        dialog->setDefaultSuffix(QRegularExpression(uR"(\*\.([\w.]+))"_s).match(chosenFilter).captured(1));
    });
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
    open(dialog);
}

void chooseFiles(QWidget* parent, const QString& title, QFileDialog::FileMode mode, const QString& filter,
                 std::function<void(const QStringList&)> chosen)
{
    auto* dialog = new QFileDialog(parent, title, {}, filter + u";;All files (*)"_s);
    dialog->setFileMode(mode);
    if (mode == QFileDialog::AnyFile) {
        // An existing workspace is opened, never overwritten.
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setOption(QFileDialog::DontConfirmOverwrite);
        dialog->setDefaultSuffix(u"faultline"_s);
    }
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, std::move(chosen));
    open(dialog);
}

} // namespace faultline::dialogs
