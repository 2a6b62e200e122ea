#include "app/workspaceswitcher.h"

#include "models/state/lossguard.h"
#include "models/state/wiring/windowstate.h"
#include "models/workspace/demo.h"
#include "views/common/dialogs.h"

#include <QMessageBox>
#include <QPushButton>

namespace faultline {
namespace {

const QString workspaceFilter = u"Faultline workspaces (*.faultline *.db *.sqlite)"_s;

} // namespace

WorkspaceSwitcher::WorkspaceSwitcher(WindowState& state, LossGuard& lossGuard, memory::Mode mode, QWidget* window)
    : m_state(state), m_lossGuard(lossGuard), m_memory(mode), m_window(window)
{
    connect(&state.workspace, &OpenWorkspace::leftWithoutWorkspace, this, &WorkspaceSwitcher::recentChanged);
    connect(&state.workspace, &OpenWorkspace::opened, this, [this] {
        if (m_memory == memory::Mode::Remember) {
            memory::addRecentWorkspace(m_state.workspace.path());
        }
        emit recentChanged();
    });
}

void WorkspaceSwitcher::clearRecent()
{
    memory::clearRecentWorkspaces();
    emit recentChanged();
}

QStringList WorkspaceSwitcher::otherWorkspaces() const
{
    QStringList paths = m_memory == memory::Mode::Remember ? memory::recentWorkspaces() : QStringList();
    paths.removeAll(QFileInfo(m_state.workspace.path()).absoluteFilePath());
    return paths;
}

void WorkspaceSwitcher::rememberSelection() const
{
    if (m_memory == memory::Mode::Remember && m_state.current.finding()) {
        memory::setSelectionIn(m_state.workspace.path(), {m_state.list.query(), m_state.current.selectedId()});
    }
}

void WorkspaceSwitcher::openWorkspace(const QString& path, Workspace::Missing missing)
{
    rememberSelection();
    m_state.workspace.open(path, missing, m_memory == memory::Mode::Remember ? memory::selectionIn(path) : Selected());
}

void WorkspaceSwitcher::switchTo(const QString& path, Workspace::Missing missing)
{
    m_lossGuard.whenStored([this, path, missing] {
        emit switching();
        openWorkspace(path, missing);
    });
}

void WorkspaceSwitcher::chooseWorkspace(Workspace::Missing missing)
{
    const bool isNew = missing == Workspace::Missing::Create;
    dialogs::chooseFiles(m_window, isNew ? u"New Workspace"_s : u"Open Workspace"_s,
                         isNew ? QFileDialog::AnyFile : QFileDialog::ExistingFile, workspaceFilter,
                         [this, missing](const QStringList& paths) { switchTo(paths.value(0), missing); });
}

void WorkspaceSwitcher::chooseCopy(const std::function<void(const QString&)>& saved)
{
    dialogs::chooseFiles(m_window, u"Save a Copy of the Workspace"_s, QFileDialog::AnyFile, workspaceFilter,
                         [this, saved](const QStringList& paths) {
                             if (const Result<> whole = m_state.imports.checkNoneIsRunning(); !whole) {
                                 m_state.notifier.report(whole);
                                 return;
                             }
                             m_state.workspace.saveCopy(
                                 paths.value(0), this, [this, saved, paths](const Result<>& copied) {
                                     m_state.notifier.report(copied.transform([&] { saved(paths.value(0)); }));
                                 });
                         });
}

void WorkspaceSwitcher::askToOpenOrMerge(const QString& path)
{
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, u"Open or Merge"_s,
        u"Open %1, or merge it into this workspace? A merge cannot be undone."_s.arg(QFileInfo(path).fileName()),
        QMessageBox::Cancel, m_window);
    box->setTextFormat(Qt::PlainText);
    QPushButton* open = box->addButton(u"&Open"_s, QMessageBox::AcceptRole);
    QPushButton* merge = box->addButton(u"&Merge"_s, QMessageBox::AcceptRole);
    open->setObjectName(u"accept"_s);
    merge->setObjectName(u"merge"_s);
    box->setDefaultButton(open);
    connect(open, &QPushButton::clicked, this, [this, path] { switchTo(path); });
    connect(merge, &QPushButton::clicked, this, [this, path] { m_state.importer.importPaths({path}); });
    dialogs::open(box);
}

void WorkspaceSwitcher::openDemo()
{
    m_beforeDemo = m_state.workspace.isDemo() ? m_beforeDemo : m_state.workspace.path();
    switchTo(demo::path(), Workspace::Missing::Create);
}

void WorkspaceSwitcher::leaveDemo()
{
    if (m_beforeDemo.isEmpty()) {
        switchTo(Workspace::defaultPath(), Workspace::Missing::Create);
    } else {
        switchTo(m_beforeDemo);
    }
}

} // namespace faultline
