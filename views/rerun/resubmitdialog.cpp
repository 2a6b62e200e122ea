#include "views/rerun/resubmitdialog.h"

#include "models/state/rerun/joblauncher.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/rerun/planpreview.h"
#include "views/rerun/runoptionsbox.h"

namespace faultline {

ResubmitDialog::ResubmitDialog(JobLauncher& launcher, Job cutOff, QWidget* parent)
    : QDialog(parent),
      m_launcher(launcher),
      m_cutOff(std::move(cutOff)),
      m_jobs(makeJobCountField()),
      m_preview(new PlanPreview)
{
    setObjectName(u"resubmitDialog"_s);
    setWindowTitle(u"Resubmit on "_s + m_cutOff.machine);
    QFormLayout* form = widgets::form();
    form->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    form->addRow(u"&Jobs"_s, m_jobs);
    form->setRowVisible(m_jobs, std::ranges::any_of(launcher.machines(), [this](const Machine& machine) {
                            return machine.name == m_cutOff.machine && machine.scheduler != SchedulerKind::Direct;
                        }));
    auto* body = new QVBoxLayout;
    body->addWidget(m_preview, 1);
    body->addLayout(form);
    m_launch = dialogs::finish(this, body, u"Launch"_s);
    dialogs::introduce(this, u"A job ended before it had done all its runs. This launches the rest."_s);
    resize(860, 560);
    connect(m_jobs, &QComboBox::currentIndexChanged, this, &ResubmitDialog::plan);
    plan();
}

void ResubmitDialog::plan()
{
    m_launch->setEnabled(false);
    m_launcher.planResubmission(m_cutOff, m_jobs->currentIndex(), this, [this](const Result<QList<JobPlan>>& planned) {
        m_machines = m_launcher.machines();
        m_plan = planned ? LaunchPlan{.jobs = *planned} : LaunchPlan{.error = planned.error().message};
        m_preview->showPlan(m_plan);
        showLaunchButton(*m_launch, m_plan);
    });
}

void ResubmitDialog::accept()
{
    m_launcher.launch(m_machines, m_plan.jobs);
    QDialog::accept();
}

} // namespace faultline
