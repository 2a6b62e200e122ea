#include "views/triage/evidencepane.h"

#include "models/domain/planning/gaps.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/machinelist.h"
#include "models/state/notifier.h"
#include "models/state/openjobs.h"
#include "models/state/triage/inbox.h"
#include "views/common/widgets.h"
#include "views/triage/dependencepane.h"
#include "views/triage/evidencepages.h"
#include "views/triage/legend.h"
#include "views/triage/matrixview.h"
#include "views/triage/overrules.h"
#include "views/triage/runspane.h"
#include "views/triage/sidematrixpane.h"

#include <QTabBar>
#include <QTabWidget>

namespace faultline {

EvidencePane::EvidencePane(CurrentFinding& current, Editor& editor, Inbox& inbox, MachineList& machines,
                           OpenJobs& openJobs, Notifier& notifier, QWidget* parent)
    : QWidget(parent),
      m_current(current),
      m_editor(editor),
      m_machines(machines),
      m_openJobs(openJobs),
      m_notifier(notifier),
      m_matrix(new MatrixView(m_model)),
      m_legend(new Legend),
      m_noCells(widgets::paragraph(u"noCells"_s, u"muted"_s)),
      m_tabs(new QTabWidget),
      m_messages(new TextPane(u"messages"_s, u"Output"_s)),
      m_runs(new RunsPane(current, editor)),
      m_sideMatrices(new SideMatrixPane(current, editor)),
      m_overview(new TextPane(u"overview"_s, u"Overview"_s)),
      m_reduce(widgets::button(u"reduceCell"_s, u"Reduce…"_s, u"link"_s)),
      m_point(widgets::button(u"pointAtOutput"_s, u"Point at the output…"_s, u"link"_s)),
      m_move(widgets::button(u"moveCell"_s, {}, u"link"_s)),
      m_restore(widgets::button(u"restoreEvidence"_s, u"Undo my overruling"_s, u"link"_s))
{
    // The colour comes from the palette. With a colour from the style sheet, Qt would first paint what lies beneath.
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);

    m_tabs->setObjectName(u"evidenceTabs"_s);
    m_tabs->tabBar()->setFont(Theme::unshaped(font()));
    auto* output = new QWidget;
    QHBoxLayout* cellActions = widgets::row({m_reduce, m_point, nullptr, m_move, m_restore});
    cellActions->setContentsMargins(widgets::gap - 2, 0, widgets::gap - 2, 2);
    QVBoxLayout* outputLayout = widgets::stack(output);
    outputLayout->addWidget(m_messages, 1);
    outputLayout->addLayout(cellActions);
    output->setFocusProxy(m_messages);
    m_tabs->addTab(output, u"Output"_s);
    m_tabs->addTab(m_runs, u"Runs"_s);
    m_tabs->addTab(m_overview, u"Overview"_s);
    m_tabs->setTabVisible(m_tabs->addTab(m_sideMatrices, u"Experiments"_s), false);
    m_tabs->setTabToolTip(m_tabs->indexOf(m_sideMatrices),
                          u"Runs beside the matrix: confirmations, controls, other flags and changed programs"_s);

    auto* top = new QVBoxLayout;
    top->setContentsMargins(widgets::margin, widgets::gap - 2, widgets::margin, 2);
    top->setSpacing(widgets::gap - 2);
    for (QWidget* part : std::initializer_list<QWidget*>{m_matrix, m_legend, m_noCells}) {
        top->addWidget(part);
    }
    QVBoxLayout* layout = widgets::stack(this);
    layout->addLayout(top);
    layout->addWidget(m_tabs, 1);

    connect(m_matrix->selectionModel(), &QItemSelectionModel::selectionChanged, this, &EvidencePane::showCell);
    connect(m_matrix->selectionModel(), &QItemSelectionModel::currentChanged, this, &EvidencePane::showCell);
    connect(m_reduce, &QPushButton::clicked, this, &EvidencePane::reductionRequested);
    connect(&m_sideMatrices->dependence(), &DependencePane::studyRequested, this, &EvidencePane::studyRequested);
    connect(m_point, &QPushButton::clicked, this, &EvidencePane::pointingRequested);
    connect(m_move, &QPushButton::clicked, this, &EvidencePane::moveCell);
    connect(m_restore, &QPushButton::clicked, this,
            [this] { m_editor.edit(edits::restoreEvidence(focusedCell()->cellKey)); });
    connect(&inbox, &Inbox::changed, this, [this, &inbox] { m_model.setNews(inbox.shownNews()); });
    connect(&current, &CurrentFinding::changed, this, &EvidencePane::showFinding);
    connect(&machines, &MachineList::changed, this, &EvidencePane::showFinding);
    connect(&openJobs, &OpenJobs::changed, this, &EvidencePane::showRunning);
}

