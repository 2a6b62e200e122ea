#include "app/mainwindow.h"

#include "app/fileactions.h"
#include "app/findingactions.h"
#include "app/menus.h"
#include "app/pages.h"
#include "models/items/displaytext.h"
#include "models/platform/system.h"
#include "views/commands/fontzoom.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"
#include "views/reduce/reductionbar.h"
#include "views/rerun/jobbar.h"
#include "views/rerun/promptdialog.h"
#include "views/transfer/importbar.h"
#include "views/triage/triagepage.h"
#include "views/welcome/messagebar.h"
#include "views/welcome/welcomepage.h"
#include "views/welcome/workspacebar.h"

#include <QCloseEvent>
#include <QDialog>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenuBar>
#include <QMimeData>
#include <QSocketNotifier>
#include <QStackedLayout>
#include <QStatusBar>
#include <QTabBar>

namespace faultline {
namespace {

constexpr int messageMilliseconds = 8000;
constexpr QSize usualSize(1440, 900);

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
    m_switcher.openWorkspace(workspace, Workspace::Missing::Create); // It is read while the widgets are made.
    Theme& theme = Theme::instance(); // This sets the style, so it must come before any widget is made.

    m_pages = std::make_unique<Pages>(m_state);
    auto* workspaceBar = new WorkspaceBar(m_state.workspace);
    auto* jobBar = new JobBar(m_state.jobs, m_state.openJobs, m_state.workspace, m_state.launcher);
    menuBar()->setCornerWidget(m_pages->tabs());
    setCentralWidget(new QWidget);
    QVBoxLayout* layout = widgets::stack(centralWidget());
    layout->addWidget(workspaceBar);
    layout->addWidget(new MessageBar(m_state.notifier, m_state.workspace));
    layout->addLayout(m_pages->layout(), 1);
    m_pages->layout()->addWidget(&m_pages->triage());
    // These bars come and go by themselves. Above the page, they would move it away from under a click.
    layout->addWidget(new ImportBar(m_state.imports, m_state.importer, m_state.workspace));
    layout->addWidget(makeWaitBar());
    auto* reductionBar = new ReductionBar(m_state.reductions);
    layout->addWidget(reductionBar);
    layout->addWidget(jobBar);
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
        fontzoom::setPercent(settings.value("zoom", fontzoom::actualSize).toInt());
        restoreGeometry(settings.value("geometry").toByteArray());
        m_pages->triage().restoreLayout(settings);
    }
    m_files = std::make_unique<FileActions>(m_state, *m_pages, m_switcher, m_memory, this);
    statusBar()->insertPermanentWidget(0, m_files->makeWriteBackButton());
    m_findings = std::make_unique<FindingActions>(m_state, *m_pages, this);
    connect(reductionBar, &ReductionBar::resumptionRequested, m_findings.get(), &FindingActions::resumeReduction);
    m_menus = std::make_unique<Menus>(
        m_state, Menus::Targets{*m_pages, m_switcher, *m_files, *m_findings, *jobBar, m_lossGuard}, this);
    theme.applyStyleSheet();

    connect(&m_state.workspace, &OpenWorkspace::opened, this, &MainWindow::showWorkspace);
    connect(&m_switcher, &WorkspaceSwitcher::switching, this, [this] { m_pages->show(Pages::Triage); });
    connect(m_pages.get(), &Pages::demoRequested, &m_switcher, &WorkspaceSwitcher::openDemo);
    connect(qApp, &QGuiApplication::commitDataRequest, &m_state.workspace, &OpenWorkspace::flushEdits);
    connectWelcome();
    connectWorkspaceBar(*workspaceBar);
    connectMessages();
}

