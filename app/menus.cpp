#include "app/menus.h"

#include "app/fileactions.h"
#include "app/findingactions.h"
#include "app/pages.h"
#include "app/workspaceswitcher.h"
#include "models/domain/workflow/queues.h"
#include "models/items/tables.h"
#include "models/state/duplicates/duplicatereview.h"
#include "models/state/wiring/windowstate.h"
#include "models/workspace/diagnostics.h"
#include "models/workspace/edit/draftedits.h"
#include "views/code/findbar.h"
#include "views/commands/fontzoom.h"
#include "views/commands/livemenu.h"
#include "views/commands/palette.h"
#include "views/commands/shortcutsheet.h"
#include "views/common/dialogs.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/decide/decidepane.h"
#include "views/duplicates/duplicatespage.h"
#include "views/entry/restoredialog.h"
#include "views/help/manualwindow.h"
#include "views/list/findingtable.h"
#include "views/list/listpane.h"
#include "views/list/sidebar.h"
#include "views/record/findingheader.h"
#include "views/record/milestonebar.h"
#include "views/rerun/jobbar.h"
#include "views/tickets/ticketspage.h"
#include "views/transfer/reportexport.h"
#include "views/triage/evidencepane.h"
#include "views/triage/matrixview.h"
#include "views/triage/programpane.h"
#include "views/triage/triagepage.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QMouseEvent>
#include <QShortcut>

namespace faultline {

Menus::Menus(WindowState& state, const Targets& targets, QMainWindow* window)
    : m_state(state),
      m_pages(targets.pages),
      m_switcher(targets.switcher),
      m_files(targets.files),
      m_findings(targets.findings),
      m_jobBar(targets.jobBar),
      m_window(window),
      m_input(state, targets.pages.triage(), targets.lossGuard),
      m_navigation(state, targets.pages)
{
    addFileMenu();
    addEditMenu();
    addFindingMenu();
    addRunMenu();
    addGoMenu();
    addViewMenu();
    addHelpMenu();
    connect(&state.current, &CurrentFinding::changed, this, &Menus::enableListActions);
    connect(&m_pages, &Pages::shown, this, &Menus::enableListActions);
    qApp->installEventFilter(this);
}

LiveMenu* Menus::addMenu(const QString& title)
{
    auto* menu = new LiveMenu(title, m_window->menuBar());
    m_window->menuBar()->addMenu(menu);
    return menu;
}

QAction* Menus::addListAction(QMenu* menu, const QString& text, const QKeySequence& key,
                              const std::function<void()>& act, Timing timing)
{
    QAction* action = menu->addAction(text, key);
    connect(action, &QAction::triggered, this, [this, action, act, timing] {
        (m_input.*timing)({action->iconText(), act}); // The icon text is the text without its mnemonic.
    });
    action->setEnabled(false);
    m_listActions << action;
    return action;
}

/// No key changes a finding that is out of sight, or takes the user to a field that they did not ask for.
void Menus::enableListActions()
{
    for (QAction* action : std::as_const(m_listActions)) {
        action->setEnabled(m_pages.isOnTriage() && m_state.current.finding());
    }
}

QStringList Menus::chosenIds() const
{
    const QStringList selected = m_pages.triage().list().table().selectedIds();
    return selected.size() > 1 ? selected : QStringList{m_state.current.selectedId()};
}

bool Menus::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick) {
        return false;
    }
    const Qt::MouseButton button = static_cast<QMouseEvent*>(event)->button();
    const auto* widget = qobject_cast<QWidget*>(watched);
    const bool travels =
        (button == Qt::BackButton || button == Qt::ForwardButton) && widget && widget->window() == m_window;
    if (travels) {
        m_navigation.go(button == Qt::BackButton ? -1 : 1);
    }
    return travels;
}

QAction* Menus::addFindingAction(QMenu* menu, const QString& text, const QKeySequence& key,
                                 const std::function<void()>& act)
{
    return addListAction(menu, text, key, [this, act] {
        // In the table, a finding that has dropped off the list is nowhere on screen. It is shown before any key
        // changes it.
        const bool isInSight = !m_pages.triage().isListWide() || m_state.list.isListed(m_state.current.selectedId());
        m_pages.triage().setListWide(false);
        if (isInSight) {
            act();
        }
    });
}

