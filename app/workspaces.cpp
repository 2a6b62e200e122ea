// The window's ways from one workspace to another.

#include "app/mainwindow.h"

#include "app/windowmemory.h"
#include "models/items/displaytext.h"
#include "models/workspace/demo.h"
#include "views/common/banner.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/triage/triagepage.h"
#include "views/welcome/welcomepage.h"
#include "views/welcome/workspacebar.h"

#include <QMenu>
#include <QMessageBox>

namespace faultline {
namespace {

const QString workspaceFilter = u"Faultline workspaces (*.faultline *.db *.sqlite)"_s;

} // namespace

void MainWindow::connectWelcome(const WorkspaceBar& bar)
{
    const WelcomePage* welcome = &m_triage->welcome();
    connect(welcome, &WelcomePage::demoRequested, this, &MainWindow::openDemo);
    connect(welcome, &WelcomePage::checkoutRequested, this, &MainWindow::chooseCheckout);
    connect(welcome, &WelcomePage::importRequested, this, &MainWindow::chooseImport);
    connect(welcome, &WelcomePage::newFindingRequested, this, [this] { newFinding({}); });
    connect(welcome, &WelcomePage::openRequested, this, [this] { chooseWorkspace(Workspace::Missing::Fail); });
    connect(welcome, &WelcomePage::recentRequested, this, [this](const QString& path) { switchTo(path); });
    connect(&m_desk, &Desk::leftWithoutWorkspace, this, [this] { m_triage->welcome().showRecent(otherWorkspaces()); });

    connect(&bar, &WorkspaceBar::rerunRequested, this, [this] {
        showPage(Triage);
        rerun();
    });
    connect(&bar, &WorkspaceBar::comparisonRequested, this, [this] { showPage(Compare); });
    connect(&bar, &WorkspaceBar::ticketRequested, this, [this] {
        showPage(Triage);
        writeTicket();
    });
    connect(&bar, &WorkspaceBar::leavingRequested, this, [this] {
        m_beforeDemo.isEmpty() ? switchTo(Workspace::defaultPath(), Workspace::Missing::Create)
                               : switchTo(m_beforeDemo);
    });
    connect(&bar, &WorkspaceBar::copyRequested, this,
            [this] { chooseCopy([this](const QString& path) { m_desk.continueIn(path); }); });
    connect(&bar, &WorkspaceBar::reopeningRequested, this, [this] { m_desk.continueIn(m_desk.path()); });
}

void MainWindow::addWorkspaceActions(QMenu* menu)
{
    menu->addAction(u"&Open Workspace…"_s, Qt::CTRL | Qt::Key_O, this,
                    [this] { chooseWorkspace(Workspace::Missing::Fail); });
    QMenu* recent = menu->addMenu(u"Recen&t Workspaces"_s);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : otherWorkspaces()) {
            const QFileInfo file(path);
            recent->addAction(widgets::withoutMnemonics(u"%1 — %2"_s.arg(file.fileName(), file.path())), this,
                              [this, path] { switchTo(path); });
        }
        const bool hasAny = !recent->isEmpty();
        recent->addSeparator();
        recent
            ->addAction(u"&Clear the List"_s, this,
                        [this] {
                            memory::clearRecentWorkspaces();
                            m_triage->welcome().showRecent({});
                        })
            ->setEnabled(hasAny);
    });
    menu->addAction(u"New &Workspace…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_N, this,
                    [this] { chooseWorkspace(Workspace::Missing::Create); });
    menu->addAction(u"Save a Cop&y of the Workspace…"_s, this, [this] {
        chooseCopy([this](const QString& path) { emit m_desk.statusMessage(u"Saved a copy as %1."_s.arg(path)); });
    });
}

QStringList MainWindow::otherWorkspaces() const
{
    QStringList paths = m_memory == Memory::Remember ? memory::recentWorkspaces() : QStringList();
    paths.removeAll(QFileInfo(m_desk.path()).absoluteFilePath());
    return paths;
}

void MainWindow::chooseWorkspace(Workspace::Missing missing)
{
    const bool isNew = missing == Workspace::Missing::Create;
    dialogs::chooseFiles(this, isNew ? u"New Workspace"_s : u"Open Workspace"_s,
                         isNew ? QFileDialog::AnyFile : QFileDialog::ExistingFile, workspaceFilter,
                         [this, missing](const QStringList& paths) { switchTo(paths.value(0), missing); });
}

void MainWindow::chooseCopy(const std::function<void(const QString&)>& saved)
{
    dialogs::chooseFiles(this, u"Save a Copy of the Workspace"_s, QFileDialog::AnyFile, workspaceFilter,
                         [this, saved](const QStringList& paths) {
                             m_desk.saveCopy(paths.value(0), this, [this, saved, paths](const Result<>& copied) {
                                 m_desk.report(copied.transform([&] { saved(paths.value(0)); }));
                             });
                         });
}

void MainWindow::askToOpenOrMerge(const QString& path)
{
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, u"Open or Merge"_s,
        u"Open %1, or merge it into this workspace? A merge cannot be undone."_s.arg(QFileInfo(path).fileName()),
        QMessageBox::Cancel, this);
    box->setTextFormat(Qt::PlainText);
    QPushButton* open = box->addButton(u"&Open"_s, QMessageBox::AcceptRole);
    QPushButton* merge = box->addButton(u"&Merge"_s, QMessageBox::AcceptRole);
    open->setObjectName(u"accept"_s);
    merge->setObjectName(u"merge"_s);
    box->setDefaultButton(open);
    connect(open, &QPushButton::clicked, this, [this, path] { switchTo(path); });
    connect(merge, &QPushButton::clicked, this, [this, path] { m_desk.importPaths({path}); });
    dialogs::open(box);
}

void MainWindow::openDemo()
{
    m_beforeDemo = m_desk.isDemo() ? m_beforeDemo : m_desk.path();
    switchTo(demo::path(), Workspace::Missing::Create);
}

void MainWindow::switchTo(const QString& path, Workspace::Missing missing)
{
    whenStored([this, path, missing] {
        showPage(Triage);
        openWorkspace(path, missing);
    });
}

void MainWindow::openWorkspace(const QString& path, Workspace::Missing missing)
{
    rememberSelection();
    m_desk.open(path, missing, m_memory == Memory::Remember ? memory::selectionIn(path) : QString());
}

void MainWindow::showWorkspace()
{
    const QFileInfo file(m_desk.path());
    const bool isShared = m_desk.workspaceThread().storage() == Storage::Shared;
    setWindowTitle(u"%1 — Faultline"_s.arg(file.fileName()));
    auto* label = findChild<QLabel*>(u"workspacePath"_s);
    label->setText(file.fileName() + (isShared ? u" (on a shared file system)"_s : QString()));
    label->setToolTip(displaytext::toolTip(
        file.absoluteFilePath() +
        (isShared ? u"\nIt uses a slower journal here, which is safe between hosts as far as their file locks are."_s
                  : QString())));
    m_banner->setText({});
    if (m_memory == Memory::Remember) {
        memory::addRecentWorkspace(m_desk.path());
    }
    m_triage->welcome().showRecent(otherWorkspaces());
}

void MainWindow::rememberSelection() const
{
    if (m_memory == Memory::Remember && m_desk.current()) {
        memory::setSelectionIn(m_desk.path(), m_desk.selectedId());
    }
}

} // namespace faultline
