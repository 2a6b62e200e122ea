#include "views/machines/machinesdialog.h"

#include "models/state/rerun/machineeditor.h"
#include "models/workspace/machines.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

namespace faultline {

MachinesDialog::MachinesDialog(MachineEditor& machineEditor, QWidget* parent)
    : QDialog(parent),
      m_machineEditor(machineEditor),
      m_error(new Banner(u"machinesError"_s, Tone::Failure)),
      m_text(new CodeView(u"machinesText"_s))
{
    setObjectName(u"machinesDialog"_s);
    setWindowTitle(u"The Machines File"_s);
    m_text->setAccessibleName(u"The machines file"_s);
    QLabel* hint = widgets::paragraph({}, u"muted"_s);
    hint->setText(machines::filePath());
    auto* body = new QVBoxLayout;
    body->addWidget(hint);
    body->addWidget(m_text, 1);
    body->addWidget(m_error);
    QPushButton* save = dialogs::finish(this, body, u"Save"_s);
    save->setEnabled(false);
    resize(760, 620);

    machineEditor.readText(this, [this, save](const Result<QString>& text) {
        m_error->setText(text ? QString() : text.error().message);
        m_text->setText(text.value_or(QString()), u"JSON"_s);
        m_text->setReadOnly(false);
        m_text->setFocus();
        save->setEnabled(true);
    });
}

void MachinesDialog::accept()
{
    m_machineEditor.saveText(m_text->toPlainText() + u'\n', this, [this](const Result<>& saved) {
        if (saved) {
            QDialog::accept();
        } else {
            m_error->setText(saved.error().message);
        }
    });
}

} // namespace faultline
