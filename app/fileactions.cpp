#include "app/fileactions.h"

#include "app/pages.h"
#include "app/workspaceswitcher.h"
#include "models/state/transfer/waitingedits.h"
#include "models/state/transfer/writebackplanner.h"
#include "models/state/wiring/windowstate.h"
#include "models/workspace/demo.h"
#include "views/common/askdialog.h"
#include "views/common/dialogs.h"
#include "views/common/widgets.h"
#include "views/entry/capturedialog.h"
#include "views/entry/newfindingdialog.h"
#include "views/entry/pastedialog.h"
#include "views/suites/labelsdialog.h"
#include "views/transfer/writebackdialog.h"
#include "views/triage/triagepage.h"

namespace faultline {

FileActions::FileActions(WindowState& state, Pages& pages, WorkspaceSwitcher& switcher, memory::Mode mode,
                         QWidget* window)
    : m_state(state), m_pages(pages), m_switcher(switcher), m_window(window)
{
    connect(&pages, &Pages::importRequested, this, &FileActions::chooseImport);
    connect(&pages.triage(), &TriagePage::specificationRequested, this, &FileActions::chooseSpecification);
    connect(&state.imports, &Imports::finished, this, [this, mode](const ImportOutcome& outcome) {
        if (outcome.suiteResults + outcome.knownSuiteFiles > 0 && outcome.added.isEmpty()) {
            m_pages.show(Pages::Suites);
        }
        if (mode == memory::Mode::Remember) {
            askForLabels(m_state.suites, outcome.unlabelled, m_window);
        }
    });
}

void FileActions::take(const QStringList& paths)
{
    if (std::ranges::any_of(paths, [](const QString& path) { return languageOfInput(path).has_value(); })) {
        newFinding(paths);
    } else if (paths.size() == 1 && paths.first().endsWith(u".faultline")) {
        m_switcher.askToOpenOrMerge(paths.first());
    } else {
        m_state.importer.importPaths(paths);
    }
}

void FileActions::chooseImport()
{
    dialogs::chooseFiles(
        m_window, u"Import Files"_s, QFileDialog::ExistingFiles,
        u"Pages, issue data, results and workspaces (*.txt *.md *.json *.jsonl *.gz *.xml *.sum *.faultline)"_s,
        [this](const QStringList& paths) { m_state.importer.importPaths(paths); });
}

void FileActions::chooseCheckout()
{
    dialogs::chooseFolder(m_window, u"Import Checkout or Folder"_s,
                          [this](const QString& path) { m_state.importer.importPaths({path}); });
}

void FileActions::chooseSpecification()
{
    dialogs::chooseFiles(m_window, u"Register a Specification"_s, QFileDialog::ExistingFiles,
                         u"OpenMP or OpenACC specifications (*.pdf)"_s,
                         [this](const QStringList& paths) { m_state.importer.importPaths(paths); });
}

void FileActions::newFinding(const QStringList& paths)
{
    m_pages.show(Pages::Triage);
    dialogs::open(new NewFindingDialog(m_state.editor, {.paths = paths}, m_window));
}

void FileActions::capture()
{
    m_pages.show(Pages::Triage);
    dialogs::open(new CaptureDialog(m_state.capturer, takenIds(), m_window));
}

void FileActions::captureDemoProject()
{
    m_state.thread.work(demo::writeProject, this, [this](const Result<QString>& folder) {
        m_state.notifier.report(folder.transform([this](const QString& path) {
            m_state.capturer.suggest(path, u"make"_s);
            capture();
        }));
    });
}

void FileActions::pasteReport()
{
    m_pages.show(Pages::Triage);
    dialogs::open(new PasteDialog(m_state.editor, m_state.capturer, takenIds(), m_window));
}

QStringList FileActions::takenIds() const
{
    QStringList ids;
    std::ranges::transform(m_state.list.all(), std::back_inserter(ids), &Summary::id);
    return ids;
}

QWidget* FileActions::makeWriteBackButton()
{
    QPushButton* button = widgets::button(u"waitingEdits"_s, {}, u"link"_s);
    button->setToolTip(u"Shows what would change in the repository before anything is written (Ctrl+B)"_s);
    button->setFocusPolicy(Qt::NoFocus);
    button->hide();
    auto* waiting = new WaitingEdits(m_state.thread, this);
    connect(waiting, &WaitingEdits::changed, button, [waiting, button] {
        button->setText(counted(waiting->count(), u"edit") + u" to write back"_s);
        button->setVisible(waiting->count() > 0);
    });
    connect(button, &QPushButton::clicked, this, [this] { writeBack(); });
    return button;
}

void FileActions::askForAuthor()
{
    dialogs::open(new AskDialog(
        {u"Your Name"_s,
         u"Your verdicts and edits are signed “%1”, and colleagues see that name. Earlier ones keep theirs."_s.arg(
             Workspace::author()),
         u"A name, or nothing for your name in git"_s, u"Sign with it"_s},
        [](const QString& name, QObject*, const AskDialog::Done& done) { done(Workspace::setAuthor(name)); },
        m_window));
}

void FileActions::writeBack(const QStringList& added)
{
    auto* planner = new WriteBackPlanner(m_state.thread, m_state.workspace, m_state.current, m_state.notifier, added);
    auto* dialog = new WriteBackDialog(*planner, m_window);
    planner->setParent(dialog);
    dialogs::open(dialog);
}

} // namespace faultline
