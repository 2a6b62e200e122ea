#include "views/compare/differencepane.h"

#include "views/code/codeview.h"
#include "views/code/diffview.h"
#include "views/common/widgets.h"

namespace faultline {
namespace {

QWidget* titled(std::initializer_list<QWidget*> titles, QWidget* body)
{
    for (QWidget* title : titles) {
        title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    auto* pane = new QWidget;
    QVBoxLayout* layout = widgets::stack(pane);
    layout->addWidget(widgets::bar(titles));
    layout->addWidget(body, 1);
    return pane;
}

} // namespace

DifferencePane::DifferencePane(QWidget* parent)
    : QWidget(parent),

      m_before(widgets::label({}, u"muted"_s)),
      m_after(widgets::label({}, u"muted"_s)),
      m_name(widgets::label({}, u"muted"_s)),
      m_outputs(new DiffView(DiffView::Subject::Outputs)),
      m_program(new CodeView(u"comparedProgram"_s))
{
    m_outputs->setObjectName(u"outputs"_s);
    m_program->setAccessibleName(u"Program"_s);
    m_program->setPlaceholderText(u"No program was imported with it."_s);
    widgets::stack(this)->addWidget(widgets::splitter(
        Qt::Horizontal, {titled({m_before, m_after}, m_outputs), titled({m_name}, m_program)}, {940, 500}));
}

void DifferencePane::showTexts(const DifferenceTexts& texts)
{
    m_before->setText(texts.oldTitle);
    m_after->setText(texts.newTitle);
    if (std::exchange(m_texts, texts) != texts) {
        m_outputs->setPrograms({texts.before}, Program{texts.after}, ProgramDiff::Scope::Text);
        m_name->setText(texts.program.name);
        m_program->setSource(texts.program.text, syntaxOf(texts.program.name, Language::C));
    }
}

} // namespace faultline
