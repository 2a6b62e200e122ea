#include "views/triage/programpane.h"

#include "models/domain/indent.h"
#include "models/items/desk.h"
#include "views/code/codeview.h"
#include "views/code/findbar.h"
#include "views/common/widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QTabBar>

namespace faultline {

ProgramPane::ProgramPane(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
      m_tabs(new QTabBar),
      m_fold(widgets::button(u"fold"_s, {}, u"link"_s)),
      m_code(new CodeView(u"program"_s)),
      m_findBar(new FindBar(m_code))
{
    m_tabs->setObjectName(u"files"_s);
    m_tabs->setExpanding(false);
    m_code->setAccessibleName(u"Program"_s);
    setFocusProxy(m_code);
    QPushButton* find = widgets::button(u"find"_s, u"Find"_s, u"link"_s);
    QPushButton* copy = widgets::button(u"copyProgram"_s, u"Copy"_s, u"link"_s);
    copy->setToolTip(u"Copy the whole file (Ctrl+Shift+C)"_s);

    QHBoxLayout* top = widgets::row({m_tabs, nullptr, m_fold, find, copy});
    top->setContentsMargins(0, 0, 4, 0);
    top->setSpacing(0);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addLayout(top);
    layout->addWidget(m_code, 1);
    layout->addWidget(m_findBar);

    connect(find, &QPushButton::clicked, m_findBar, &FindBar::open);
    connect(copy, &QPushButton::clicked, this, &ProgramPane::copyProgram);
    connect(m_fold, &QPushButton::clicked, this, [this] { m_code->setFolded(!m_code->isFolded()); });
    connect(m_code, &CodeView::foldChanged, this, &ProgramPane::showFold);
    connect(m_tabs, &QTabBar::currentChanged, this, &ProgramPane::showTab);
    connect(&desk, &Desk::currentChanged, this, &ProgramPane::showFinding);
}

void ProgramPane::copyProgram() const
{
    QApplication::clipboard()->setText(m_files.value(m_tabs->currentIndex()).text);
    emit m_desk.informed(u"Copied %1."_s.arg(m_files.value(m_tabs->currentIndex()).title));
}

void ProgramPane::showFinding()
{
    QList<Tab> files;
    if (const FindingPtr& finding = m_desk.current()) {
        const Facts& facts = finding->facts;
        const bool fromPage = finding->origin.kind == SourceKind::Page;
        for (const SourceFile& file : facts.files) {
            files << Tab{file.name, file.text, syntaxOf(file.name, facts.language), fromPage};
        }
        for (qsizetype index = 0; index < facts.controls.size(); ++index) {
            if (!facts.controls[index].text.isEmpty()) {
                files << Tab{u"control %1"_s.arg(index + 1), facts.controls[index].text, files.value(0).syntax,
                             fromPage};
            }
        }
    }
    if (std::exchange(m_files, files) == files) {
        return;
    }
    const QSignalBlocker quiet(m_tabs);
    while (m_tabs->count() > 0) {
        m_tabs->removeTab(0);
    }
    for (const Tab& file : std::as_const(m_files)) {
        m_tabs->addTab(widgets::withoutMnemonics(file.title));
    }
    showTab();
}

void ProgramPane::showTab()
{
    const Tab file = m_files.value(m_tabs->currentIndex());
    m_code->setSource(file.fromPage ? withIndentation(file.text, file.syntax) : file.text, file.syntax);
    m_findBar->markMatches();
}

void ProgramPane::showFold()
{
    m_fold->setVisible(m_code->foldableLines() > 0);
    m_fold->setText(m_code->isFolded() ? u"Show %1 more header lines"_s.arg(m_code->foldableLines())
                                       : u"Fold the header"_s);
}

} // namespace faultline
