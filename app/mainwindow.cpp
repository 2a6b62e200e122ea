#include "app/mainwindow.h"

#include "app/windowmemory.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/compare/comparepage.h"
#include "views/decide/decidepane.h"
#include "views/machines/machinespage.h"
#include "views/rerun/jobbar.h"
#include "views/rerun/promptdialog.h"
#include "views/rerun/rerundialog.h"
#include "views/suites/labelsdialog.h"
#include "views/suites/suitespage.h"
#include "views/tickets/composer.h"
#include "views/tickets/ticketspane.h"
#include "views/transfer/importbar.h"
#include "views/triage/evidencepane.h"
#include "views/triage/matrixview.h"
#include "views/triage/newfindingdialog.h"
#include "views/triage/programpane.h"
#include "views/triage/triagepage.h"
#include "views/welcome/workspacebar.h"

#include <QCloseEvent>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMimeData>
#include <QStackedLayout>
#include <QStatusBar>
#include <QTabBar>

namespace faultline {
namespace {

constexpr int messageMilliseconds = 8000;
constexpr QSize usualSize(1440, 900);
const QString lossWarning = u"That edit is not stored. Mend it, or quit or switch workspace again to lose it."_s;

QStringList localFiles(const QMimeData* data)
{
    QStringList paths;
    for (const QUrl& url : data->urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(const QString& workspace, Memory remembering, QWidget* parent)
    : QMainWindow(parent), m_memory(remembering)
{
    openWorkspace(workspace, Workspace::Missing::Create); // It is read while the widgets are made.
    // Before any widget is made, since it sets the style.
    Theme& theme = Theme::instance();
    m_banner = new Banner(u"errors"_s, Tone::Failure);
    m_pageTabs = new QTabBar;
    m_pageTabs->setObjectName(u"pages"_s);
    m_pageTabs->setAccessibleName(u"Pages"_s);
    m_pageTabs->setFocusPolicy(Qt::NoFocus);
    for (const QString& title : {u"Triage"_s, u"Compare"_s, u"Results"_s, u"Machines"_s}) {
        m_pageTabs->addTab(title);
    }
    menuBar()->setCornerWidget(m_pageTabs);
    m_pages = new QStackedLayout;
    m_triage = new TriagePage(m_desk);
    auto* notices = new Banner(u"notices"_s, Tone::Warning);
    m_jobBar = new JobBar(m_desk);
    setCentralWidget(new QWidget);
    QVBoxLayout* layout = widgets::stack(centralWidget());
    auto* workspaceBar = new WorkspaceBar(m_desk);
    layout->addWidget(workspaceBar);
    layout->addWidget(m_banner);
    layout->addWidget(notices);
    layout->addWidget(new ImportBar(m_desk));
    layout->addLayout(m_pages, 1);
    m_pages->addWidget(m_triage);
    layout->addWidget(m_jobBar);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setContentsMargins(widgets::gap, 0, widgets::gap, 0);
    statusBar()->addPermanentWidget(widgets::label(u"workspacePath"_s, u"muted"_s));
    setWindowTitle(u"Faultline"_s);
    QGuiApplication::setWindowIcon(QIcon(u":/icons/faultline.svg"_s));
    resize(m_memory == Memory::Fresh ? usualSize : usualSize.boundedTo(widgets::roomOnScreen(*this)));
    // A text field would take a dropped file for text to insert.
    for (QWidget* child : findChildren<QWidget*>()) {
        child->setAcceptDrops(false);
    }
    setAcceptDrops(true);

    if (m_memory == Memory::Remember) {
        const QSettings settings = memory::settings();
        theme.setAppearance(fromKey<Appearance>(settings.value("appearance").toString()).value_or(Appearance::System));
        restoreGeometry(settings.value("geometry").toByteArray());
        m_triage->restoreLayout(settings);
    }
    addFileMenu();
    addEditMenu();
    addFindingMenu();
    addRunMenu();
    addViewMenu();
    addHelpMenu();
    theme.applyStyleSheet();

    connect(m_banner->addButton(u"dismissErrors"_s, u"Dismiss"_s), &QPushButton::clicked, this,
            [this] { m_banner->setText({}); });
    connect(&m_desk, &Desk::failed, this, [this](const QString& message) {
        m_failed = true;
        m_banner->addText(message);
    });
    connect(notices->addButton(u"dismissNotices"_s, u"Dismiss"_s), &QPushButton::clicked, this,
            [notices] { notices->setText({}); });
    connect(&m_desk, &Desk::notice, notices, &Banner::addText);
    connect(&m_desk.jobs(), &Jobs::prompted, this,
            [this](const QString& machine, Prompt* prompt) { showPrompt(machine, prompt, this); });
    connect(&m_desk.imports(), &Imports::finished, this, &MainWindow::showImported);
    connect(m_pageTabs, &QTabBar::currentChanged, this, &MainWindow::showPage);
    connect(&m_desk, &Desk::stored, this, [this] {
        if (std::exchange(m_warnedOfLoss, false)) {
            m_banner->removeText(lossWarning);
        }
    });
    connect(&m_desk, &Desk::errorCleared, m_banner, &Banner::removeText);
    connect(&m_desk, &Desk::statusMessage, this,
            [this](const QString& message) { statusBar()->showMessage(message, messageMilliseconds); });
    connect(&m_desk.workspaceThread(), &WorkspaceThread::opened, this, &MainWindow::showWorkspace);
    connectWelcome(*workspaceBar);
    connect(m_triage, &TriagePage::specificationRequested, this, &MainWindow::chooseSpecification);
    connect(&m_triage->decide().tickets(), &TicketsPane::composeRequested, this, &MainWindow::writeTicket);
    connect(&m_triage->results(), &EvidencePane::rerunRequested, this, [this] { rerun(); });
    connect(&m_triage->program(), &ProgramPane::trialRequested, this, [this] { rerun(); });
}

MainWindow::~MainWindow()
{
    if (!m_leaving) {
        m_desk.flushEdits();
    }
    // The pages hold a reference to the desk, which as a member would go first.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

void MainWindow::showPage(int page)
{
    if (page == m_pages->currentIndex()) {
        return;
    }
    while (page >= m_pages->count()) {
        m_pages->addWidget(makePage(m_pages->count()));
    }
    m_pages->setCurrentIndex(page);
    m_pageTabs->setCurrentIndex(page);
    if (page != Triage) {
        m_pages->currentWidget()->setFocus();
    }
}

QWidget* MainWindow::makePage(int page)
{
    if (page == Compare) {
        auto* compare = new ComparePage(m_desk);
        connect(compare, &ComparePage::importRequested, this, &MainWindow::chooseImport);
        connect(compare, &ComparePage::demoRequested, this, &MainWindow::openDemo);
        connect(compare, &ComparePage::findingRequested, this, &MainWindow::showFinding);
        connect(compare, &ComparePage::releaseChecked, this, [this] {
            // Not while the triager is at work on another page.
            m_pages->currentIndex() == Triage
                ? emit m_desk.notice(u"The new release has been checked. Its comparison is on the Compare page."_s)
                : showPage(Compare);
        });
        return compare;
    }
    if (page == Suites) {
        auto* results = new SuitesPage(m_desk);
        connect(results, &SuitesPage::findingRequested, this, &MainWindow::showFinding);
        connect(results, &SuitesPage::importRequested, this, &MainWindow::chooseImport);
        return results;
    }
    return new MachinesPage(m_desk);
}

void MainWindow::showFinding(const QString& id)
{
    showPage(Triage);
    m_desk.reveal(id);
}

void MainWindow::showImported(const ImportOutcome& report)
{
    if (report.suiteResults + report.knownSuiteFiles > 0 && report.added.isEmpty()) {
        showPage(Suites);
    }
    if (m_memory == Memory::Remember) {
        askForLabels(m_desk, report.unlabelled, this);
    }
}

void MainWindow::chooseAppearance(Appearance appearance)
{
    Theme::instance().setAppearance(appearance);
    memory::settings().setValue("appearance", keyOf(appearance));
}

void MainWindow::chooseImport()
{
    dialogs::chooseFiles(
        this, u"Import Files"_s, QFileDialog::ExistingFiles,
        u"Pages, issue data, results and workspaces (*.txt *.md *.json *.jsonl *.gz *.xml *.sum *.faultline)"_s,
        [this](const QStringList& paths) { m_desk.importPaths(paths); });
}

void MainWindow::chooseSpecification()
{
    dialogs::chooseFiles(this, u"Register a Specification"_s, QFileDialog::ExistingFiles,
                         u"OpenMP or OpenACC specifications (*.pdf)"_s,
                         [this](const QStringList& paths) { m_desk.importPaths(paths); });
}

void MainWindow::chooseCheckout()
{
    dialogs::chooseFolder(this, u"Import Checkout or Folder"_s,
                          [this](const QString& path) { m_desk.importPaths({path}); });
}

void MainWindow::newFinding(const QStringList& paths)
{
    showPage(Triage);
    dialogs::open(new NewFindingDialog(m_desk, {.paths = paths}, this));
}

void MainWindow::writeTicket()
{
    m_desk.whenFlushed(this, [this] {
        if (m_desk.current()) {
            auto* composer = new Composer(m_desk, this);
            connect(composer, &Composer::remedyRequested, this, &MainWindow::mend);
            dialogs::open(composer);
        }
    });
}

void MainWindow::mend(const tickets::Shortfall& shortfall)
{
    using Remedy = tickets::Shortfall::Remedy;
    DecidePane& decide = m_triage->decide();
    switch (shortfall.remedy) {
    case Remedy::Rule: decide.focusField(Field::Verdict); break;
    case Remedy::Cite: decide.focusField(Field::Citations); break;
    case Remedy::Gate: rerun(RunOptions::Kind::Gate, shortfall.cellKeys); break;
    case Remedy::Rerun: rerun(RunOptions::Kind::Plain, shortfall.cellKeys); break;
    case Remedy::Control: m_triage->program().edit(); break;
    case Remedy::Check: decide.focusField(Field::Check); break;
    default: decide.setCurrentWidget(&decide.tickets());
    }
}

void MainWindow::rerun(std::optional<RunOptions::Kind> kind, const QList<CellKey>& cellKeys)
{
    using enum RunOptions::Kind;
    // The plan must use a check or flags that are still being typed, so it waits for their snapshot.
    m_desk.whenFlushed(this, [this, kind, cellKeys] {
        if (!m_desk.current() || findChild<RerunDialog*>()) {
            return;
        }
        m_triage->showMatrix();
        auto* dialog =
            new RerunDialog(m_desk, cellKeys.isEmpty() ? m_triage->results().matrix().selectedCells() : cellKeys,
                            kind.value_or(m_desk.current()->values.draft ? Trial : Plain), this);
        connect(dialog, &RerunDialog::machinesRequested, this, [this] { showPage(Machines); });
        connect(dialog, &RerunDialog::launched, this, [this](RunOptions::Kind launched) {
            if (launched != Plain) {
                m_triage->results().showSideMatrix(launched == Gate    ? SideMatrixKind::Gate
                                                   : launched == Sweep ? SideMatrixKind::Sweep
                                                                       : SideMatrixKind::Draft);
            }
        });
        dialogs::open(dialog);
    });
}

void MainWindow::whenStored(std::function<void()> leave)
{
    m_failed = false;
    m_desk.whenFlushed(this, [this, leave = std::move(leave)] {
        m_warnedOfLoss = m_failed && !m_warnedOfLoss;
        m_warnedOfLoss ? m_banner->addText(lossWarning) : leave();
    });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_desk.imports().cancel();
    if (!m_leaving) {
        m_desk.flushEdits();
    }
    if (!m_leaving && m_desk.workspaceThread().hasWritesPending()) {
        whenStored([this] {
            m_leaving = true;
            close();
        });
        event->ignore();
        return;
    }
    if (m_memory == Memory::Remember) {
        QSettings settings = memory::settings();
        settings.setValue("geometry", saveGeometry());
        m_triage->saveLayout(settings);
        rememberSelection();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localFiles(event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    take(localFiles(event->mimeData()));
}

void MainWindow::take(const QStringList& paths)
{
    if (std::ranges::any_of(paths, [](const QString& path) { return compiledLanguage(path).has_value(); })) {
        newFinding(paths);
    } else if (paths.size() == 1 && paths.first().endsWith(u".faultline")) {
        askToOpenOrMerge(paths.first());
    } else {
        m_desk.importPaths(paths);
    }
}

} // namespace faultline
