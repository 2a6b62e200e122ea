#include "views/rerun/batchdialog.h"

#include "models/state/rerun/joblauncher.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/rerun/planpreview.h"
#include "views/rerun/runoptionsbox.h"

#include <QComboBox>
#include <QListWidget>

namespace faultline {

BatchDialog::BatchDialog(JobLauncher& launcher, const QString& title, QList<BatchScope> scopes, QWidget* parent)
    : QDialog(parent),
      m_batch(launcher, std::move(scopes)),
      m_scope(new QComboBox),
      m_machineList(new QListWidget),
      m_runOptions(new RunOptionsBox({RunOptions::Kind::Plain, RunOptions::Kind::Gate}, RunOptions::Kind::Plain)),
      m_preview(new PlanPreview)
{
    setWindowTitle(title);
    m_scope->setObjectName(u"scope"_s);
    for (const BatchScope& scope : m_batch.scopes()) {
        m_scope->addItem(scope.label);
    }
    m_machineList->setObjectName(u"gapMachines"_s);
    m_machineList->setAccessibleName(u"Machines to use"_s);
    m_machineList->setProperty("role", u"field"_s);
    m_machineList->setSpacing(2);
    QFormLayout* form = widgets::form();
    form->addRow(u"F&indings"_s, m_scope);
    auto* choices = new QVBoxLayout;
    choices->setSpacing(widgets::gap);
    choices->addLayout(form);
    choices->addWidget(m_machineList, 1);
    choices->addWidget(widgets::hint(u"Each cell goes to the first ticked machine that can run it."_s));
    choices->addWidget(m_runOptions);
    auto* body = new QHBoxLayout;
    body->setSpacing(2 * widgets::margin);
    body->addLayout(choices, 2);
    body->addWidget(m_preview, 3);
    m_launch = dialogs::finish(this, body, u"Launch"_s);
    dialogs::introduce(this, u"Faultline runs several cells at once, on the machines that you tick."_s);
    resize(1000, 600);

    connect(m_scope, &QComboBox::currentIndexChanged, &m_batch, &BatchPlanner::setScope);
    connect(m_machineList, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        m_batch.setMachineUsed(m_machineList->row(item), item->checkState() == Qt::Checked);
    });
    connect(m_runOptions, &RunOptionsBox::changed, this, [this] { m_batch.setRunOptions(m_runOptions->runOptions()); });
    connect(&m_batch, &BatchPlanner::changed, this, &BatchDialog::showPlan);
    showPlan();
}

void BatchDialog::showPlan()
{
    const QSignalBlocker quiet(m_machineList);
    for (int row = 0; const BatchPlanner::Share& share : m_batch.shares()) {
        QListWidgetItem* item =
            row < m_machineList->count() ? m_machineList->item(row) : new QListWidgetItem(m_machineList);
        item->setCheckState(share.isUsed ? Qt::Checked : Qt::Unchecked);
        item->setText(share.cells && share.isUsed ? u"%1: %2"_s.arg(share.machine.name, counted(*share.cells, u"cell"))
                                                  : share.machine.name);
        ++row;
    }
    m_runOptions->offerSeveralJobs(std::ranges::any_of(m_batch.shares(), [](const BatchPlanner::Share& share) {
        return share.isUsed && share.machine.scheduler != SchedulerKind::Direct;
    }));
    m_preview->showPlan(m_batch.plan());
    showLaunchButton(*m_launch, m_batch.plan());
}

void BatchDialog::accept()
{
    const QStringList jobs = m_batch.launch();
    QDialog::accept();
    emit launched(jobs);
}

} // namespace faultline