void Menus::addFileMenu()
{
    LiveMenu* menu = addMenu(u"&File"_s);
    menu->addAction(u"C&apture a Failing Command…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_B, &m_files,
                    &FileActions::capture);
    menu->addAction(u"&Paste a Report…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_V, &m_files, &FileActions::pasteReport);
    menu->addAction(u"&New Finding…"_s, Qt::CTRL | Qt::Key_N, this, [this] { m_files.newFinding({}); });
    menu->addAction(u"Import &Checkout or Folder…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_I, &m_files,
                    &FileActions::chooseCheckout);
    menu->addAction(u"&Import Files…"_s, Qt::CTRL | Qt::Key_I, &m_files, &FileActions::chooseImport);
    menu->addAction(u"Register a &Specification…"_s, &m_files, &FileActions::chooseSpecification);
    menu->addAction(u"Re&fresh Checkouts"_s, Qt::Key_F5, &m_state.importer, &Importer::refreshCheckouts);
    menu->addSeparator();
    menu->addAction(u"Write Edits &Back…"_s, Qt::CTRL | Qt::Key_B, this, [this] { m_files.writeBack(); });
    menu->addAction(u"Set Your Na&me…"_s, &m_files, &FileActions::askForAuthor);
    const auto addExport = [&](const QString& text, const QString& filter, const QString& name,
                               Workspace::Export what) {
        menu->addAction(text, this, [=, this] {
            dialogs::chooseFileToWrite(m_window, u"Export"_s, filter, name, [this, what](const QString& path) {
                m_state.notifier.report(m_state.imports.checkNoneIsRunning().transform(
                    [&] { m_state.exporter.saveWorkspace(path, what); }));
            });
        });
    };
    addFindingAction(menu, u"Export the &Matrix…"_s, {}, [this] {
        exportReport(m_state.exporter, tables::matrix(m_state.current.finding()), u"matrix"_s, m_window);
    });
    addExport(u"Export &Reruns as Result Rows…"_s, u"Result rows (*.jsonl.gz *.jsonl)"_s, u"reruns.jsonl.gz"_s,
              Workspace::Export::Reruns);
    addExport(u"&Export Workspace as JSON…"_s, u"JSON (*.json)"_s, u"workspace.json"_s, Workspace::Export::Everything);
    menu->addSeparator();
    addWorkspaceActions(menu);
    menu->addSeparator();
    menu->addAction(u"&Quit"_s, Qt::CTRL | Qt::Key_Q, m_window, &QWidget::close);
}

void Menus::addWorkspaceActions(QMenu* menu)
{
    menu->addAction(u"&Open Workspace…"_s, Qt::CTRL | Qt::Key_O, this,
                    [this] { m_switcher.chooseWorkspace(Workspace::Missing::Fail); });
    auto* recent = new LiveMenu(u"Recen&t Workspaces"_s, menu);
    menu->addMenu(recent);
    connect(recent, &LiveMenu::refreshing, this, [this, recent] {
        recent->clear();
        for (const QString& path : m_switcher.otherWorkspaces()) {
            const QFileInfo file(path);
            recent->addAction(widgets::escapeMnemonics(u"%1 — %2"_s.arg(file.fileName(), file.path())), this,
                              [this, path] { m_switcher.switchTo(path); });
        }
        const bool hasAny = !recent->isEmpty();
        recent->addSeparator();
        recent->addAction(u"&Clear the List"_s, this, [this] { m_switcher.clearRecent(); })->setEnabled(hasAny);
    });
    menu->addAction(u"New &Workspace…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_N, this,
                    [this] { m_switcher.chooseWorkspace(Workspace::Missing::Create); });
    menu->addAction(u"Save a Cop&y of the Workspace…"_s, this, [this] {
        m_switcher.chooseCopy(
            [this](const QString& path) { m_state.notifier.showStatus(u"Saved a copy as %1."_s.arg(path)); });
    });
}

void Menus::addEditMenu()
{
    LiveMenu* menu = addMenu(u"&Edit"_s);
    const auto replay = [this](EditKind kind) {
        // The Tickets page shows what a step does to tickets, so such a step is not out of sight there.
        const Field field = m_state.undo.state().next(kind).value_or(UndoStep()).field;
        if (m_pages.isOnTriage() || (m_pages.shownTickets() && (field == Field::Tickets || field == Field::Filings))) {
            m_input.inTurn({capitalised(keyOf(kind)), [this, kind] { m_state.undo.replay(kind); }});
        } else if (const DuplicatesPage* duplicates = m_pages.shownDuplicates()) {
            duplicates->review().replay(kind);
        } else {
            m_state.notifier.showStatus(replayIsElsewhere(kind));
        }
    };
    QAction* undo = menu->addAction(u"&Undo"_s, Qt::CTRL | Qt::Key_Z, this, [replay] { replay(EditKind::Undo); });
    QAction* redo =
        menu->addAction(u"&Redo"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_Z, this, [replay] { replay(EditKind::Redo); });
    connect(&m_state.undo, &UndoHistory::changed, this, [this, undo, redo] {
        const auto show = [](QAction* action, const QString& verb, const std::optional<UndoStep>& step) {
            action->setEnabled(step.has_value());
            action->setText(step ? verb + u' ' + widgets::escapeMnemonics(step->label()) : verb);
        };
        show(undo, u"&Undo"_s, m_state.undo.state().undo);
        show(redo, u"&Redo"_s, m_state.undo.state().redo);
    });
    // A key that follows an edit at once must not find its action still disabled.
    connect(&m_state.undo, &UndoHistory::aboutToChange, this, [undo, redo] {
        undo->setEnabled(true);
        redo->setEnabled(true);
    });
    connect(menu, &LiveMenu::refreshing, &m_state.undo, &UndoHistory::noteShown);

    menu->addSeparator();
    ListPane* list = &m_pages.triage().list();
    menu->addAction(u"&Search Findings"_s, Qt::CTRL | Qt::Key_K, list, [this, list] {
        m_pages.show(Pages::Triage);
        list->focusSearch();
        m_input.keepChosenFocus();
    });
    addListAction(menu, u"Fi&lter…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_F, [list] { list->openFilters(); });
    addListAction(menu, u"Sa&ve This Search…"_s, {}, [this] { m_pages.triage().sidebar().saveSearch(); });
    menu->addAction(u"Res&tore a Deleted Finding…"_s, this, [this] {
        m_pages.show(Pages::Triage);
        chooseFindingToRestore(m_state.editor, m_window);
    });
    menu->addSeparator();
    const auto addFind = [&](const QString& text, const QKeySequence& key, void (FindBar::*act)()) {
        return addFindingAction(menu, text, key, [program = &m_pages.triage().program(), act] {
            program->showProgram();
            (program->findBar().*act)();
        });
    };
    const QAction* find = addFind(u"&Find in Program"_s, Qt::CTRL | Qt::Key_F, &FindBar::open);
    // On the other pages, the same key leads to the page's own search field.
    auto* findOnPage = new QShortcut(find->shortcut(), m_window, &m_pages, &Pages::focusSearchField);
    findOnPage->setEnabled(false);
    connect(&m_pages, &Pages::shown, findOnPage, [this, findOnPage] { findOnPage->setEnabled(!m_pages.isOnTriage()); });
    addFind(u"Find &Next"_s, Qt::Key_F3, &FindBar::findNext);
    addFind(u"Find &Previous"_s, Qt::SHIFT | Qt::Key_F3, &FindBar::findPrevious);
    addFindingAction(menu, u"&Copy Program"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_C,
                     [this] { m_pages.triage().program().copyProgram(); });
}

void Menus::addFindingMenu()
{
    LiveMenu* menu = addMenu(u"F&inding"_s);
    DecidePane* decide = &m_pages.triage().decide();
    addFindingAction(menu, u"Take the Ne&xt Step"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_Return,
                     [this] { m_pages.triage().header().milestones().takeNextStep(); });
    menu->addSeparator();
    auto* verdicts = new QMenu(u"Verdict"_s, m_window);
    int digit = Qt::Key_1;
    for (const EnumName<Legality>& word : enumNames(Legality{})) {
        verdicts->addAction(addFindingAction(menu, u"Verdict: &"_s + word.label.toString(), Qt::CTRL | Qt::Key(digit++),
                                             [decide, list = &m_pages.triage().list(), value = word.value] {
                                                 if (list->table().selectedIds().size() > 1) {
                                                     list->editSelection(value);
                                                 } else {
                                                     decide->rule(value);
                                                 }
                                             }));
    }
    m_pages.triage().list().table().addAction(verdicts->menuAction());
    menu->addSeparator();
    const auto addField = [&](QMenu* parent, const QString& text, const QKeySequence& key, Field field) {
        QAction* action = addFindingAction(parent, text, key, [decide, field] { decide->focusField(field); });
        if (field == Field::SameAs || field == Field::Tags) {
            m_pages.triage().list().table().addAction(action);
        }
    };
    addField(menu, u"Add &Citation"_s, Qt::CTRL | Qt::Key_L, Field::Citations);
    addFindingAction(menu, u"Look Up in the Specification"_s, Qt::Key_F1, [this] { m_pages.triage().lookUp(); });
    addFindingAction(menu, u"Write a Ticket…"_s, Qt::Key_F9, [this] { m_findings.writeTicket(); });
    addField(menu, u"Mark as Duplicate of…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_S, Field::SameAs);
    addFindingAction(menu, u"Settle a Conflict: Mine or Theirs"_s, {},
                     [this] { m_pages.triage().header().focusConflict(); });
    addField(menu, u"&Set Aside…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_D, Field::Disposition);
    m_pages.triage().evidence().matrix().addAction(
        addFindingAction(menu, u"Not This &Bug…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                         [this] { m_pages.triage().evidence().moveCell(); }));
    menu->addSeparator();
    QMenu* fields = menu->addMenu(u"&Edit"_s);
    addField(fields, u"Edit &Title"_s, Qt::Key_F2, Field::Title);
    addField(fields, u"Edit &Description"_s, Qt::SHIFT | Qt::Key_F2, Field::Summary);
    addField(fields, u"Edit Ta&gs"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_J, Field::Tags);
    addField(fields, u"Edit &Owner"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_Y, Field::Owner);
    addField(fields, u"Edit Ticket &Ids"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_T, Field::Tickets);
    addField(fields, u"Edit &Notes"_s, Qt::CTRL | Qt::Key_M, Field::Notes);
    addField(fields, u"Edit &Workaround"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_W, Field::Workaround);
    addField(fields, u"Edit &Pass and Fail Rules"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_E, Field::Check);
    addFindingAction(fields, u"Point &at the Output…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                     [this] { m_findings.pointAtOutput(); });
    addFindingAction(fields, u"Edit &Files and Settings…"_s, Qt::SHIFT | Qt::Key_F4, [this] { m_findings.edit(); });
    addFindingAction(menu, u"Edit the Program in a Draft"_s, Qt::Key_F4, [this] { m_pages.triage().program().edit(); });
    QAction* restore = addFindingAction(menu, u"Restore the Source's Program"_s, {},
                                        [this] { m_state.editor.edit(edits::restoreProgram()); });
    connect(menu, &LiveMenu::refreshing, restore, [this, restore] {
        restore->setEnabled(m_pages.isOnTriage() && m_state.current.finding() &&
                            m_state.current.finding()->values.program != m_state.current.finding()->undecided.program);
    });
    addFindingAction(menu, u"Compare Pro&grams"_s, Qt::CTRL | Qt::Key_D,
                     [this] { m_pages.triage().program().showDiff(); });
    addFindingAction(menu, u"Show Simil&ar Findings"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_A,
                     [decide] { decide->showSimilar(); });
    addFindingAction(menu, u"Show &History"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_H, [decide] { decide->showHistory(); });
    menu->addSeparator();
    addRecordActions(menu);
}

/// Adds the actions that the list's context menu and the header's More button offer too.
void Menus::addRecordActions(QMenu* menu)
{
    const qsizetype first = menu->actions().size();
    FindingTable* table = &m_pages.triage().list().table();
    const auto addToChosen = [&](const QString& text, const QKeySequence& key, const std::function<void()>& act) {
        // In the table, the selected rows are what is on screen.
        return addListAction(menu, text, key, [this, table, act] {
            if (m_pages.triage().isListWide() && table->selectedIds().isEmpty()) {
                m_pages.triage().setListWide(false);
            } else {
                act();
            }
        });
    };
    addToChosen(u"Star or Unstar"_s, Qt::CTRL | Qt::Key_S, [this] {
        m_state.editor.edit(chosenIds(), edits::setStarred(!m_state.current.finding()->values.starred), this,
                            m_state.notifier.reporter());
    });
    addToChosen(u"Mark as &Read"_s, {}, [this] { m_state.inbox.markRead(chosenIds()); });
    addToChosen(u"Mark as U&nread"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_X,
                [this] { m_state.inbox.markUnread(chosenIds()); });
    addListAction(menu, u"Edit Selected &Findings…"_s, Qt::CTRL | Qt::Key_E,
                  [this] { m_pages.triage().list().editSelection(); });
    const auto copy = [this](const QString& text) {
        QApplication::clipboard()->setText(text);
        m_state.notifier.showStatus(u"Copied %1."_s.arg(QString(text).replace(u'\n', u", "_s).left(200)));
    };
    addToChosen(u"Cop&y Id"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_L, [this, copy] { copy(chosenIds().join(u'\n')); });
    QAction* path = addToChosen(u"Copy &Path"_s, {}, [this, copy] { copy(pathOf(*m_state.current.finding())); });
    addToChosen(u"&Open in an Editor"_s, Qt::CTRL | Qt::Key_F4, [this] { m_findings.openInEditor(); });
    QAction* website = addToChosen(u"Open on the &Website"_s, {},
                                   [this] { QDesktopServices::openUrl(websiteOf(*m_state.current.finding())); });
    QAction* share = addToChosen(u"Add to the Checkout or Team Folder…"_s, {},
                                 [this] { m_files.writeBack({m_state.current.selectedId()}); });
    addToChosen(u"Dele&te"_s, {}, [this] { m_state.editor.remove(chosenIds()); });
    connect(&m_state.current, &CurrentFinding::changed, this, [this, path, website, share] {
        const FindingPtr& finding = m_state.current.finding();
        path->setVisible(finding && !pathOf(*finding).isEmpty());
        share->setVisible(finding && finding->origin.kind == SourceKind::Own);
        website->setVisible(finding && !websiteOf(*finding).isEmpty());
    });
    // The key works only in the list, since elsewhere it deletes text.
    new QShortcut(Qt::Key_Delete, table, menu->actions().last(), &QAction::trigger, Qt::WidgetShortcut);

    table->addActions(menu->actions().sliced(first));
    table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_pages.triage().header().menu().addActions(menu->actions().sliced(first));
}

void Menus::addGoMenu()
{
    LiveMenu* menu = addMenu(u"&Go"_s);
    TriagePage* triage = &m_pages.triage();
    for (const int direction : {-1, 1}) {
        const bool isBack = direction < 0;
        QAction* action =
            menu->addAction(isBack ? u"&Back"_s : u"&Forward"_s, Qt::ALT | (isBack ? Qt::Key_Left : Qt::Key_Right),
                            this, [this, direction] { m_navigation.go(direction); });
        action->setToolTip(u"%1 (%2)"_s.arg(action->iconText(), action->shortcut().toString()));
        action->setEnabled(false);
        connect(&m_navigation, &Navigation::changed, action,
                [this, action, direction] { action->setEnabled(m_navigation.canGo(direction)); });
        triage->list().addTravelButton(action->iconText().toLower(), isBack ? Qt::LeftArrow : Qt::RightArrow, action);
    }
    addListAction(
        menu, u"&Next Finding"_s, Qt::ALT | Qt::Key_Down, [triage] { triage->list().table().step(1); },
        &HeldInput::move);
    addListAction(
        menu, u"Pre&vious Finding"_s, Qt::ALT | Qt::Key_Up, [triage] { triage->list().table().step(-1); },
        &HeldInput::move);
    menu->addSeparator();
    const auto addQueue = [&](const QString& text, const QKeySequence& key, const QString& query) {
        menu->addAction(text, key, this, [this, triage, query] {
            m_pages.show(Pages::Triage);
            m_state.list.search(query);
            triage->list().table().setFocus();
        });
    };
    addQueue(u"&Inbox"_s, Qt::ALT | Qt::Key_0, inboxQuery);
    addQueue(u"Needs a Verdict"_s, Qt::ALT | Qt::Key_9, verdictQuery);
    addListAction(menu, u"&Queues and Saved Searches"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_K, [triage] {
        triage->setSidebarShown(true);
        triage->sidebar().setFocus();
    });
    menu->addSeparator();
    addListAction(menu, u"Go to &List"_s, Qt::ALT | Qt::Key_1, [triage] { triage->list().table().setFocus(); });
    const auto addPane = [&](const QString& text, const QKeySequence& key, QWidget* widget) {
        addFindingAction(menu, text, key, [triage, widget] {
            triage->program().showProgram();
            if (widget != &triage->program()) {
                triage->showMatrix();
            }
            widget->setFocus();
        });
    };
    addPane(u"Go to &Matrix"_s, Qt::ALT | Qt::Key_2, &triage->evidence().matrix());
    addPane(u"Go to &Evidence"_s, Qt::ALT | Qt::Key_3, &triage->evidence().tabs());
    addPane(u"Go to &Program"_s, Qt::ALT | Qt::Key_4, &triage->program());
    addFindingAction(menu, u"Go to &Decision"_s, Qt::ALT | Qt::Key_5, [triage] { triage->decide().setFocus(); });
}

void Menus::addRunMenu()
{
    LiveMenu* menu = addMenu(u"&Run"_s);
    addFindingAction(menu, u"&Rerun Cells…"_s, Qt::CTRL | Qt::Key_R, [this] { m_findings.rerun(); });
    addFindingAction(menu, u"C&onfirm…"_s, Qt::CTRL | Qt::Key_G, [this] { m_findings.rerun(RunOptions::Kind::Gate); });
    addFindingAction(menu, u"&Sweep Flags or Variables…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_R,
                     [this] { m_findings.rerun(RunOptions::Kind::Sweep); });
    MatrixView* matrix = &m_pages.triage().evidence().matrix();
    addFindingAction(menu, u"R&educe…"_s, Qt::Key_F12, [this] { m_findings.reduce(true); });
    addFindingAction(menu, u"Find What It &Depends On…"_s, {}, [this] { m_findings.reduce(false); });
    addFindingAction(menu, u"Export a C-&Vise Script…"_s, {}, [this] { m_findings.exportCViseScript(); });
    addFindingAction(menu, u"Find the Re&lease…"_s, {}, [this] { m_findings.bisect(); });
    matrix->addActions(menu->actions());
    matrix->setContextMenuPolicy(Qt::ActionsContextMenu);
    addListAction(menu, u"&Fill the Gaps…"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_G, [this] { m_findings.fillGaps(); });
    menu->addSeparator();
    menu->addAction(u"Run a &Test Suite…"_s, &m_pages, &Pages::runSuite);
    menu->addAction(u"Chec&k a Release…"_s, &m_pages, [this] { m_pages.checkRelease({}); });
    menu->addSeparator();
    QAction* cancel = menu->addAction(u"&Cancel Reruns"_s, Qt::CTRL | Qt::Key_Period, &m_state.jobs, &Jobs::cancelAll);
    cancel->setEnabled(false);
    connect(&m_state.jobs, &Jobs::changed, cancel,
            [this, cancel] { cancel->setEnabled(!m_state.jobs.active().isEmpty()); });
    menu->addAction(u"Show or Hide &Output"_s, Qt::CTRL | Qt::Key_J, &m_jobBar, &JobBar::toggleOutput);
}

void Menus::addViewMenu()
{
    LiveMenu* menu = addMenu(u"&View"_s);
    menu->addAction(u"Tri&age Page"_s, Qt::Key_F6, this, [this] { m_pages.show(Pages::Triage); });
    menu->addAction(u"C&ompare Page"_s, Qt::Key_F7, this, [this] { m_pages.show(Pages::Compare); });
    menu->addAction(u"Re&sults Page"_s, Qt::Key_F8, this, [this] { m_pages.show(Pages::Suites); });
    menu->addAction(u"Ma&chines Page"_s, Qt::CTRL | Qt::Key_Comma, this, [this] { m_pages.show(Pages::Machines); });
    menu->addAction(u"Tic&kets Page"_s, Qt::SHIFT | Qt::Key_F9, this, [this] { m_pages.show(Pages::Tickets); });
    menu->addAction(u"Duplicates Pa&ge"_s, Qt::SHIFT | Qt::Key_F6, this, [this] { m_pages.show(Pages::Duplicates); });
    menu->addSeparator();
    addListAction(menu, u"List as a &Table"_s, Qt::CTRL | Qt::Key_T,
                  [this] { m_pages.triage().setListWide(!m_pages.triage().isListWide()); });
    addListAction(menu, u"Show or Hide the Side&bar"_s, Qt::CTRL | Qt::Key_Backslash,
                  [this] { m_pages.triage().setSidebarShown(!m_pages.triage().isSidebarShown()); });
    menu->addSeparator();
    fontzoom::addActions(menu, [this](int percent) {
        memory::settings().setValue("zoom", percent);
        m_state.notifier.showStatus(u"Text is at %1% of its actual size."_s.arg(percent));
    });
    menu->addSeparator();
    auto* appearances = new QActionGroup(this);
    for (const EnumName<Appearance>& word : enumNames(Appearance{})) {
        QAction* action = menu->addAction(word.label.toString(), this, [value = word.value] {
            Theme::instance().setAppearance(value);
            memory::settings().setValue("appearance", keyOf(value));
        });
        action->setCheckable(true);
        action->setActionGroup(appearances);
        connect(menu, &LiveMenu::refreshing, action,
                [action, value = word.value] { action->setChecked(Theme::instance().appearance() == value); });
    }
}

void Menus::showPalette()
{
    QList<Palette::Entry> entries;
    for (const MenuCommand& command : commandsIn(*m_window->menuBar())) {
        if (command.action->isEnabled()) {
            entries << Palette::Entry{command.name, command.menu, command.keys, [action = command.action] {
                                          if (action) {
                                              action->trigger();
                                          }
                                      }};
        }
    }
    for (const Summary& summary : m_state.list.all()) {
        entries << Palette::Entry{summary.title, summary.id, {}, [this, id = summary.id] { m_pages.showFinding(id); }};
    }
    dialogs::open(new Palette(entries, m_window));
}

void Menus::addHelpMenu()
{
    LiveMenu* menu = addMenu(u"&Help"_s);
    menu->addAction(u"&Manual"_s, Qt::SHIFT | Qt::Key_F1, this, [this] { ManualWindow::showFor(m_window); });
    menu->addAction(u"Find a &Command…"_s, this, &Menus::showPalette)
        ->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_P, Qt::CTRL | Qt::Key_P});
    menu->addAction(u"&Keyboard Shortcuts"_s, Qt::CTRL | Qt::Key_Slash, this,
                    [this] { showShortcutSheet(commandsIn(*m_window->menuBar()), m_window); });
    menu->addAction(u"Try the &Demo"_s, &m_switcher, &WorkspaceSwitcher::openDemo);
    menu->addSeparator();
    menu->addAction(u"Copy Dia&gnostics"_s, this, [this] {
        QApplication::clipboard()->setText(diagnostics(QApplication::platformName()));
        m_state.notifier.showStatus(u"Copied the versions and the recent log, without private names."_s);
    });
    menu->addAction(u"&About Faultline"_s, this, [this] {
        dialogs::open(new QMessageBox(
            QMessageBox::NoIcon, u"About Faultline"_s,
            u"Faultline %1, a workbench for triaging GPU-offload compiler bugs.\n"
            "MIT licence. Built with Qt %2, KSyntaxHighlighting, SQLite, nlohmann_json, simdjson, yaml-cpp, zlib or zlib-ng, zstd, libarchive, PCRE2, OpenSSL, dtl and jemalloc."_s
                .arg(QApplication::applicationVersion(), QString::fromLatin1(qVersion())),
            QMessageBox::Close, m_window));
    });
}

} // namespace faultline