void EvidencePane::showFinding()
{
    const FindingPtr finding = m_current.finding();
    if (!finding) {
        m_shownId.clear();
        m_model.setMatrix({}, {});
        return;
    }
    m_rearranging = true;
    QList<CellKey> selection = m_matrix->selectedCells();
    m_model.setMatrix(reachableMatrix(*finding, m_machines.all()), finding->kind);
    const bool isAnother = std::exchange(m_shownId, finding->id()) != m_shownId;
    if (isAnother) {
        const auto failing = std::ranges::find(finding->matrix.cells, CellState::FailsLike, &Cell::state);
        selection = failing == finding->matrix.cells.end() ? QList<CellKey>() : QList{failing->cellKey};
        const auto changed = std::ranges::find_if(finding->matrix.cells, [this](const Cell& cell) {
            return !m_model.formerResult(m_model.indexOf(cell.cellKey)).isEmpty();
        });
        selection = changed == finding->matrix.cells.end() ? selection : QList{changed->cellKey};
    }
    if (m_matrix->selectedCells() != selection) {
        m_matrix->selectCells(selection);
    }

    const bool hasCells = !m_model.matrix().cells.isEmpty();
    m_matrix->setVisible(hasCells);
    m_legend->setVisible(hasCells);
    m_noCells->setVisible(!hasCells);
    m_noCells->setText(finding->program.files.isEmpty()
                           ? u"It has no program, and so no cells."_s
                           : u"No machine has a compiler for this program yet. Add one on the Machines page."_s);
    showRunning();
    if (isAnother) {
        emit matrixReady();
    }
    // Most findings have had no experiment, and are spared the tab.
    const bool offersExperiments = !finding->sideRuns.isEmpty() || !finding->controlRuns.isEmpty() ||
                                   finding->values.dependence || finding->values.draft ||
                                   m_tabs->currentWidget() == m_sideMatrices;
    if (const int tab = m_tabs->indexOf(m_sideMatrices); m_tabs->isTabVisible(tab) != offersExperiments) {
        m_tabs->setTabVisible(tab, offersExperiments);
    }
    m_rearranging = false;
    showCell();
}

void EvidencePane::showCell()
{
    const FindingPtr finding = m_current.finding();
    if (!finding || m_rearranging) {
        return;
    }
    const Cell* cell = focusedCell();
    const std::optional<Cell> copy = cell ? std::optional(*cell) : std::nullopt;
    m_messages->setPageLazily([finding, copy] { return evidence::messages(*finding, copy ? &*copy : nullptr); });
    m_overview->setPageLazily([finding, copy] {
        TextPane::Page page = evidence::overview(*finding);
        page.heading(u"To reproduce"_s);
        page.append(evidence::commands(*finding, copy ? &*copy : nullptr));
        return page;
    });
    m_runs->showCell(cell);
    widgets::showCount(m_tabs, m_runs, u"Runs"_s, m_runs->runCount());
    const bool fails =
        cell ? isFailure(cell->state) || cell->showsBug() : std::ranges::any_of(finding->matrix.cells, &Cell::showsBug);
    m_reduce->setVisible(fails && !finding->program.files.isEmpty());
    m_move->setText(overrules::moveText(cell));
    m_move->setHidden(m_move->text().isEmpty());
    m_restore->setVisible(cell && cell->overruled);
    // The row is narrow, so the link is there only while the check is unfinished. The menu and the Details tab always
    // have it.
    const Check& check = finding->values.check;
    m_point->setVisible((check.expect.isEmpty() || check.symptoms.isEmpty()) && !finding->runs.isEmpty());
}

const Cell* EvidencePane::focusedCell() const
{
    const std::optional<CellKey> cellKey = m_matrix->focusedCellKey();
    return cellKey ? m_model.matrix().find(*cellKey) : nullptr;
}

void EvidencePane::moveCell()
{
    if (m_move->text().isEmpty()) {
        m_notifier.showStatus(u"Select a failing cell that has not been moved."_s);
    } else {
        m_matrix->setFocus(); // The button is about to be hidden.
        overrules::moveCell(m_editor, m_current.shown(), *focusedCell(), this);
    }
}

void EvidencePane::showExperiments()
{
    m_tabs->setTabVisible(m_tabs->indexOf(m_sideMatrices), true);
    m_tabs->setCurrentWidget(m_sideMatrices);
}

void EvidencePane::showSideMatrix(SideMatrixKind kind)
{
    m_sideMatrices->choose(kind);
    showExperiments();
}

void EvidencePane::showDependence()
{
    m_sideMatrices->chooseDependence();
    showExperiments();
}

void EvidencePane::showRunning()
{
    m_model.setRunning(m_openJobs.runningCells(m_shownId));
}

} // namespace faultline
