#include "views/machines/machinesdialog.h"

#include "models/state/desk.h"
#include "models/workspace/machines.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

namespace faultline {

MachinesDialog::MachinesDialog(Desk& desk, QWidget* parent)
    : QDialog(parent),
      m_desk(desk),
      m_error(new Banner(u"machinesError"_s, Tone::Failure)),
      m_editor(new CodeView(u"machinesText"_s))
{
    setObjectName(u"machinesDialog"_s);
    setWindowTitle(u"The Machines File"_s);
    m_editor->setAccessibleName(u"The machines file"_s);
    QLabel* hint = widgets::paragraph({}, u"muted"_s);
    hint->setText(machines::filePath());
    auto* body = new QVBoxLayout;
    body->addWidget(hint);
    body->addWidget(m_editor, 1);
    body->addWidget(m_error);
    QPushButton* save = dialogs::finish(this, body, u"Save"_s);
    save->setEnabled(false);
    resize(760, 620);

    desk.workspaceThread().work(&machines::text, this, [this, save](const Result<QString>& text) {
        m_error->setText(text ? QString() : text.error().message);
        m_editor->setText(text.value_or(QString()), u"JSON"_s);
        m_editor->setReadOnly(false);
        m_editor->setFocus();
        save->setEnabled(true);
    });
}

void MachinesDialog::accept()
{
    m_desk.workspaceThread().work([text = m_editor->toPlainText() + u'\n'] { return machines::save(text); }, this,
                                  [this](const Result<>& saved) {
                                      if (!saved) {
                                          m_error->setText(saved.error().message);
                                          return;
                                      }
                                      m_desk.loadMachines(this, [this](const Result<>&) { QDialog::accept(); });
                                  });
}

} // namespace faultline
