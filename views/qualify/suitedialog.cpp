#include "views/qualify/suitedialog.h"

#include "models/remote/script/suitejobs.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/qualify/suitefields.h"
#include "views/qualify/ticklist.h"
#include "views/rerun/planpreview.h"
#include "views/rerun/runoptionsbox.h"

#include <QCheckBox>

namespace faultline {

using namespace std::chrono_literals;

SuiteDialog::SuiteDialog(SuiteRuns& runs, QWidget* parent)
    : QDialog(parent),
      m_runs(runs),
      m_fields(new SuiteFields),
      m_found(widgets::label(u"suiteFound"_s, u"muted"_s)),
      m_machine(widgets::choice(u"machine"_s, u"The machine to run on"_s)),
      m_jobs(makeJobCountField()),
      m_cells(new TickList(u"cells"_s, u"Toolchains and targets"_s)),
      m_onlyMissing(new QCheckBox(u"Skip tests that &have a result"_s)),
      m_preview(new PlanPreview)
{
    setObjectName(u"suiteDialog"_s);
    setWindowTitle(u"Run a Test Suite"_s);
    m_onlyMissing->setObjectName(u"onlyMissing"_s);
    m_machine->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    widgets::adviseWhenEmpty(m_cells, u"The compilers that can build the suite appear here."_s);
    m_fields->form().addRow(u"&Machine"_s, m_machine);
    m_fields->form().addRow(u"&Jobs"_s, m_jobs);
    m_fields->form().setRowVisible(m_jobs, false);
    auto* choices = new QVBoxLayout;
    choices->setSpacing(widgets::gap);
    choices->addWidget(m_fields);
    choices->addWidget(m_found);
    choices->addWidget(m_cells, 1);
    choices->addWidget(m_onlyMissing);
    auto* body = new QHBoxLayout;
    body->setSpacing(2 * widgets::margin);
    body->addLayout(choices, 2);
    body->addWidget(m_preview, 3);
    m_launch = dialogs::finish(this, body, u"Launch"_s);
    dialogs::introduce(this,
                       u"Faultline builds and runs each test of a suite. The outcomes appear on the Results page."_s);
    resize(1120, 620);

    m_typing.setSingleShot(true);
    m_typing.callOnTimeout(this, &SuiteDialog::readSuite);
    connect(m_fields, &SuiteFields::edited, this, &SuiteDialog::awaitTyping);
    connect(m_fields, &SuiteFields::settled, this, &SuiteDialog::readSuite);
    connect(m_machine, &QComboBox::activated, this, &SuiteDialog::listCells);
    connect(m_jobs, &QComboBox::activated, this, &SuiteDialog::plan);
    connect(m_onlyMissing, &QCheckBox::toggled, this, &SuiteDialog::plan);
    connect(m_cells, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        const int row = m_cells->row(item);
        m_unticked.removeAll(m_cellKeys[row]);
        if (!m_cells->isTicked(row)) {
            m_unticked << m_cellKeys[row];
        }
        plan();
    });
    showPlan({.advice = u"Choose the suite's folder."_s});
    runs.readOffer(this, [this](const Result<SuiteRuns::Offer>& offer) {
        offer ? showOffer(*offer) : showPlan({.error = offer.error().message});
    });
}

void SuiteDialog::showOffer(const SuiteRuns::Offer& offer)
{
    m_machines = offer.machines;
    for (const Machine& machine : offer.machines) {
        m_machine->addItem(machine.label());
    }
    m_fields->offer(offer.machines, offer.recentSuites);
    readSuite();
}

/// A folder on a machine is read only when the user leaves the field, since that takes a login.
void SuiteDialog::awaitTyping()
{
    m_source.reset();
    m_suite.reset();
    if (m_fields->source().value_or(SuiteSource()).machine.isEmpty()) {
        m_typing.start(700ms);
    }
    showPlan({.advice = u"Press Enter to read the suite."_s});
}

void SuiteDialog::readSuite()
{
    m_typing.stop();
    const Result<SuiteSource> typed = m_fields->source();
    if (typed && m_source == *typed) {
        return;
    }
    m_source.reset();
    m_suite.reset();
    m_found->clear();
    if (!typed) {
        showPlan({.advice = typed.error().message});
        return;
    }
    const SuiteSource source = m_source.emplace(*typed);
    if (const auto host = std::ranges::find(m_machines, source.machine, &Machine::name); host != m_machines.end()) {
        m_machine->setCurrentIndex(int(host - m_machines.begin()));
    }
    showPlan({.advice = u"Reading %1…"_s.arg(source.place())});
    m_runs.readSuite(source, this, [this, source](const Result<TestSuitePtr>& suite) {
        if (m_source != source) {
            return;
        }
        if (!suite) {
            m_source.reset();
            showPlan({.error = suite.error().message});
            return;
        }
        m_suite = *suite;
        m_found->setText(u"%1. Run it with:"_s.arg(m_suite->label()));
        listCells();
    });
}

void SuiteDialog::listCells()
{
    const Machine machine = m_machines.value(m_machine->currentIndex());
    m_fields->form().setRowVisible(m_jobs, machine.scheduler != SchedulerKind::Direct);
    m_cells->clear();
    m_cellKeys = m_suite ? cellsForSuite(machine, *m_suite) : QList<CellKey>();
    for (const CellKey& cellKey : std::as_const(m_cellKeys)) {
        m_cells->add(cellKey.label(), !m_unticked.contains(cellKey));
    }
    plan();
}

void SuiteDialog::plan()
{
    if (!m_suite) {
        return;
    }
    if (m_machines.isEmpty()) {
        showPlan({.error = u"There is no machine. Add one on the Machines page."_s});
        return;
    }
    SuiteOrder order{m_machines.value(m_machine->currentIndex()), m_suite};
    if (m_cellKeys.isEmpty()) {
        showPlan({.error = cannotBuildSuite(order.machine, *m_suite)});
        return;
    }
    (m_onlyMissing->isChecked() ? order.missingOnly : order.cellKeys) = m_cells->tickedAmong(m_cellKeys);
    showPlan({.advice = u"Planning…"_s});
    m_runs.planSuite(order, m_jobs->currentIndex(), this,
                     [this, suite = m_suite, machine = m_machine->currentIndex()](const LaunchPlan& made) {
                         if (suite == m_suite && machine == m_machine->currentIndex()) {
                             showPlan(made);
                         }
                     });
}

void SuiteDialog::showPlan(const LaunchPlan& plan)
{
    m_plan = plan;
    m_preview->showPlan(plan);
    showLaunchButton(*m_launch, plan);
}

void SuiteDialog::accept()
{
    m_runs.launch(m_plan.jobs);
    QDialog::accept();
}

} // namespace faultline
