#include "views/transfer/writebackdialog.h"

#include "models/state/transfer/writebackplanner.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"

#include <QComboBox>

namespace faultline {

WriteBackDialog::WriteBackDialog(WriteBackPlanner& planner, QWidget* parent)
    : QDialog(parent),
      m_planner(planner),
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
    showPlan();
    resize(1180, 700);

    connect(m_checkout, &QComboBox::textActivated, &planner, &WriteBackPlanner::choose);
    connect(other, &QPushButton::clicked, this, [this] {
        dialogs::chooseFolder(this, u"Checkout to Write Into"_s,
                              [this](const QString& path) { m_planner.choose(path); });
    });
    connect(&planner, &WriteBackPlanner::changed, this, &WriteBackDialog::showPlan);
    connect(&planner, &WriteBackPlanner::finished, this, [this] { QDialog::accept(); });
}

void WriteBackDialog::showPlan()
{
    const Result<WriteBack>& result = m_planner.plan();
    const WriteBack plan = result.value_or(WriteBack());
    widgets::showChoice(m_checkout, m_planner.checkouts(), m_planner.checkout());
    m_error->setText({});
    m_error->addText(result ? plan.refused.join(u'\n') : result.error().message);
    m_diff->setText(plan.diff().remove(u'\r'), u"Diff"_s);
    m_kept->setPlainText(plan.kept.join(u'\n'));
    m_kept->setHidden(plan.kept.isEmpty());
    m_keptTitle->setHidden(plan.kept.isEmpty());
    m_write->setText(u"Write "_s + counted(plan.files.size(), u"file"));
    m_write->setEnabled(!plan.files.isEmpty());
}

void WriteBackDialog::accept()
{
    m_write->setEnabled(false);
    m_planner.write();
}

} // namespace faultline
