#include "views/triage/programpane.h"

#include "models/domain/program/directives.h"
#include "models/domain/program/revision.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/findinglist.h"
#include "models/state/notifier.h"
#include "models/workspace/edit/draftedits.h"
#include "views/code/codeview.h"
#include "views/code/filetree.h"
#include "views/code/findbar.h"
#include "views/common/widgets.h"
#include "views/draft/draftpane.h"
#include "views/triage/diffpane.h"

#include <QApplication>
#include <QClipboard>
#include <QTabBar>
#include <QTextBlock>

namespace faultline {

ProgramPane::ProgramPane(FindingList& list, CurrentFinding& current, Editor& editor, Notifier& notifier,
                         QWidget* parent)
    : QWidget(parent),
      m_list(list),
      m_current(current),
      m_editor(editor),
      m_notifier(notifier),
      m_tabs(new QTabBar),
      m_fold(widgets::button(u"fold"_s, {}, u"link"_s)),
      m_edit(widgets::button(u"editProgram"_s, u"Edit"_s, u"link"_s)),
      m_removeControl(widgets::button(u"removeControl"_s, u"Remove"_s, u"link"_s)),
      m_find(widgets::button(u"find"_s, u"Find"_s, u"link"_s)),
      m_copy(widgets::button(u"copyProgram"_s, u"Copy"_s, u"link"_s)),
      m_widen(widgets::button(u"widenDiff"_s, {}, u"link"_s)),
      m_code(new CodeView(u"program"_s)),
      m_findBar(new FindBar(m_code))
{
    m_tabs->setObjectName(u"files"_s);
    m_tabs->setFont(Theme::unshaped(font()));
    m_tabs->setExpanding(false);
    m_tabs->setElideMode(Qt::ElideMiddle);
    m_code->setAccessibleName(u"Program"_s);
    m_code->setPlaceholderText(
        u"The source gives no program. Import the finding's page or its checkout, or press Edit."_s);
    m_copy->setToolTip(u"Copy the whole file (Ctrl+Shift+C)"_s);
    m_edit->setToolTip(u"Change the program or its check in a draft (F4)"_s);
    m_widen->hide();
    m_removeControl->hide();
    setFocusProxy(m_code);

    QHBoxLayout* top = widgets::row({m_tabs, nullptr, m_fold, m_removeControl, m_edit, m_find, m_copy, m_widen});
    top->setContentsMargins(0, 0, 4, 0);
    top->setSpacing(0);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addLayout(top);
    layout->addWidget(m_code, 1);
    layout->addWidget(m_findBar);

    connect(m_find, &QPushButton::clicked, m_findBar, &FindBar::open);
    connect(m_edit, &QPushButton::clicked, this, &ProgramPane::edit);
    connect(m_removeControl, &QPushButton::clicked, this,
            [this] { m_editor.edit(edits::removeControl(m_files.value(m_tabs->currentIndex()).ownControl)); });
    connect(m_copy, &QPushButton::clicked, this, &ProgramPane::copyProgram);
    connect(m_fold, &QPushButton::clicked, this, [this] { m_code->setFolded(!m_code->isFolded()); });
    connect(m_widen, &QPushButton::clicked, this, [this] {
        m_wide = !m_wide;
        showTab();
    });
    connect(m_code, &CodeView::foldChanged, this, &ProgramPane::showFold);
    connect(m_tabs, &QTabBar::currentChanged, this, &ProgramPane::showTab);
    connect(&current, &CurrentFinding::changed, this, &ProgramPane::showFinding);
    // The draft's editor may get its text only after this pane has heard of the change, and new text clears the marks.
    connect(&current, &CurrentFinding::changed, this, &ProgramPane::showMarks, Qt::QueuedConnection);
}

void ProgramPane::copyProgram() const
{
    const ProgramTab file = m_files.value(isOnDiff() ? 0 : m_tabs->currentIndex());
    QApplication::clipboard()->setText(file.draftFile.isEmpty() ? file.text : m_shown->toPlainText());
    m_notifier.showStatus(u"Copied %1."_s.arg(file.title));
}

QString ProgramPane::shownFile() const
{
    return m_files.value(m_tabs->currentIndex()).file;
}

std::pair<QString, QStringList> ProgramPane::topicsAtCursor() const
{
    static const QRegularExpression acc(uR"(^\s*(?:[!c*]\$|#\s*pragma\s+)acc)"_s, anyCase);
    const QTextCursor cursor = m_shown->textCursor();
    const QStringList topics = topicsAt(m_shown->toPlainText(), m_files.value(m_tabs->currentIndex()).program.syntax,
                                        cursor.blockNumber(), cursor.positionInBlock());
    const bool isAcc = cursor.block().text().contains(acc) || m_current.finding()->program.model == Model::OpenAcc;
    return {labelOf(isAcc ? Model::OpenAcc : Model::OpenMp), topics};
}

bool ProgramPane::isOnDiff() const
{
    return m_tabs->currentIndex() == m_files.size();
}

void ProgramPane::showDiff(const QString& id)
{
    m_tabs->setCurrentIndex(int(m_files.size()));
    if (isOnDiff()) {
        m_diff->setFocus();
        if (!id.isEmpty()) {
            m_diff->compareWith(id);
        }
    }
}

void ProgramPane::showProgram()
{
    if (isOnDiff()) {
        m_tabs->setCurrentIndex(0);
    }
}

void ProgramPane::edit()
{
    const int file = m_files.value(m_tabs->currentIndex()).file.isEmpty() ? 0 : m_tabs->currentIndex();
    m_editor.edit(edits::startDraft());
    m_editor.whenFlushed(this, [this, file] {
        m_tabs->setCurrentIndex(file);
        setFocus();
    });
}

void ProgramPane::showFinding()
{
    const FindingPtr& finding = m_current.finding();
    if (std::exchange(m_findingId, finding ? finding->id() : QString()) != m_findingId) {
        m_chosenFile.clear();
    }
    const QList<ProgramTab> files = finding ? programTabsOf(*finding, m_chosenFile) : QList<ProgramTab>();
    const bool wasOnDiff = isOnDiff();
    const bool isUnchanged = std::exchange(m_files, files) == files;
    showTree();
    if (isUnchanged) {
        showMarks();
        return;
    }
    QStringList titles;
    std::ranges::transform(m_files, std::back_inserter(titles),
                           [](const ProgramTab& file) { return widgets::escapeMnemonics(file.title); });
    if (!titles.isEmpty()) {
        titles << u"Diff"_s;
    }

    const QSignalBlocker quiet(m_tabs);
    while (m_tabs->count() > titles.size()) {
        m_tabs->removeTab(0);
    }
    for (int index = 0; index < titles.size(); ++index) {
        if (index >= m_tabs->count()) {
            m_tabs->addTab(titles[index]);
        } else if (m_tabs->tabText(index) != titles[index]) {
            m_tabs->setTabText(index, titles[index]);
        }
    }
    m_tabs->setCurrentIndex(wasOnDiff ? int(m_files.size()) : 0);
    showTab();
}

void ProgramPane::showTree()
{
    const QStringList names = m_current.finding() ? treeFilesOf(*m_current.finding()) : QStringList();
    if (!names.isEmpty() && !m_tree) {
        m_tree = new FileTree(u"fileTree"_s);
        m_tree->setFrameShape(QFrame::NoFrame);
        static_cast<QVBoxLayout*>(layout())->insertWidget(0, m_tree);
        setTabOrder(m_tabs->previousInFocusChain(), m_tree);
        connect(m_tree, &FileTree::fileChosen, this, [this](const QString& name) {
            m_chosenFile = name;
            showProgram();
            showFinding();
            m_tabs->setCurrentIndex(0);
        });
    }
    if (m_tree) {
        constexpr qsizetype mostRows = 7;
        m_tree->setVisible(!names.isEmpty());
        m_tree->setFiles(names);
        m_tree->setFixedHeight((int(std::min(mostRows, names.size() + 2)) * m_tree->sizeHintForRow(0)) + 2);
        m_chosenFile = m_files.value(0).file;
        m_tree->showCurrent(m_chosenFile);
    }
}

void ProgramPane::showTab()
{
    const bool onDiff = isOnDiff();
    if (onDiff && !m_diff) {
        m_diff = new DiffPane(m_list, m_current);
        static_cast<QVBoxLayout*>(layout())->addWidget(m_diff, 1);
    }
    const ProgramTab tab = m_files.value(m_tabs->currentIndex());
    const bool onDraft = !tab.draftFile.isEmpty();
    const bool hadFocus = isAncestorOf(QApplication::focusWidget()) && !m_tabs->hasFocus();
    if (onDraft && !m_draft) {
        m_draft = new DraftPane(m_current, m_editor);
        static_cast<QVBoxLayout*>(layout())->insertWidget(layout()->indexOf(m_code), m_draft, 1);
        connect(m_draft, &DraftPane::trialRequested, this, &ProgramPane::trialRequested);
    }
    if (m_draft) {
        m_draft->setVisible(onDraft);
    }
    m_code->setVisible(!onDiff && !onDraft);
    m_edit->setVisible(!onDiff && !(m_current.finding() && m_current.finding()->values.draft));
    m_removeControl->setVisible(!tab.ownControl.isEmpty());
    m_find->setVisible(!onDiff);
    m_copy->setVisible(!onDiff);
    m_widen->setVisible(onDiff);
    m_widen->setText(m_wide ? u"Show the matrix"_s : u"Widen"_s);
    emit widthWanted(onDiff && m_wide);
    if (m_diff) {
        m_diff->setVisible(onDiff);
    }
    if (onDiff) {
        m_findBar->hide();
        m_fold->hide();
        return;
    }
    m_code->setSource(tab.program.text, tab.program.syntax);
    m_shown = onDraft ? &m_draft->showFile(tab.draftFile, tab.program.syntax) : m_code;
    setFocusProxy(m_shown);
    if (onDraft) {
        widgets::tabAfter(m_copy, m_draft);
    }
    if (hadFocus && !isAncestorOf(QApplication::focusWidget())) {
        setFocus();
    }
    m_findBar->setEditor(m_shown);
    showMarks();
}

void ProgramPane::showMarks()
{
    const FindingPtr& finding = m_current.finding();
    const ProgramTab tab = m_files.value(m_tabs->currentIndex());
    QMap<int, CodeView::Mark> marks;
    if (finding && finding->values.dependence) {
        const Dependence& dependence = *finding->values.dependence;
        const Reproducer& program =
            finding->values.draft && !tab.draftFile.isEmpty() ? finding->values.draft->program : finding->program;
        for (const Factor& factor :
             sourceHashOf(program.files) == dependence.sourceHash ? dependence.factors : QList<Factor>()) {
            if (factor.line > 0 && factor.file == tab.file) {
                CodeView::Mark& mark = marks[factor.line];
                mark.matters |= factor.effect == Factor::Effect::Vanishes;
                mark.text =
                    u"%1\n%2, %3."_s.arg(mark.text, capitalised(factor.change()), labelOf(factor.effect)).trimmed();
            }
        }
    }
    m_shown->setMarks(marks);
}

void ProgramPane::showFold()
{
    m_fold->setVisible(m_code->foldableLines() > 0);
    m_fold->setText(m_code->isFolded() ? u"%1 more header lines"_s.arg(m_code->foldableLines()) : u"Fold the header"_s);
}

} // namespace faultline
