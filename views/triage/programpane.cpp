#include "views/triage/programpane.h"

#include "models/items/desk.h"
#include "views/code/codeview.h"
#include "views/code/findbar.h"
#include "views/common/widgets.h"
#include "views/triage/diffpane.h"

#include <QApplication>
#include <QClipboard>
#include <QTabBar>

namespace faultline {

ProgramPane::ProgramPane(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
      m_tabs(new QTabBar),
      m_fold(widgets::button(u"fold"_s, {}, u"link"_s)),
      m_find(widgets::button(u"find"_s, u"Find"_s, u"link"_s)),
      m_copy(widgets::button(u"copyProgram"_s, u"Copy"_s, u"link"_s)),
      m_widen(widgets::button(u"widenDiff"_s, {}, u"link"_s)),
      m_code(new CodeView(u"program"_s)),
      m_findBar(new FindBar(m_code))
{
    m_tabs->setObjectName(u"files"_s);
    m_tabs->setExpanding(false);
    m_tabs->setElideMode(Qt::ElideMiddle);
    m_code->setAccessibleName(u"Program"_s);
    m_code->setPlaceholderText(u"The source gives no program. Import the finding's page or its checkout."_s);
    m_copy->setToolTip(u"Copy the whole file (Ctrl+Shift+C)"_s);
    m_widen->hide();
    setFocusProxy(m_code);

    QHBoxLayout* top = widgets::row({m_tabs, nullptr, m_fold, m_find, m_copy, m_widen});
    top->setContentsMargins(0, 0, 4, 0);
    top->setSpacing(0);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addLayout(top);
    layout->addWidget(m_code, 1);
    layout->addWidget(m_findBar);

    connect(m_find, &QPushButton::clicked, m_findBar, &FindBar::open);
    connect(m_copy, &QPushButton::clicked, this, &ProgramPane::copyProgram);
    connect(m_fold, &QPushButton::clicked, this, [this] { m_code->setFolded(!m_code->isFolded()); });
    connect(m_widen, &QPushButton::clicked, this, [this] {
        m_wide = !m_wide;
        showTab();
    });
    connect(m_code, &CodeView::foldChanged, this, &ProgramPane::showFold);
    connect(m_tabs, &QTabBar::currentChanged, this, &ProgramPane::showTab);
    connect(&desk, &Desk::currentChanged, this, &ProgramPane::showFinding);
}

void ProgramPane::copyProgram() const
{
    const Tab file = m_files.value(isOnDiff() ? 0 : m_tabs->currentIndex());
    QApplication::clipboard()->setText(file.text);
    emit m_desk.informed(u"Copied %1."_s.arg(file.title));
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

void ProgramPane::showFinding()
{
    QList<Tab> files;
    if (const FindingPtr& finding = m_desk.current()) {
        for (const SourceFile& file : finding->facts.files) {
            files << Tab{file.name, file.text, programOf(*finding, file.name, file.text)};
        }
        for (qsizetype index = 0; index < finding->controls.size(); ++index) {
            if (const QString& text = finding->controls[index].text; !text.isEmpty()) {
                files << Tab{u"control %1"_s.arg(index + 1), text, programOf(*finding, files.value(0).title, text)};
            }
        }
    }
    const bool wasOnDiff = isOnDiff();
    if (std::exchange(m_files, files) == files) {
        return;
    }
    QStringList titles;
    std::ranges::transform(m_files, std::back_inserter(titles),
                           [](const Tab& file) { return widgets::withoutMnemonics(file.title); });
    titles << (titles.isEmpty() ? QStringList() : QStringList{u"Diff"_s});

    const QSignalBlocker quiet(m_tabs);
    while (m_tabs->count() > titles.size()) {
        m_tabs->removeTab(0);
    }
    for (int index = 0; index < titles.size(); ++index) {
        index < m_tabs->count() ? m_tabs->setTabText(index, titles[index]) : void(m_tabs->addTab(titles[index]));
    }
    m_tabs->setCurrentIndex(wasOnDiff ? int(m_files.size()) : 0);
    showTab();
}

void ProgramPane::showTab()
{
    const bool onDiff = isOnDiff();
    if (onDiff && !m_diff) {
        m_diff = new DiffPane(m_desk);
        static_cast<QVBoxLayout*>(layout())->addWidget(m_diff, 1);
    }
    for (QWidget* part : std::initializer_list<QWidget*>{m_code, m_find, m_copy}) {
        part->setVisible(!onDiff);
    }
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
    const Program program = m_files.value(m_tabs->currentIndex()).program;
    m_code->setSource(program.text, program.syntax);
    m_findBar->markMatches();
}

void ProgramPane::showFold()
{
    m_fold->setVisible(m_code->foldableLines() > 0);
    m_fold->setText(m_code->isFolded() ? u"Show %1 more header lines"_s.arg(m_code->foldableLines())
                                       : u"Fold the header"_s);
}

} // namespace faultline
