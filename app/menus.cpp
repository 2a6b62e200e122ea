// The window's menus and their keys.

#include "app/mainwindow.h"

#include "views/code/findbar.h"
#include "views/common/dialogs.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/decide/decidepane.h"
#include "views/rerun/jobbar.h"
#include "views/rerun/machinesdialog.h"
#include "views/triage/listpane.h"
#include "views/triage/matrixview.h"
#include "views/triage/programpane.h"
#include "views/triage/resultspane.h"
#include "views/triage/triagepage.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>

namespace faultline {

template <class Act>
void MainWindow::addFindingAction(QMenu* menu, const QString& text, const QKeySequence& key, Act act)
{
    QAction* action = menu->addAction(text, key, this, [this, act] {
        // A key that follows a move to another finding is meant for that one, even if it is not on display yet.
        m_desk.current()->id() == m_desk.selectedId() ? act() : m_desk.whenSettled(this, act);
    });
    action->setEnabled(false);
    connect(&m_desk, &Desk::currentChanged, action,
            [this, action] { action->setEnabled(m_desk.current() != nullptr); });
}

void MainWindow::addFileMenu()
{
    const auto chooseWorkspace = [this](const QString& title, QFileDialog::FileMode mode, Workspace::Missing missing) {
        dialogs::chooseFiles(this, title, mode, u"Faultline workspaces (*.faultline *.db *.sqlite)"_s,
                             [this, missing](const QStringList& paths) {
                                 whenStored([this, paths, missing] { openWorkspace(paths.value(0), missing); });
                             });
    };
    QMenu* menu = menuBar()->addMenu(u"&File"_s);
    menu->addAction(u"&New Finding…"_s, Qt::CTRL | Qt::Key_N, this, [this] { newFinding({}); });
    menu->addAction(u"&Import Pages…"_s, Qt::CTRL | Qt::Key_I, this, &MainWindow::chooseImport);
    menu->addSeparator();
    menu->addAction(u"&Open Workspace…"_s, Qt::CTRL | Qt::Key_O, this,
                    [=] { chooseWorkspace(u"Open Workspace"_s, QFileDialog::ExistingFile, Workspace::Missing::Fail); });
    menu->addAction(u"New &Workspace…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_N, this,
                    [=] { chooseWorkspace(u"New Workspace"_s, QFileDialog::AnyFile, Workspace::Missing::Create); });
    menu->addSeparator();
    menu->addAction(u"&Quit"_s, Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu(u"&Edit"_s);
    QAction* undo = menu->addAction(u"&Undo"_s, Qt::CTRL | Qt::Key_Z, this, [this] { m_desk.replay(EditKind::Undo); });
    QAction* redo =
        menu->addAction(u"&Redo"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_Z, this, [this] { m_desk.replay(EditKind::Redo); });
    connect(&m_desk, &Desk::refreshed, this, [this, undo, redo] {
        const auto show = [](QAction* action, const QString& verb, const std::optional<UndoStep>& step) {
            action->setEnabled(step.has_value());
            action->setText(
                step ? u"%1 %2 of %3"_s.arg(verb, labelOf(step->field), widgets::withoutMnemonics(step->finding))
                     : verb);
        };
        show(undo, u"&Undo"_s, m_desk.undoState().undo);
        show(redo, u"&Redo"_s, m_desk.undoState().redo);
    });

    menu->addSeparator();
    FindBar* find = &m_triage->program().findBar();
    menu->addAction(u"&Search Findings"_s, Qt::CTRL | Qt::Key_K, &m_triage->list(), &ListPane::focusSearch);
    addFindingAction(menu, u"&Find in Program"_s, Qt::CTRL | Qt::Key_F, [find] { find->open(); });
    addFindingAction(menu, u"Find &Next"_s, Qt::Key_F3, [find] { find->findNext(); });
    addFindingAction(menu, u"Find &Previous"_s, Qt::SHIFT | Qt::Key_F3, [find] { find->findPrevious(); });
    addFindingAction(menu, u"&Copy Program"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_C,
                     [this] { m_triage->program().copyProgram(); });
}

void MainWindow::addFindingMenu()
{
    QMenu* menu = menuBar()->addMenu(u"F&inding"_s);
    DecidePane* decide = &m_triage->decide();
    int digit = Qt::Key_1;
    for (const Word<Legality>& word : wordsOf(Legality{})) {
        addFindingAction(menu, u"Rule &"_s + word.label.toString(), Qt::CTRL | Qt::Key(digit++),
                         [decide, value = word.value] { decide->rule(value); });
    }
    menu->addSeparator();
    const auto addField = [&](const QString& text, const QKeySequence& key, Field field) {
        addFindingAction(menu, text, key, [decide, field] { decide->focusField(field); });
    };
    addField(u"Add &Citation"_s, Qt::CTRL | Qt::Key_L, Field::Citations);
    addField(u"Edit &Title"_s, Qt::Key_F2, Field::Title);
    addField(u"Edit N&otes"_s, Qt::CTRL | Qt::Key_M, Field::Notes);
    addField(u"Edit &Workaround"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_W, Field::Workaround);
    addField(u"Mark &Same As"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_S, Field::SameAs);
    addField(u"Set Dis&position"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_D, Field::Disposition);
    addField(u"Edit Chec&k"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_E, Field::Check);
    addFindingAction(menu, u"Show &History"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_H, [decide] { decide->showHistory(); });
    menu->addSeparator();
    addFindingAction(menu, u"&Next Finding"_s, Qt::ALT | Qt::Key_Down, [this] { m_triage->list().step(1); });
    addFindingAction(menu, u"Pre&vious Finding"_s, Qt::ALT | Qt::Key_Up, [this] { m_triage->list().step(-1); });
}

void MainWindow::addRunMenu()
{
    QMenu* menu = menuBar()->addMenu(u"&Run"_s);
    addFindingAction(menu, u"&Rerun Cells…"_s, Qt::CTRL | Qt::Key_R, [this] { rerun(); });
    m_triage->results().matrix().addAction(menu->actions().last());
    m_triage->results().matrix().setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction* cancel = menu->addAction(u"&Cancel Reruns"_s, Qt::CTRL | Qt::Key_Period, &m_desk.jobs(), &Jobs::cancelAll);
    cancel->setEnabled(false);
    connect(&m_desk.jobs(), &Jobs::changed, cancel,
            [this, cancel] { cancel->setEnabled(!m_desk.jobs().active().isEmpty()); });
    menu->addAction(u"Show or Hide &Output"_s, Qt::CTRL | Qt::Key_J, m_jobBar, &JobBar::toggleOutput);
    menu->addSeparator();
    menu->addAction(u"&Machines…"_s, Qt::CTRL | Qt::Key_Comma, this,
                    [this] { dialogs::open(new MachinesDialog(m_desk, this)); });
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(u"&View"_s);
    addFindingAction(menu, u"Go to L&ist"_s, Qt::ALT | Qt::Key_1, [this] { m_triage->list().focusList(); });
    addFindingAction(menu, u"Go to &Matrix"_s, Qt::ALT | Qt::Key_2,
                     [this] { m_triage->results().matrix().setFocus(); });
    addFindingAction(menu, u"Go to &Evidence"_s, Qt::ALT | Qt::Key_3,
                     [this] { m_triage->results().tabs().setFocus(); });
    addFindingAction(menu, u"Go to &Program"_s, Qt::ALT | Qt::Key_4, [this] { m_triage->program().setFocus(); });
    addFindingAction(menu, u"Go to &Rulings"_s, Qt::ALT | Qt::Key_5, [this] { m_triage->decide().setFocus(); });
    menu->addSeparator();
    auto* appearances = new QActionGroup(this);
    for (const Word<Appearance>& word : wordsOf(Appearance{})) {
        QAction* action =
            menu->addAction(word.label.toString(), this, [this, value = word.value] { chooseAppearance(value); });
        action->setCheckable(true);
        action->setActionGroup(appearances);
        connect(menu, &QMenu::aboutToShow, action,
                [action, value = word.value] { action->setChecked(Theme::instance().appearance() == value); });
    }
}

void MainWindow::addHelpMenu()
{
    menuBar()->addMenu(u"&Help"_s)->addAction(u"&About Faultline"_s, this, [this] {
        dialogs::open(
            new QMessageBox(QMessageBox::NoIcon, u"About Faultline"_s,
                            u"Faultline %1, a workbench for triaging GPU-offload compiler bugs.\n"
                            "MIT licence. Built with Qt %2, KSyntaxHighlighting, SQLite and nlohmann_json."_s.arg(
                                QApplication::applicationVersion(), QString::fromLatin1(qVersion())),
                            QMessageBox::Close, this));
    });
}

} // namespace faultline