MainWindow::~MainWindow()
{
    if (!m_leaving) {
        m_state.workspace.flushEdits();
    }
    m_menus.reset(); // They watch the pages' events.
    // The pages and dialogs refer to the state, which as a member would be destroyed before them.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

QWidget* MainWindow::makeWaitBar()
{
    auto* bar = new Banner(u"waiting"_s, Tone::Warning);
    connect(&m_state.waiting, &Waiting::changed, bar, [this, bar] {
        bar->setText(m_state.waiting.message());
        m_pages->triage().setFindingPanesFaded(m_state.waiting.isForSelection());
    });
    return bar;
}

void MainWindow::connectWelcome()
{
    WelcomePage* welcome = &m_pages->triage().welcome();
    connect(welcome, &WelcomePage::demoRequested, &m_switcher, &WorkspaceSwitcher::openDemo);
    connect(welcome, &WelcomePage::checkoutRequested, m_files.get(), &FileActions::chooseCheckout);
    connect(welcome, &WelcomePage::importRequested, m_files.get(), &FileActions::chooseImport);
    connect(welcome, &WelcomePage::captureRequested, m_files.get(), &FileActions::capture);
    connect(welcome, &WelcomePage::pasteRequested, m_files.get(), &FileActions::pasteReport);
    connect(welcome, &WelcomePage::newFindingRequested, this, [this] { m_files->newFinding({}); });
    connect(welcome, &WelcomePage::openRequested, this,
            [this] { m_switcher.chooseWorkspace(Workspace::Missing::Fail); });
    connect(welcome, &WelcomePage::recentRequested, this, [this](const QString& path) { m_switcher.switchTo(path); });
    connect(&m_switcher, &WorkspaceSwitcher::recentChanged, welcome,
            [this, welcome] { welcome->showRecent(m_switcher.otherWorkspaces()); });
}

void MainWindow::connectWorkspaceBar(const WorkspaceBar& bar)
{
    connect(&bar, &WorkspaceBar::captureRequested, m_files.get(), &FileActions::captureDemoProject);
    connect(&bar, &WorkspaceBar::rerunRequested, this, [this] {
        m_pages->show(Pages::Triage);
        m_findings->rerun();
    });
    connect(&bar, &WorkspaceBar::comparisonRequested, this, [this] { m_pages->show(Pages::Compare); });
    connect(&bar, &WorkspaceBar::ticketRequested, this, [this] {
        m_pages->show(Pages::Triage);
        m_findings->writeTicket();
    });
    connect(&bar, &WorkspaceBar::leavingRequested, &m_switcher, &WorkspaceSwitcher::leaveDemo);
    connect(&bar, &WorkspaceBar::copyRequested, this,
            [this] { m_switcher.chooseCopy([this](const QString& path) { m_state.workspace.continueIn(path); }); });
    connect(&bar, &WorkspaceBar::reopeningRequested, this,
            [this] { m_state.workspace.continueIn(m_state.workspace.path()); });
}

void MainWindow::connectMessages()
{
    connect(&m_state.notifier, &Notifier::statusMessage, this,
            [this](const QString& message) { statusBar()->showMessage(message, messageMilliseconds); });
    connect(&m_state.jobs, &Jobs::prompted, this,
            [this](const QString& machine, Prompt* prompt) { showPrompt(machine, prompt, this); });
    connect(&m_lossGuard, &LossGuard::warned, this, [this] {
        m_lossWarning = m_state.notifier.showError(
            u"That edit is not stored. Mend it, or quit or switch workspace again to lose it."_s);
    });
    connect(&m_lossGuard, &LossGuard::warningLifted, this, [this] { m_state.notifier.clearError(m_lossWarning); });
}

void MainWindow::showWorkspace()
{
    const QFileInfo file(m_state.workspace.path());
    const bool isShared = m_state.workspace.storage() == Storage::Shared;
    setWindowTitle(u"%1 — Faultline"_s.arg(file.fileName()));
    auto* label = findChild<QLabel*>(u"workspacePath"_s);
    label->setText(file.fileName() + (isShared ? u" (on a shared file system)"_s : QString()));
    label->setToolTip(displaytext::toolTip(
        file.absoluteFilePath() +
        (isShared ? u"\nIt uses a slower journal here, which is safe between hosts as far as their file locks are."_s
                  : QString())));
}

void MainWindow::take(const QStringList& paths)
{
    m_files->take(paths);
}

void MainWindow::closeOnTermination(const std::function<void()>& closed)
{
    const auto leave = [this, closed] {
        m_leaving = true;
        close();
        closed();
    };
    auto* signal = new QSocketNotifier(platform::watchForTermination(), QSocketNotifier::Read, this);
    connect(signal, &QSocketNotifier::activated, this, [this, signal, leave] {
        signal->setEnabled(false);
        m_state.imports.cancel();
        connect(&m_lossGuard, &LossGuard::warned, this, leave); // Nobody may be there to mend a refused edit.
        m_lossGuard.whenStored(leave);
    });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_state.imports.cancel();
    if (!m_leaving && !m_lossGuard.flushesAtOnce()) {
        m_lossGuard.whenStored([this] {
            m_leaving = true;
            close();
        });
        event->ignore();
        return;
    }
    if (m_memory == Memory::Remember) {
        QSettings settings = memory::settings();
        settings.setValue("geometry", saveGeometry());
        m_pages->triage().saveLayout(settings);
        m_switcher.rememberSelection();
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

} // namespace faultline
