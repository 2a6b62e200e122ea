#include "views/rerun/rerundialog.h"

#include "models/items/desk.h"
#include "models/remote/jobscript.h"
#include "views/code/codeview.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/rerun/machinesdialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>

namespace faultline {

RerunDialog::RerunDialog(Desk& desk, QList<Place> selected, QWidget* parent)
    : QDialog(parent),
      m_desk(desk),
      m_finding(desk.current()),
      m_selected(std::move(selected)),
      m_error(new Banner(u"rerunError"_s, Tone::Failure)),
      m_warnings(new Banner(u"rerunWarnings"_s, Tone::Warning)),
      m_machine(new QComboBox),
      m_cells(new QListWidget),
      m_gate(new QCheckBox(u"Also &repeat, and build in another folder"_s)),
      m_note(widgets::paragraph(u"rerunNote"_s, u"muted"_s)),
      m_script(new CodeView(u"script"_s))
{
    setObjectName(u"rerunDialog"_s);
    setWindowTitle(u"Rerun "_s + m_finding->id());
    m_script->setAccessibleName(u"The script that will run"_s);
    m_script->setLineWrapMode(QPlainTextEdit::WidgetWidth); // No part of a command may hide beyond the edge.
    QLabel* scriptTitle = widgets::label({}, u"muted"_s);
    scriptTitle->setText(u"Exactly this will run:"_s);
    auto* right = new QVBoxLayout;
    right->addWidget(m_error);
    right->addWidget(m_warnings);
    right->addWidget(scriptTitle);
    right->addWidget(m_script, 1);
    auto* body = new QHBoxLayout;
    body->addLayout(makeChoices(), 1);
    body->addLayout(right, 3);

    QPushButton* editMachines = widgets::button(u"editMachines"_s, u"&Edit machines…"_s);
    m_launch = dialogs::finish(this, body, u"Launch"_s, editMachines);
    m_launch->setEnabled(false);
    resize(1120, 620);

    connect(editMachines, &QPushButton::clicked, this, [this] {
        auto* dialog = new MachinesDialog(m_desk, this);
        connect(dialog, &QDialog::accepted, this, &RerunDialog::loadMachines);
        dialogs::open(dialog);
    });
    connect(m_machine, &QComboBox::activated, this, &RerunDialog::listCells);
    connect(m_cells, &QListWidget::itemChanged, this, &RerunDialog::plan);
    connect(m_gate, &QCheckBox::toggled, this, &RerunDialog::plan);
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
    m_gate->setObjectName(u"gate"_s);
    m_gate->setToolTip(u"Three of the gate's four environments. The fourth, another node, needs a batch scheduler."_s);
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
    layout->addWidget(m_gate);
    layout->addWidget(m_note);
    return layout;
}

const Machine* RerunDialog::machine() const
{
    return m_machine->currentIndex() < 0 ? nullptr : &m_machines[m_machine->currentIndex()];
}

QList<Place> RerunDialog::placesOn(const Machine& machine) const
{
    return machine.placesFor(m_finding->facts.files, m_finding->facts.model);
}

void RerunDialog::loadMachines()
{
    m_desk.loadMachines(this, [this](const Result<>& loaded) {
        listMachines();
        if (!loaded) {
            m_error->setText(loaded.error().message);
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
        const QList<Place> places = placesOn(entry);
        return std::pair(std::ranges::count_if(m_selected, [&](const Place& place) { return places.contains(place); }),
                         !places.isEmpty());
    });
    m_machine->setCurrentIndex(int(best - m_machines.begin()));
    listCells();
    m_cells->setFocus();
}

void RerunDialog::listCells()
{
    const QList<Place> places = machine() ? placesOn(*machine()) : QList<Place>();
    {
        const QSignalBlocker quiet(m_cells);
        m_cells->clear();
        for (const Place& place : places) {
            auto* item = new QListWidgetItem(place.label(), m_cells);
            item->setCheckState(m_selected.isEmpty() || m_selected.contains(place) ? Qt::Checked : Qt::Unchecked);
        }
    }
    QStringList notes;
    if (const auto missing =
            std::ranges::count_if(m_selected, [&](const Place& place) { return !places.contains(place); })) {
        notes << u"This machine cannot run %1."_s.arg(
            m_selected.size() == 1 ? m_selected.first().label() : u"%1 of the selected cells"_s.arg(missing));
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
    m_error->setText({});
    if (!machine()) {
        m_error->setText(u"The machines file lists no machine. Add one under Edit machines."_s);
    } else if (const auto scheduler = schedulerFor(*machine()); !scheduler) {
        m_error->setText(scheduler.error().message);
    } else if (const QList<Place> places = placesOn(*machine()); places.isEmpty()) {
        m_error->setText(cannotBuild(*machine(), *m_finding).message);
    } else {
        RerunRequest request{m_finding, {}};
        for (int row = 0; row < m_cells->count(); ++row) {
            if (m_cells->item(row)->checkState() == Qt::Checked) {
                request.places << places[row];
            }
        }
        if (const Result<JobPlan> planned =
                planJob(*machine(), {request}, m_gate->isChecked() ? Environments::Gate : Environments::Baseline)) {
            m_plan = *planned;
        }
    }
    m_warnings->setText({});
    m_warnings->addText(m_plan ? m_plan->warnings.join(u'\n') : QString());
    m_script->setText(m_plan ? m_plan->script : u"# Tick the cells to run."_s, u"Bash"_s);
    m_launch->setText(m_plan ? u"Launch "_s + counted(m_plan->job.runs.size(), u"run") : u"Launch"_s);
    m_launch->setEnabled(m_plan.has_value());
}

void RerunDialog::accept()
{
    if (m_plan) {
        m_desk.jobs().launch(*machine(), *m_plan, Rerun::Patience::Wait);
        QDialog::accept();
    }
}

} // namespace faultline
