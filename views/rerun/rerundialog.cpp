#include "views/rerun/rerundialog.h"

#include "models/state/desk.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/rerun/planpreview.h"
#include "views/rerun/runoptionsbox.h"

#include <QComboBox>
#include <QListWidget>

namespace faultline {
namespace {

QList<RunOptions::Kind> kindsFor(const Finding& finding)
{
    using enum RunOptions::Kind;
    return finding.values.draft ? QList{Plain, Gate, Sweep, Trial} : QList{Plain, Gate, Sweep};
}

} // namespace

RerunDialog::RerunDialog(Desk& desk, QList<CellKey> selected, RunOptions::Kind kind, QWidget* parent)
    : QDialog(parent),
      m_desk(desk),
      m_finding(desk.current()),
      m_selected(std::move(selected)),
      m_machine(new QComboBox),
      m_cells(new QListWidget),
      m_runOptions(new RunOptionsBox(kindsFor(*m_finding), kind)),
      m_note(widgets::paragraph(u"rerunNote"_s, u"muted"_s)),
      m_preview(new PlanPreview)
{
    setObjectName(u"rerunDialog"_s);
    setWindowTitle(u"Rerun "_s + m_finding->id());
    auto* body = new QHBoxLayout;
    body->addLayout(makeChoices(), 1);
    body->addWidget(m_preview, 3);
    QPushButton* editMachines = widgets::button(u"editMachines"_s, u"&Edit machines"_s);
    m_launch = dialogs::finish(this, body, u"Launch"_s, editMachines);
    m_launch->setEnabled(false);
    resize(1120, 620);

    connect(editMachines, &QPushButton::clicked, this, [this] {
        reject();
        emit machinesRequested();
    });
    connect(m_machine, &QComboBox::activated, this, &RerunDialog::listCells);
    connect(m_cells, &QListWidget::itemChanged, this, &RerunDialog::plan);
    connect(m_runOptions, &RunOptionsBox::changed, this,
            [this] { machine() && cellsOn(*machine()) != m_cellKeys ? listCells() : plan(); });
    loadMachines();
}

QLayout* RerunDialog::makeChoices()
{
    m_machine->setObjectName(u"machine"_s);
    m_machine->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_cells->setObjectName(u"cells"_s);
    m_cells->setAccessibleName(u"Cells to run"_s);
    m_cells->setProperty("role", u"field"_s);
    m_cells->setSpacing(2);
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
    layout->addWidget(m_runOptions);
    layout->addWidget(m_note);
    return layout;
}

const Machine* RerunDialog::machine() const
{
    return m_machine->currentIndex() < 0 ? nullptr : &m_machines[m_machine->currentIndex()];
}

QList<CellKey> RerunDialog::cellsOn(const Machine& machine) const
{
    return machine.cellsFor(m_runOptions->runOptions().programOf(*m_finding));
}

void RerunDialog::loadMachines()
{
    m_desk.loadMachines(this, [this](const Result<>& loaded) {
        listMachines();
        if (!loaded) {
            m_preview->showError(loaded.error().message);
        }
    });
}

void RerunDialog::listMachines()
{
    m_machines = m_desk.machines();
    m_machine->clear();
    for (const Machine& entry : std::as_const(m_machines)) {
        m_machine->addItem(entry.ssh.isEmpty() ? entry.name + u" (this computer)"_s : entry.label());
    }
    const auto best = std::ranges::max_element(m_machines, {}, [this](const Machine& entry) {
        const QList<CellKey> cellKeys = cellsOn(entry);
        return std::pair(
            std::ranges::count_if(m_selected, [&](const CellKey& cellKey) { return cellKeys.contains(cellKey); }),
            !cellKeys.isEmpty());
    });
    m_machine->setCurrentIndex(int(best - m_machines.begin()));
    listCells();
    (m_runOptions->runOptions().kind == RunOptions::Kind::Sweep ? findChild<QWidget*>(u"sweep"_s) : m_cells)
        ->setFocus();
}

void RerunDialog::listCells()
{
    m_cellKeys = machine() ? cellsOn(*machine()) : QList<CellKey>();
    const auto missing =
        std::ranges::count_if(m_selected, [&](const CellKey& cellKey) { return !m_cellKeys.contains(cellKey); });
    const bool ticksAll = missing == m_selected.size();
    {
        const QSignalBlocker quiet(m_cells);
        m_cells->clear();
        for (const CellKey& cellKey : std::as_const(m_cellKeys)) {
            auto* item = new QListWidgetItem(cellKey.label(), m_cells);
            item->setCheckState(ticksAll || m_selected.contains(cellKey) ? Qt::Checked : Qt::Unchecked);
        }
    }
    QStringList notes;
    if (missing > 0) {
        notes << u"This machine cannot run %1.%2"_s.arg(
            m_selected.size() == 1 ? m_selected.first().label() : u"%1 of the selected cells"_s.arg(missing),
            ticksAll && !m_cellKeys.isEmpty() ? u" The cells that it can run are ticked instead."_s : QString());
    }
    if (m_finding->values.check.expect.isEmpty()) {
        notes << u"This finding has no expectation, so no run can count as correct. Give one under Check."_s;
    }
    widgets::showText(m_note, notes.join(u"\n\n"_s));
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
    m_plan.reset();
    RerunRequest request{m_finding, {}};
    for (int row = 0; row < m_cells->count(); ++row) {
        if (m_cells->item(row)->checkState() == Qt::Checked) {
            request.cellKeys << m_cellKeys[row];
        }
    }
    if (!machine()) {
        m_preview->showError(u"There is no machine. Add one under Edit machines."_s);
    } else if (m_cellKeys.isEmpty()) {
        m_preview->showError(cannotBuild(*machine(), *m_finding).message);
    } else if (const Result<JobPlan> planned = planJob(*machine(), {request}, m_runOptions->runOptions())) {
        m_plan = *planned;
        m_preview->showPlans({*planned});
    } else {
        m_preview->showAdvice(planned.error().message);
    }
    m_launch->setText(m_plan ? u"Launch "_s + counted(m_plan->job.runs.size(), u"run") : u"Launch"_s);
    m_launch->setEnabled(m_plan.has_value());
}

void RerunDialog::accept()
{
    if (m_plan) {
        m_desk.jobs().launch(*machine(), *m_plan, Rerun::FollowMode::Wait);
        QDialog::accept();
        emit launched(m_runOptions->runOptions().kind);
    }
}

} // namespace faultline
