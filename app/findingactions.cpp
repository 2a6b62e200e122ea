#include "app/findingactions.h"

#include "app/pages.h"
#include "models/state/tickets/bundletester.h"
#include "models/state/tickets/ticketdraft.h"
#include "models/state/wiring/windowstate.h"
#include "models/workspace/edit/draftedits.h"
#include "views/common/dialogs.h"
#include "views/compare/bisectdialog.h"
#include "views/decide/decidepane.h"
#include "views/entry/newfindingdialog.h"
#include "views/entry/pointingdialog.h"
#include "views/record/findingheader.h"
#include "views/record/milestonebar.h"
#include "views/reduce/reducedialog.h"
#include "views/reduce/reductionwindow.h"
#include "views/rerun/batchdialog.h"
#include "views/rerun/rerundialog.h"
#include "views/tickets/composer.h"
#include "views/tickets/ticketspane.h"
#include "views/triage/evidencepane.h"
#include "views/triage/matrixview.h"
#include "views/triage/programpane.h"
#include "views/triage/triagepage.h"

#include <QDesktopServices>

namespace faultline {

FindingActions::FindingActions(WindowState& state, Pages& pages, QWidget* window)
    : m_state(state), m_pages(pages), m_window(window)
{
    const TriagePage& triage = pages.triage();
    connect(&triage.decide().tickets(), &TicketsPane::composeRequested, this, &FindingActions::writeTicket);
    connect(&triage.header(), &FindingHeader::rerunRequested, this, [this] { rerun(); });
    connect(&triage.header().milestones(), &MilestoneBar::stepRequested, this, &FindingActions::takeStep);
    connect(&triage.evidence(), &EvidencePane::pointingRequested, this, &FindingActions::pointAtOutput);
    connect(&triage.evidence(), &EvidencePane::reductionRequested, this, [this] { reduce(true); });
    connect(&triage.evidence(), &EvidencePane::studyRequested, this, [this] { reduce(false); });
    connect(&state.reductions, &Reductions::ended, this, [this](const Reduction* reduction) {
        const auto& result = reduction->result();
        if (result && *result && (*result)->outcome.studied &&
            reduction->state().finding == m_state.current.selectedId()) {
            m_pages.triage().evidence().showDependence();
        }
    });
    connect(&triage.decide(), &DecidePane::pointingRequested, this, &FindingActions::pointAtOutput);
    connect(&triage.program(), &ProgramPane::trialRequested, this, [this] { rerun(); });
}

void FindingActions::rerun(std::optional<RunOptions::Kind> kind, const QList<CellKey>& cellKeys)
{
    using enum RunOptions::Kind;
    // The plan must use a check or flags that are still being typed, so it waits for their snapshot.
    m_state.workspace.whenFlushed(this, [this, kind, cellKeys] {
        if (!m_state.current.finding() || m_window->findChild<RerunDialog*>()) {
            return;
        }
        m_pages.triage().showMatrix();
        auto* dialog =
            new RerunDialog(m_state.launcher, m_state.current.finding(),
                            cellKeys.isEmpty() ? m_pages.triage().evidence().matrix().selectedCells() : cellKeys,
                            kind.value_or(m_state.current.finding()->values.draft ? Trial : Plain), m_window);
        connect(dialog, &RerunDialog::machinesRequested, this, [this] { m_pages.show(Pages::Machines); });
        connect(dialog, &RerunDialog::launched, this, [this](RunOptions::Kind launched) {
            if (launched != Plain) {
                m_pages.triage().evidence().showSideMatrix(launched == Gate    ? SideMatrixKind::Gate
                                                           : launched == Sweep ? SideMatrixKind::Sweep
                                                                               : SideMatrixKind::Draft);
            }
        });
        dialogs::open(dialog);
    });
}

void FindingActions::edit()
{
    m_state.workspace.whenFlushed(this, [this] {
        if (const FindingPtr finding = m_state.current.finding()) {
            dialogs::open(
                new NewFindingDialog(m_state.editor, NewFinding::of(*finding), m_window, m_state.current.shown()));
        }
    });
}

void FindingActions::pointAtOutput()
{
    m_state.workspace.whenFlushed(this, [this] {
        const FindingPtr finding = m_state.current.finding();
        if (finding && CheckPreview(finding).runs().isEmpty()) {
            m_state.notifier.showNotice(
                u"There is no output to point at yet. Press Ctrl+R to run the program first."_s);
        } else if (finding) {
            dialogs::open(new PointingDialog(m_state.editor, m_state.current.shown(), finding,
                                             m_pages.triage().evidence().matrix().focusedCellKey(), m_window));
        }
    });
}

void FindingActions::fillGaps()
{
    m_state.workspace.flushEdits();
    dialogs::open(new BatchDialog(m_state.launcher, u"Fill the Gaps"_s,
                                  gapScopes(m_state.current.selectedId(), m_state.list.listedIds()), m_window));
}

void FindingActions::bisect()
{
    const CellKey hint = m_pages.triage().evidence().matrix().focusedCellKey().value_or(CellKey());
    BisectDialog::openFor(m_state.launcher, m_state.current.selectedId(), hint, m_window);
}

void FindingActions::reduce(bool shrinks)
{
    const QString id = m_state.current.selectedId();
    if (Reduction* running = m_state.reductions.runningFor(id)) {
        ReductionWindow::openFor(*running, m_window);
        return;
    }
    const CellKey hint = m_pages.triage().evidence().matrix().focusedCellKey().value_or(CellKey());
    openReduceDialog(
        id, {.reduction = OpenReduction{.cellKeys = {hint}, .options = {.shrinks = shrinks, .findsControls = true}}});
}

void FindingActions::resumeReduction(const Job& job)
{
    openReduceDialog(job.reduction.value_or(OpenReduction()).finding, job);
}

void FindingActions::openReduceDialog(const QString& id, const Job& job)
{
    m_state.launcher.loadMachines(this, [this, id, job](const Result<>& loaded) {
        m_state.notifier.report(loaded);
        m_state.launcher.readFinding(id, this, [this, job](const FindingPtr& finding) {
            if (!m_window->findChild<ReduceDialog*>()) {
                dialogs::open(
                    new ReduceDialog(m_state.reductions, m_state.launcher.machines(), finding, job, m_window));
            }
        });
    });
}

void FindingActions::exportCViseScript()
{
    const std::optional<CellKey> cellKey = m_pages.triage().evidence().matrix().focusedCellKey();
    if (const auto request = m_state.exporter.prepareReduction(m_state.current.finding(), cellKey)) {
        dialogs::chooseFolder(
            m_window, u"Folder for the C-Vise Script"_s,
            [this, chosen = *request](const QString& folder) { m_state.exporter.saveReduction(chosen, folder); });
    }
}

void FindingActions::writeTicket()
{
    m_state.workspace.whenFlushed(this, [this] {
        if (m_state.current.finding()) {
            auto* draft = new TicketDraft(m_state.thread, m_state.current, m_state.machines);
            auto* tester = new BundleTester(m_state.thread, m_state.jobs, m_state.machines, *draft, draft);
            auto* composer =
                new Composer(*draft, *tester, m_state.editor, m_state.workspace, m_state.notifier, m_window);
            draft->setParent(composer);
            connect(composer, &Composer::remedyRequested, this, &FindingActions::remedy);
            dialogs::open(composer);
        }
    });
}

void FindingActions::takeStep(NextStep step)
{
    const TriagePage& triage = m_pages.triage();
    switch (step) {
    case NextStep::Rerun: rerun(); break;
    case NextStep::PointAtOutput: pointAtOutput(); break;
    case NextStep::ReviewDraft:
        triage.program().edit();
        m_state.notifier.showStatus(
            u"The buttons above the draft try it, have it replace the program, or discard it."_s);
        break;
    case NextStep::UseReduction:
        m_state.editor.edit(edits::keepDraftAsRevision());
        m_state.reductions.dismissEndedFor(m_state.current.selectedId());
        break;
    case NextStep::Reduce: reduce(true); break;
    case NextStep::Confirm: rerun(RunOptions::Kind::Gate); break;
    case NextStep::GiveVerdict:
        triage.decide().focusField(Field::Verdict);
        m_state.notifier.showStatus(u"Choose a verdict under the program, or press Ctrl+1 to Ctrl+4."_s);
        break;
    case NextStep::WriteTicket: writeTicket(); break;
    case NextStep::ShowTicket: triage.decide().showTickets(); break;
    case NextStep::SettleConflict: triage.header().focusConflict(); break;
    case NextStep::GoToOriginal: m_state.importer.showFinding(m_state.current.finding()->values.sameAs); break;
    }
}

void FindingActions::openInEditor()
{
    m_state.workspace.whenFlushed(this, [this] {
        if (!m_state.current.finding()) {
            return;
        }
        m_state.outsideEditor.prepare(
            m_state.current.finding(), m_pages.triage().program().shownFile(), this,
            [this](const Result<QString>& path) {
                m_state.notifier.report(path.and_then([](const QString& file) -> Result<> {
                    if (!QDesktopServices::openUrl(QUrl::fromLocalFile(file))) {
                        return fail(
                            u"This desktop has no program for opening source files. Open %1 yourself."_s.arg(file));
                    }
                    return {};
                }));
            });
    });
}

void FindingActions::remedy(const tickets::Shortfall& shortfall)
{
    using Remedy = tickets::Shortfall::Remedy;
    DecidePane& decide = m_pages.triage().decide();
    switch (shortfall.remedy) {
    case Remedy::Rule: decide.focusField(Field::Verdict); break;
    case Remedy::Cite: decide.focusField(Field::Citations); break;
    case Remedy::Gate: rerun(RunOptions::Kind::Gate, shortfall.cellKeys); break;
    case Remedy::Rerun: rerun(RunOptions::Kind::Plain, shortfall.cellKeys); break;
    case Remedy::Control: m_pages.triage().program().edit(); break;
    case Remedy::TestBundle: // No machine has the cell.
    case Remedy::Machine: m_pages.show(Pages::Machines); break;
    case Remedy::Check: decide.focusField(Field::Check); break;
    default: decide.showTickets();
    }
}

} // namespace faultline
