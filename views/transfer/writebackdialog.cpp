#include "views/transfer/writebackdialog.h"

#include "models/state/desk.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

#include <QComboBox>
#include <QPointer>

namespace faultline {

WriteBackDialog::WriteBackDialog(Desk& desk, QWidget* parent)
    : QDialog(parent),
      m_desk(desk),
      m_checkout(new QComboBox),
      m_error(new Banner(u"writeBackError"_s, Tone::Failure)),
      m_diff(new CodeView(u"writeBackDiff"_s)),
      m_keptTitle(widgets::label({}, u"muted"_s)),
      m_kept(widgets::textField(u"keptEdits"_s))
{
    setWindowTitle(u"Write Edits Back"_s);
    m_checkout->setObjectName(u"checkout"_s);
    m_checkout->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_checkout->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    QPushButton* other = widgets::button(u"otherCheckout"_s, u"Another clone…"_s);
    m_diff->setAccessibleName(u"What will be written"_s);
    m_diff->setPlaceholderText(u"No edit is waiting to be written into this checkout."_s);
    m_keptTitle->setText(u"Not written:"_s);
    m_kept->setAccessibleName(u"Edits that stay in the workspace"_s);
    m_kept->setReadOnly(true);

    QFormLayout* top = widgets::form();
    top->addRow(u"Checkout"_s, widgets::row({m_checkout, other}));
    auto* body = new QVBoxLayout;
    body->addLayout(top);
    body->addWidget(m_error);
    body->addWidget(m_diff, 4);
    body->addWidget(m_keptTitle);
    body->addWidget(m_kept, 1);
    m_write = dialogs::finish(this, body, {});
    showPlan({});
    resize(1180, 700);

    connect(m_checkout, &QComboBox::activated, this, &WriteBackDialog::preview);
    connect(other, &QPushButton::clicked, this, [this] {
        dialogs::chooseFolder(this, u"Checkout to Write Into"_s, [this](const QString& path) { offer({path}); });
    });
    desk.flushEdits();
    desk.workspaceThread().read(
        [](Workspace& workspace) { return workspace.checkouts(); }, this,
        [this](const Result<QList<FollowedCheckout>>& followed) {
            QStringList paths;
            for (const FollowedCheckout& checkout : followed.value_or(QList<FollowedCheckout>())) {
                const bool isShown = m_desk.current() && m_desk.current()->origin.path == checkout.path;
                paths.insert(isShown ? 0 : paths.size(), checkout.path);
            }
            paths.isEmpty() ? showPlan(fail(u"This workspace has no checkout. Import one first."_s)) : offer(paths);
        });
}

void WriteBackDialog::offer(const QStringList& checkouts)
{
    m_checkout->insertItems(0, checkouts);
    m_checkout->setCurrentIndex(0);
    preview();
}

void WriteBackDialog::preview()
{
    showPlan({});
    const QString path = m_checkout->currentText();
    m_desk.workspaceThread().read([path](Workspace& workspace) { return workspace.planWriteBack(path); }, this,
                                  [this, path](const Result<WriteBack>& plan) {
                                      if (path == m_checkout->currentText()) {
                                          showPlan(plan);
                                      }
                                  });
}

void WriteBackDialog::showPlan(const Result<WriteBack>& plan)
{
    m_plan = plan.value_or(WriteBack());
    m_error->setText({});
    m_error->addText(plan ? m_plan.refused.join(u'\n') : plan.error().message);
    m_diff->setText(m_plan.diff().remove(u'\r'), u"Diff"_s);
    m_kept->setPlainText(m_plan.kept.join(u'\n'));
    m_kept->setHidden(m_plan.kept.isEmpty());
    m_keptTitle->setHidden(m_plan.kept.isEmpty());
    m_write->setText(u"Write "_s + counted(m_plan.files.size(), u"file"));
    m_write->setEnabled(!m_plan.files.isEmpty());
}

void WriteBackDialog::accept()
{
    m_write->setEnabled(false);
    // The desk is the context, so that the outcome is told even if the dialog has been closed.
    m_desk.workspaceThread().write(
        [plan = m_plan](Workspace& workspace) { return workspace.writeBack(plan); }, &m_desk,
        [desk = &m_desk, dialog = QPointer(this), done = m_plan.summary()](const Result<>& written) {
            written ? emit desk->statusMessage(done) : emit desk->failed(written.error().message);
            if (dialog) {
                dialog->QDialog::accept();
            }
        });
}

} // namespace faultline
