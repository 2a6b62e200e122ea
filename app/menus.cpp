// The window's menus and their keys.

#include "app/mainwindow.h"

#include "models/items/tables.h"
#include "models/workspace/edit/draftedits.h"
#include "views/code/findbar.h"
#include "views/commands/palette.h"
#include "views/commands/shortcutsheet.h"
#include "views/common/dialogs.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/compare/bisectdialog.h"
#include "views/decide/decidepane.h"
#include "views/list/findingtable.h"
#include "views/list/listpane.h"
#include "views/rerun/batchdialog.h"
#include "views/rerun/jobbar.h"
#include "views/rerun/reduceaction.h"
#include "views/transfer/reportexport.h"
#include "views/transfer/writebackdialog.h"
#include "views/triage/evidencepane.h"
#include "views/triage/matrixview.h"
#include "views/triage/programpane.h"
#include "views/triage/triagepage.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QStackedLayout>

namespace faultline {

template <class Act>
QAction* MainWindow::addListAction(QMenu* menu, const QString& text, const QKeySequence& key, Act act)
{
    QAction* action = menu->addAction(text, key, this, [this, act] {
        if (m_pages->currentIndex() != Triage) {
            showPage(Triage); // No key changes a finding that is out of sight.
        } else if (m_desk.showsSelection()) {
            act();
        } else {
            // A key that follows a move to another finding is meant for that one, even if it is not on display yet.
            m_desk.selectFirstIfHidden();
            m_desk.whenFlushed(this, act);
        }
    });
    action->setEnabled(false);
    connect(&m_desk, &Desk::currentChanged, action,
            [this, action] { action->setEnabled(m_desk.current() != nullptr); });
    return action;
}

template <class Act>
QAction* MainWindow::addFindingAction(QMenu* menu, const QString& text, const QKeySequence& key, Act act)
{
    return addListAction(menu, text, key, [this, act] {
        // In the table, a finding that has dropped off the list is nowhere on screen. It is shown before any key
        // changes it.
        const bool isInSight = !m_triage->isListWide() || m_desk.list().indexOf(m_desk.selectedId()).isValid();
        m_triage->setListWide(false);
        if (isInSight) {
            act();
        }
    });
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(u"&File"_s);
    menu->addAction(u"&New Finding…"_s, Qt::CTRL | Qt::Key_N, this, [this] { newFinding({}); });
    menu->addAction(u"Import &Checkout or Folder…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_I, this,
                    &MainWindow::chooseCheckout);
    menu->addAction(u"&Import Files…"_s, Qt::CTRL | Qt::Key_I, this, &MainWindow::chooseImport);
    menu->addAction(u"Register a &Specification…"_s, this, &MainWindow::chooseSpecification);
    menu->addAction(u"Re&fresh Checkouts"_s, Qt::Key_F5, &m_desk, &Desk::refreshCheckouts);
    menu->addSeparator();
    menu->addAction(u"Write Edits &Back…"_s, Qt::CTRL | Qt::Key_B, this,
                    [this] { dialogs::open(new WriteBackDialog(m_desk, this)); });
    const auto addExport = [&](const QString& text, const QString& filter, const QString& name,
                               Workspace::Export what) {
        menu->addAction(text, this, [=, this] {
            dialogs::chooseFileToWrite(this, u"Export"_s, filter, name,
                                       [this, what](const QString& path) { m_desk.exportTo(path, what); });
        });
    };
    addFindingAction(menu, u"Export the &Matrix…"_s, {},
                     [this] { exportReport(m_desk, tables::matrix(m_desk.current()), u"matrix"_s, this); });
    addExport(u"Export &Reruns as Result Rows…"_s, u"Result rows (*.jsonl.gz *.jsonl)"_s, u"reruns.jsonl.gz"_s,
              Workspace::Export::Reruns);
    addExport(u"&Export Workspace as JSON…"_s, u"JSON (*.json)"_s, u"workspace.json"_s, Workspace::Export::Everything);
    menu->addSeparator();
    addWorkspaceActions(menu);
    menu->addSeparator();
    menu->addAction(u"&Quit"_s, Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu(u"&Edit"_s);
    const auto replay = [this](EditKind kind) {
        m_pages->currentIndex() == Triage ? m_desk.replay(kind) : showPage(Triage);
    };
    QAction* undo = menu->addAction(u"&Undo"_s, Qt::CTRL | Qt::Key_Z, this, [replay] { replay(EditKind::Undo); });
    QAction* redo =
        menu->addAction(u"&Redo"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_Z, this, [replay] { replay(EditKind::Redo); });
    connect(&m_desk, &Desk::refreshed, this, [this, undo, redo] {
        const auto show = [](QAction* action, const QString& verb, const std::optional<UndoStep>& step) {
            action->setEnabled(step.has_value());
            action->setText(step ? verb + u' ' + widgets::withoutMnemonics(step->label()) : verb);
        };
        show(undo, u"&Undo"_s, m_desk.undoState().undo);
        show(redo, u"&Redo"_s, m_desk.undoState().redo);
    });
    // A key that follows an edit at once must not find its action still disabled.
    connect(&m_desk, &Desk::editing, this, [undo, redo] {
        undo->setEnabled(true);
        redo->setEnabled(true);
    });
    connect(menu, &QMenu::aboutToShow, &m_desk, &Desk::noteUndoStateShown);

    menu->addSeparator();
    ListPane* list = &m_triage->list();
    menu->addAction(u"&Search Findings"_s, Qt::CTRL | Qt::Key_K, list, [this, list] {
        showPage(Triage);
        list->focusSearch();
    });
    addListAction(menu, u"Fi&lter…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_F, [list] { list->openFilters(); });
    addListAction(menu, u"Sa&ved Searches…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_K, [list] { list->openSavedSearches(); });
    list->table().addAction(
        addListAction(menu, u"&Edit Selected Findings…"_s, Qt::CTRL | Qt::Key_E, [list] { list->editSelection(); }));
    list->table().setContextMenuPolicy(Qt::ActionsContextMenu);
    menu->addSeparator();
    const auto addFind = [&](const QString& text, const QKeySequence& key, void (FindBar::*act)()) {
        addFindingAction(menu, text, key, [program = &m_triage->program(), act] {
            program->showProgram();
            (program->findBar().*act)();
        });
    };
    addFind(u"&Find in Program"_s, Qt::CTRL | Qt::Key_F, &FindBar::open);
    addFind(u"Find &Next"_s, Qt::Key_F3, &FindBar::findNext);
    addFind(u"Find &Previous"_s, Qt::SHIFT | Qt::Key_F3, &FindBar::findPrevious);
    addFindingAction(menu, u"&Copy Program"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_C,
                     [this] { m_triage->program().copyProgram(); });
}

void MainWindow::addFindingMenu()
{
    QMenu* menu = menuBar()->addMenu(u"F&inding"_s);
    DecidePane* decide = &m_triage->decide();
    int digit = Qt::Key_1;
    for (const EnumName<Legality>& word : enumNames(Legality{})) {
        addFindingAction(menu, u"Rule &"_s + word.label.toString(), Qt::CTRL | Qt::Key(digit++),
                         [decide, list = &m_triage->list(), value = word.value] {
                             list->table().selectedIds().size() > 1 ? list->editSelection(value) : decide->rule(value);
                         });
    }
    menu->addSeparator();
    const auto addField = [&](const QString& text, const QKeySequence& key, Field field) {
        addFindingAction(menu, text, key, [decide, field] { decide->focusField(field); });
    };
    addField(u"Add &Citation"_s, Qt::CTRL | Qt::Key_L, Field::Citations);
    addFindingAction(menu, u"Look Up in the Specification"_s, Qt::Key_F1, [this] { m_triage->lookUp(); });
    addFindingAction(menu, u"Write a Ticket…"_s, Qt::Key_F9, [this] { writeTicket(); });
    addField(u"Edit &Title"_s, Qt::Key_F2, Field::Title);
    addField(u"Edit Su&mmary"_s, Qt::SHIFT | Qt::Key_F2, Field::Summary);
    addField(u"Edit Tick&ets"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_T, Field::Tickets);
    addField(u"Edit N&otes"_s, Qt::CTRL | Qt::Key_M, Field::Notes);
    addField(u"Edit &Workaround"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_W, Field::Workaround);
    addField(u"Mark &Same As"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_S, Field::SameAs);
    addField(u"Set Dis&position"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_D, Field::Disposition);
    addField(u"Edit Chec&k"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_E, Field::Check);
    addFindingAction(menu, u"Show &History"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_H, [decide] { decide->showHistory(); });
    menu->addSeparator();
    addFindingAction(menu, u"Edit the Program in a Draft"_s, Qt::Key_F4, [this] { m_triage->program().edit(); });
    QAction* restore =
        addFindingAction(menu, u"Restore the Source's Program"_s, {}, [this] { m_desk.edit(edits::restoreProgram()); });
    connect(menu, &QMenu::aboutToShow, restore, [this, restore] {
        restore->setEnabled(m_desk.current() &&
                            m_desk.current()->values.program != m_desk.current()->undecided.program);
    });
    addFindingAction(menu, u"Compare Pro&grams"_s, Qt::CTRL | Qt::Key_D, [this] { m_triage->program().showDiff(); });
    addFindingAction(menu, u"Show Simil&ar Findings"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_A, [this] {
        m_triage->program().showProgram();
        m_triage->showMatrix();
        m_triage->results().showSimilar();
    });
    m_triage->results().matrix().addAction(addFindingAction(menu, u"Move the &Failing Cell…"_s,
                                                            Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                                                            [this] { m_triage->results().moveCell(); }));
    menu->addSeparator();
    addListAction(menu, u"&Next Finding"_s, Qt::ALT | Qt::Key_Down, [this] { m_triage->list().table().step(1); });
    addListAction(menu, u"Pre&vious Finding"_s, Qt::ALT | Qt::Key_Up, [this] { m_triage->list().table().step(-1); });
}

void MainWindow::addRunMenu()
{
    QMenu* menu = menuBar()->addMenu(u"&Run"_s);
    addFindingAction(menu, u"&Rerun Cells…"_s, Qt::CTRL | Qt::Key_R, [this] { rerun(); });
    addFindingAction(menu, u"Run the &Gate…"_s, Qt::CTRL | Qt::Key_G, [this] { rerun(RunOptions::Kind::Gate); });
    addFindingAction(menu, u"&Sweep Flags or Variables…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                     [this] { rerun(RunOptions::Kind::Sweep); });
    MatrixView* matrix = &m_triage->results().matrix();
    addFindingAction(menu, u"Export a C-&Vise Script…"_s, {},
                     [this, matrix] { chooseReduction(m_desk, matrix->focusedCellKey(), this); });
    addFindingAction(menu, u"Find the Re&lease…"_s, {}, [this, matrix] {
        BisectDialog::openFor(m_desk, m_desk.selectedId(), matrix->focusedCellKey().value_or(CellKey()), this);
    });
    matrix->addActions(menu->actions());
    matrix->setContextMenuPolicy(Qt::ActionsContextMenu);
    addListAction(menu, u"&Fill the Gaps…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_G, [this] {
        m_desk.flushEdits();
        dialogs::open(new BatchDialog(m_desk, u"Fill the Gaps"_s, BatchDialog::gaps(m_desk), this));
    });
    menu->addSeparator();
    QAction* cancel = menu->addAction(u"&Cancel Reruns"_s, Qt::CTRL | Qt::Key_Period, &m_desk.jobs(), &Jobs::cancelAll);
    cancel->setEnabled(false);
    connect(&m_desk.jobs(), &Jobs::changed, cancel,
            [this, cancel] { cancel->setEnabled(!m_desk.jobs().active().isEmpty()); });
    menu->addAction(u"Show or Hide &Output"_s, Qt::CTRL | Qt::Key_J, m_jobBar, &JobBar::toggleOutput);
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(u"&View"_s);
    menu->addAction(u"Tri&age Page"_s, Qt::Key_F6, this, [this] { showPage(Triage); });
    menu->addAction(u"C&ompare Page"_s, Qt::Key_F7, this, [this] { showPage(Compare); });
    menu->addAction(u"Re&sults Page"_s, Qt::Key_F8, this, [this] { showPage(Suites); });
    menu->addAction(u"Ma&chines Page"_s, Qt::CTRL | Qt::Key_Comma, this, [this] { showPage(Machines); });
    menu->addSeparator();
    addListAction(menu, u"List as a &Table"_s, Qt::CTRL | Qt::Key_T,
                  [this] { m_triage->setListWide(!m_triage->isListWide()); });
    menu->addSeparator();
    addListAction(menu, u"Go to L&ist"_s, Qt::ALT | Qt::Key_1, [this] { m_triage->list().table().setFocus(); });
    const auto addPlace = [&](const QString& text, const QKeySequence& key, QWidget* widget) {
        addFindingAction(menu, text, key, [this, widget] {
            m_triage->program().showProgram();
            if (widget != &m_triage->program()) {
                m_triage->showMatrix();
            }
            widget->setFocus();
        });
    };
    addPlace(u"Go to &Matrix"_s, Qt::ALT | Qt::Key_2, &m_triage->results().matrix());
    addPlace(u"Go to &Evidence"_s, Qt::ALT | Qt::Key_3, &m_triage->results().tabs());
    addPlace(u"Go to &Program"_s, Qt::ALT | Qt::Key_4, &m_triage->program());
    addFindingAction(menu, u"Go to &Rulings"_s, Qt::ALT | Qt::Key_5, [this] { m_triage->decide().setFocus(); });
    menu->addSeparator();
    auto* appearances = new QActionGroup(this);
    for (const EnumName<Appearance>& word : enumNames(Appearance{})) {
        QAction* action =
            menu->addAction(word.label.toString(), this, [this, value = word.value] { chooseAppearance(value); });
        action->setCheckable(true);
        action->setActionGroup(appearances);
        connect(menu, &QMenu::aboutToShow, action,
                [action, value = word.value] { action->setChecked(Theme::instance().appearance() == value); });
    }
}

void MainWindow::showPalette()
{
    QList<Palette::Entry> entries;
    for (const MenuCommand& command : commandsIn(*menuBar())) {
        if (command.action->isEnabled()) {
            entries << Palette::Entry{command.name, command.menu, command.keys, [action = command.action] {
                                          if (action) {
                                              action->trigger();
                                          }
                                      }};
        }
    }
    for (const Summary& summary : m_desk.all()) {
        entries << Palette::Entry{summary.title, summary.id, {}, [this, id = summary.id] { showFinding(id); }};
    }
    dialogs::open(new Palette(entries, this));
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(u"&Help"_s);
    menu->addAction(u"Find a &Command…"_s, this, &MainWindow::showPalette)
        ->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_P, Qt::CTRL | Qt::Key_P});
    menu->addAction(u"&Keyboard Shortcuts"_s, Qt::CTRL | Qt::Key_Slash, this,
                    [this] { showShortcutSheet(commandsIn(*menuBar()), this); });
    menu->addAction(u"Try the &Demo"_s, this, &MainWindow::openDemo);
    menu->addSeparator();
    menu->addAction(u"&About Faultline"_s, this, [this] {
        dialogs::open(new QMessageBox(
            QMessageBox::NoIcon, u"About Faultline"_s,
            u"Faultline %1, a workbench for triaging GPU-offload compiler bugs.\n"
            "MIT licence. Built with Qt %2, KSyntaxHighlighting, SQLite, nlohmann_json, simdjson, yaml-cpp, zlib, libarchive, PCRE2 and dtl."_s
                .arg(QApplication::applicationVersion(), QString::fromLatin1(qVersion())),
            QMessageBox::Close, this));
    });
}

} // namespace faultline
