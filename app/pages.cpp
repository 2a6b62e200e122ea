#include "app/pages.h"

#include "models/state/duplicates/duplicatereview.h"
#include "models/state/triage/specreader.h"
#include "models/state/wiring/windowstate.h"
#include "views/common/dialogs.h"
#include "views/compare/comparepage.h"
#include "views/compare/pairpane.h"
#include "views/compare/releasespane.h"
#include "views/compare/reportpane.h"
#include "views/decide/decidepane.h"
#include "views/duplicates/duplicatespage.h"
#include "views/list/findingtable.h"
#include "views/list/listpane.h"
#include "views/list/sidebar.h"
#include "views/machines/machinespage.h"
#include "views/qualify/releasedialog.h"
#include "views/qualify/suitedialog.h"
#include "views/record/findingheader.h"
#include "views/spec/specpane.h"
#include "views/suites/suitespage.h"
#include "views/tickets/ticketspage.h"
#include "views/triage/evidencepane.h"
#include "views/triage/programpane.h"
#include "views/triage/similarpane.h"
#include "views/triage/triagepage.h"

#include <QLineEdit>
#include <QStackedLayout>
#include <QTabBar>

namespace faultline {

Pages::Pages(WindowState& state)
    : m_state(state), m_tabs(new QTabBar), m_stack(new QStackedLayout), m_triage(makeTriage())
{
    m_tabs->setObjectName(u"pages"_s);
    m_tabs->setAccessibleName(u"Pages"_s);
    m_tabs->setFocusPolicy(Qt::NoFocus);
    for (const QString& title :
         {u"Triage"_s, u"Compare"_s, u"Results"_s, u"Machines"_s, u"Tickets"_s, u"Duplicates"_s}) {
        m_tabs->addTab(title);
    }
    connect(m_tabs, &QTabBar::currentChanged, this, &Pages::show);
    connect(&state.comparisons, &ComparisonLoader::releaseChecked, this, [this] {
        if (m_stack->count() == Compare) {
            m_stack->addWidget(makePage(Compare));
        }
        static_cast<ComparePage*>(m_stack->widget(Compare))->showReport();
        // The triager must not be taken away from a finding.
        if (isOnTriage()) {
            m_state.notifier.showNotice(u"The new release has been checked. Its report is on the Compare page."_s);
        } else {
            show(Compare);
        }
    });
}

int Pages::current() const
{
    return m_stack->currentIndex();
}

void Pages::focusSearchField()
{
    static const QRegularExpression name(u"search"_s, QRegularExpression::CaseInsensitiveOption);
    for (QLineEdit* field : m_stack->currentWidget()->findChildren<QLineEdit*>(name)) {
        if (field->isVisible()) {
            field->selectAll();
            field->setFocus();
            return;
        }
    }
    m_state.notifier.showStatus(u"There is nothing to search here. Ctrl+K searches the findings."_s);
}

bool Pages::isOnTriage() const
{
    return m_stack->currentIndex() == Triage;
}

TicketsPage* Pages::shownTickets() const
{
    return qobject_cast<TicketsPage*>(m_stack->currentWidget());
}

DuplicatesPage* Pages::shownDuplicates() const
{
    return qobject_cast<DuplicatesPage*>(m_stack->currentWidget());
}

void Pages::showPair(const QString& oneId, const QString& otherId)
{
    show(Duplicates);
    shownDuplicates()->review().choose(oneId, otherId);
}

void Pages::show(int page)
{
    if (page == m_stack->currentIndex()) {
        return;
    }
    while (page >= m_stack->count()) {
        m_stack->addWidget(makePage(m_stack->count()));
    }
    m_stack->setCurrentIndex(page);
    m_tabs->setCurrentIndex(page);
    // Qt would give the focus back to the field that last had it, and stray keys would change a decision.
    if (page != Triage) {
        m_stack->currentWidget()->setFocus();
    } else if (m_triage->list().isVisible()) {
        m_triage->list().table().setFocus();
    }
    emit shown();
}

void Pages::showFinding(const QString& id)
{
    show(Triage);
    m_state.current.reveal(id);
}

void Pages::runSuite()
{
    auto* dialog = new SuiteDialog(m_state.suiteRuns, m_tabs->window());
    connect(dialog, &QDialog::accepted, this, [this] { show(Suites); });
    dialogs::open(dialog);
}

void Pages::checkRelease(const Toolchain& release)
{
    auto* dialog = new ReleaseDialog(m_state.suiteRuns, m_state.machineEditor, release, m_tabs->window());
    connect(dialog, &QDialog::accepted, this, [this] { show(Compare); });
    dialogs::open(dialog);
}

TriagePage* Pages::makeTriage()
{
    WindowState& state = m_state;
    const auto makeSpec = [&state] {
        auto* reader =
            new SpecReader(state.thread, state.imports, state.knownSpecs, state.current, state.editor, state.notifier);
        auto* pane = new SpecPane(*reader);
        reader->setParent(pane);
        return pane;
    };
    auto* similar = new SimilarPane(state.similar, state.current, state.editor);
    const TriagePage::Panes panes{
        new Sidebar(state.list, state.queueCounts),
        new ListPane(state.list, state.current, state.editor),
        new FindingHeader(state.current, state.editor, state.inbox, state.notifier),
        new EvidencePane(state.current, state.editor, state.inbox, state.machines, state.openJobs, state.notifier),
        new ProgramPane(state.list, state.current, state.editor, state.notifier),
        new DecidePane(state.list, state.current, state.editor, similar),
        makeSpec,
    };
    connect(similar, &SimilarPane::comparisonRequested, panes.program, &ProgramPane::showDiff);
    connect(similar, &SimilarPane::pairRequested, this, &Pages::showPair);
    connect(panes.list, &ListPane::allReadRequested, this, [&state] { state.inbox.markRead(state.list.listedIds()); });
    return new TriagePage(state.workspace, state.list, state.current, panes);
}

QWidget* Pages::makePage(int page)
{
    WindowState& state = m_state;
    if (page == Compare) {
        auto* releases = new ReleasesPane(state.releases, state.launcher, state.exporter);
        auto* compare = new ComparePage(state.comparisons, new PairPane(state.pair, state.launcher, state.exporter),
                                        releases, new ReportPane(state.pair, state.pairReport, state.exporter));
        connect(releases, &ReleasesPane::checkRequested, this,
                [this](const QString& family) { checkRelease({family}); });
        connect(compare, &ComparePage::importRequested, this, &Pages::importRequested);
        connect(compare, &ComparePage::demoRequested, this, &Pages::demoRequested);
        connect(compare, &ComparePage::findingRequested, this, &Pages::showFinding);
        return compare;
    }
    if (page == Suites) {
        auto* suites = new SuitesPage(state.suites, state.buckets, state.list, state.editor, state.exporter);
        connect(suites, &SuitesPage::importRequested, this, &Pages::importRequested);
        connect(suites, &SuitesPage::runRequested, this, &Pages::runSuite);
        connect(suites, &SuitesPage::findingRequested, this, &Pages::showFinding);
        return suites;
    }
    if (page == Tickets) {
        auto* tickets = new TicketsPage(state.tickets, state.editor, state.notifier);
        connect(tickets, &TicketsPage::findingRequested, this, &Pages::showFinding);
        connect(tickets, &TicketsPage::triageRequested, this, [this] { show(Triage); });
        return tickets;
    }
    if (page == Duplicates) {
        auto* review =
            new DuplicateReview(state.thread, state.guard, state.list, state.editor, state.undo, state.notifier);
        auto* duplicates = new DuplicatesPage(*review);
        review->setParent(duplicates);
        connect(duplicates, &DuplicatesPage::findingRequested, this, &Pages::showFinding);
        connect(duplicates, &DuplicatesPage::triageRequested, this, [this] { show(Triage); });
        return duplicates;
    }
    auto* machines = new MachinesPage(state.machines, state.machineEditor, state.connectionTests, state.discoveries);
    connect(machines, &MachinesPage::checkRequested, this, &Pages::checkRelease);
    return machines;
}

} // namespace faultline
