#include "views/rerun/rerundialog.h"

#include "models/state/rerun/joblauncher.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/rerun/planpreview.h"
#include "views/rerun/runoptionsbox.h"

#include <QComboBox>
#include <QListWidget>

namespace faultline {
namespace {

QString titleOfRun(RunOptions::Kind kind)
{
    switch (kind) {
    case RunOptions::Kind::Gate: return u"Confirm %1"_s;
    case RunOptions::Kind::Sweep: return u"Sweep %1"_s;
    case RunOptions::Kind::Trial: return u"Try the Draft of %1"_s;
    case RunOptions::Kind::Plain: break;
    }
    return u"Rerun %1"_s;
}

} // namespace

RerunDialog::RerunDialog(JobLauncher& launcher, const FindingPtr& finding, QList<CellKey> selected,
                         RunOptions::Kind kind, QWidget* parent)
    : QDialog(parent),
      m_launcher(launcher),
      m_choices{finding, std::move(selected)},
      m_machine(new QComboBox),
      m_cells(new QListWidget),
      m_runOptions(new RunOptionsBox(RerunChoices::kindsFor(*finding), kind)),
      m_note(widgets::paragraph(u"rerunNote"_s, u"muted"_s)),
      m_preview(new PlanPreview)
{
    setObjectName(u"rerunDialog"_s);
    auto* body = new QHBoxLayout;
    body->setSpacing(2 * widgets::margin);
    body->addLayout(makeChoices(), 2);
    body->addWidget(m_preview, 3);
    QPushButton* editMachines = widgets::button(u"editMachines"_s, u"&Edit machines"_s);
    m_launch = dialogs::finish(this, body, u"Launch"_s, editMachines);
    m_launch->setEnabled(false);
    dialogs::introduce(this,
                       u"Faultline builds and runs the program with each ticked compiler, and records the results."_s);
    resize(1000, 600);

    connect(editMachines, &QPushButton::clicked, this, [this] {
        reject();
        emit machinesRequested();
    });
    connect(m_machine, &QComboBox::activated, this, &RerunDialog::listCells);
    connect(m_cells, &QListWidget::itemChanged, this, &RerunDialog::plan);
    connect(m_runOptions, &RunOptionsBox::changed, this, [this] {
        takeOptions();
        if (machine() && m_choices.cellsOn(*machine()) != m_cellKeys) {
            listCells();
        } else {
            plan();
        }
    });
    takeOptions();
    loadMachines();
}

void RerunDialog::takeOptions()
{
    m_choices.options = m_runOptions->runOptions();
    setWindowTitle(titleOfRun(m_choices.options.kind).arg(m_choices.finding->id()));
}

QLayout* RerunDialog::makeChoices()
{
    m_machine->setObjectName(u"machine"_s);
    m_machine->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_cells->setObjectName(u"cells"_s);
    m_cells->setAccessibleName(u"Cells to run"_s);
    m_cells->setProperty("role", u"field"_s);
    m_cells->setSpacing(2);
    widgets::adviseWhenEmpty(m_cells, u"This machine has no compiler for the program."_s);
    QPushButton* all = widgets::button(u"tickAll"_s, u"Tick &all"_s, u"link"_s);
    QPushButton* none = widgets::button(u"tickNone"_s, u"Tick &none"_s, u"link"_s);
    connect(all, &QPushButton::clicked, this, [this] { tickAll(Qt::Checked); });
    connect(none, &QPushButton::clicked, this, [this] { tickAll(Qt::Unchecked); });

    QFormLayout* form = widgets::form();
    form->addRow(u"&Machine"_s, m_machine);
    auto* layout = new QVBoxLayout;
    layout->setSpacing(widgets::gap);
    layout->addLayout(form);
    layout->addWidget(m_cells, 1);
    layout->addLayout(widgets::row({all, none, nullptr}));
    layout->addWidget(m_note);
    layout->addWidget(m_runOptions);
    return layout;
}

const Machine* RerunDialog::machine() const
{
    return m_machine->currentIndex() < 0 ? nullptr : &m_offered[m_machine->currentIndex()];
}

void RerunDialog::loadMachines()
{
    m_launcher.loadMachines(this, [this](const Result<>& loaded) {
        listMachines();
        if (!loaded) {
            m_preview->showPlan({.error = loaded.error().message});
        }
    });
}

void RerunDialog::listMachines()
{
    m_offered = m_launcher.machines();
    m_machine->clear();
    for (const Machine& entry : std::as_const(m_offered)) {
        m_machine->addItem(entry.ssh.isEmpty() ? entry.name + u" (this computer)"_s : entry.label());
    }
    m_machine->setCurrentIndex(int(m_choices.bestMachine(m_offered)));
    listCells();
    (m_runOptions->runOptions().kind == RunOptions::Kind::Sweep ? findChild<QWidget*>(u"sweep"_s) : m_cells)
        ->setFocus();
}

void RerunDialog::listCells()
{
    m_cellKeys = machine() ? m_choices.cellsOn(*machine()) : QList<CellKey>();
    const QList<CellKey> ticked = m_choices.tickedAtFirst(m_cellKeys);
    {
        const QSignalBlocker quiet(m_cells);
        m_cells->clear();
        for (const CellKey& cellKey : std::as_const(m_cellKeys)) {
            auto* item = new QListWidgetItem(cellKey.label(), m_cells);
            item->setCheckState(ticked.contains(cellKey) ? Qt::Checked : Qt::Unchecked);
        }
    }
    widgets::showText(m_note, m_choices.notesOn(m_cellKeys).join(u"\n\n"_s));
    plan();
}

void RerunDialog::tickAll(Qt::CheckState state)
{
    {
        const QSignalBlocker quiet(m_cells);
        for (int row = 0; row < m_cells->count(); ++row) {
            m_cells->item(row)->setCheckState(state);
        }
    }
    plan();
}

void RerunDialog::plan()
{
    QList<CellKey> ticked;
    for (int row = 0; row < m_cells->count(); ++row) {
        if (m_cells->item(row)->checkState() == Qt::Checked) {
            ticked << m_cellKeys[row];
        }
    }
    m_runOptions->offerSeveralJobs(machine() && machine()->scheduler != SchedulerKind::Direct);
    m_plan = m_choices.plan(machine(), ticked);
    m_preview->showPlan(m_plan);
    showLaunchButton(*m_launch, m_plan);
}

void RerunDialog::accept()
{
    if (!m_plan.jobs.isEmpty()) {
        m_launcher.launch(m_offered, m_plan.jobs);
        QDialog::accept();
        emit launched(m_runOptions->runOptions().kind);
    }
}

} // namespace faultline
