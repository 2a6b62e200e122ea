#include "views/rerun/batchdialog.h"

#include "models/state/desk.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/rerun/planpreview.h"
#include "views/rerun/runoptionsbox.h"

#include <QComboBox>
#include <QListWidget>

namespace faultline {

BatchDialog::BatchDialog(Desk& desk, const QString& title, QList<Scope> scopes, QWidget* parent)
    : QDialog(parent),
      m_desk(desk),
      m_scopes(std::move(scopes)),
      m_scope(new QComboBox),
      m_machineList(new QListWidget),
      m_runOptions(new RunOptionsBox({RunOptions::Kind::Plain, RunOptions::Kind::Gate}, RunOptions::Kind::Plain)),
      m_preview(new PlanPreview)
{
    setWindowTitle(title);
    m_scope->setObjectName(u"scope"_s);
    for (const Scope& scope : std::as_const(m_scopes)) {
        m_scope->addItem(scope.label);
    }
    m_machineList->setObjectName(u"gapMachines"_s);
    m_machineList->setAccessibleName(u"Machines to use"_s);
    m_machineList->setProperty("role", u"field"_s);
    m_machineList->setSpacing(2);
    QFormLayout* form = widgets::form();
    form->addRow(u"&In"_s, m_scope);
    auto* choices = new QVBoxLayout;
    choices->setSpacing(widgets::gap);
    choices->addLayout(form);
    choices->addWidget(m_machineList, 1);
    choices->addWidget(widgets::hint(u"Each cell goes to the first ticked machine that can run it."_s));
    choices->addWidget(m_runOptions);
    auto* body = new QHBoxLayout;
    body->addLayout(choices, 1);
    body->addWidget(m_preview, 3);
    m_launch = dialogs::finish(this, body, u"Launch"_s);
    resize(1120, 620);

    connect(m_scope, &QComboBox::currentIndexChanged, this, &BatchDialog::findCells);
    connect(m_machineList, &QListWidget::itemChanged, this, &BatchDialog::plan);
    connect(m_runOptions, &RunOptionsBox::changed, this, &BatchDialog::plan);
    withdraw({});
    desk.loadMachines(this, [this](const Result<>& loaded) {
        loaded ? listMachines() : m_preview->showError(loaded.error().message);
    });
}

QList<BatchDialog::Scope> BatchDialog::gaps(Desk& desk)
{
    QStringList listed;
    for (int row = 0; row < desk.list().rowCount(); ++row) {
        listed << desk.list().at(row).id;
    }
    return {{u"This finding"_s, {desk.selectedId()}, gapsOf},
            {u"The list: "_s + counted(listed.size(), u"finding"), listed, gapsOf}};
}

void BatchDialog::listMachines()
{
    m_machines = m_desk.machines();
    for (const Machine& machine : std::as_const(m_machines)) {
        auto* item = new QListWidgetItem(machine.name);
        item->setCheckState(Qt::Checked);
        m_machineList->addItem(item);
    }
    findCells();
}

void BatchDialog::withdraw(const QString& advice)
{
    m_plans.clear();
    m_preview->showAdvice(advice);
    m_launch->setText(u"Launch"_s);
    m_launch->setEnabled(false);
}

void BatchDialog::findCells()
{
    m_reading = true;
    withdraw(u"Looking for cells…"_s);
    m_desk.workspaceThread().read(
        [scope = m_scopes[m_scope->currentIndex()], machines = m_machines](Workspace& workspace) {
            return workspace.requests(scope.ids,
                                      [&](const Finding& finding) { return scope.cells(finding, machines); });
        },
        this,
        [this, scope = m_scope->currentIndex()](const Result<QList<RerunRequest>>& requests) {
            if (!requests) {
                m_preview->showError(requests.error().message);
            } else if (scope == m_scope->currentIndex()) {
                m_requests = *requests;
                m_reading = false;
                plan();
            }
        });
}

void BatchDialog::plan()
{
    if (m_reading) {
        return;
    }
    withdraw(u"No ticked machine can run any of these cells. A machine's toolchains and targets must have the names "
             "that the matrix has."_s);
    QList<Machine> ticked = m_machines;
    for (int row = 0; row < ticked.size(); ++row) {
        ticked[row] = m_machineList->item(row)->checkState() == Qt::Checked ? ticked[row] : Machine();
    }
    const QList<QList<RerunRequest>> shares = shareOut(m_requests, ticked);
    const QSignalBlocker quiet(m_machineList);
    qsizetype runs = 0;
    for (int row = 0; row < shares.size(); ++row) {
        qsizetype cells = 0;
        for (const RerunRequest& request : shares[row]) {
            cells += request.cellKeys.size();
        }
        m_machineList->item(row)->setText(u"%1: %2"_s.arg(m_machines[row].name, counted(cells, u"cell")));
        if (cells == 0) {
            continue;
        }
        const Result<JobPlan> planned = planJob(m_machines[row], shares[row], m_runOptions->runOptions());
        if (!planned) {
            m_plans.clear();
            m_preview->showError(planned.error().message);
            return;
        }
        m_plans << *planned;
        runs += planned->job.runs.size();
    }
    if (runs > 0) {
        m_preview->showPlans(m_plans);
        m_launch->setText(u"Launch "_s + counted(runs, u"run"));
        m_launch->setEnabled(true);
    }
}

void BatchDialog::accept()
{
    QStringList jobs;
    for (const JobPlan& plan : std::as_const(m_plans)) {
        jobs << plan.job.id;
        m_desk.jobs().launch(*std::ranges::find(m_machines, plan.job.machine, &Machine::name), plan,
                             Rerun::FollowMode::Wait);
    }
    QDialog::accept();
    emit launched(jobs);
}

} // namespace faultline
