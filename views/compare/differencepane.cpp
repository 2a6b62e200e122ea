#include "views/compare/differencepane.h"

#include "models/domain/check/excerpt.h"
#include "models/items/displaytext.h"
#include "models/state/desk.h"
#include "views/code/codeview.h"
#include "views/code/diffview.h"
#include "views/common/widgets.h"

namespace faultline {
namespace {

QString outputAt(const Finding& finding, const CellKey& cellKey)
{
    const Cell* cell = finding.matrix.find(cellKey);
    if (!cell) {
        return u"(not run)"_s;
    }
    if (cell->observation && cell->basis != Basis::ReportedCell) {
        return cell->observation->whole();
    }
    return cell->message.isEmpty() ? u"(%1)"_s.arg(displaytext::state(*cell, finding.kind)) : cell->message;
}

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

DifferencePane::DifferencePane(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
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

void DifferencePane::showDifference(const std::shared_ptr<const Comparison>& comparison, const Difference* difference)
{
    const Difference pair = difference ? *difference : Difference();
    const CellKey older{comparison->pairing.older, pair.oldTarget};
    const CellKey newer{comparison->pairing.newer, pair.newTarget};
    m_before->setText(difference ? older.label() : QString());
    m_after->setText(difference ? newer.label() : QString());
    const auto read = [=](Workspace& workspace) -> Result<Texts> {
        if (pair.packedMatrix >= 0) {
            return workspace.finding(comparison->idOf(pair)).transform([&](const FindingPtr& finding) {
                SourceFile program = finding->program.files.value(0);
                for (const SourceFile& file : finding->program.files.mid(1)) {
                    program.text += u'\n' + file.text;
                }
                return Texts{outputAt(*finding, older), outputAt(*finding, newer), program};
            });
        }
        if (pair.test < 0) {
            return Texts();
        }
        const SuiteResults& results = *comparison->comparisonData.results;
        const auto logAt = [&](const CellKey& cellKey) {
            const SuiteResults::Attempt* attempt = results.latest(pair.test, results.columns.indexOf(cellKey));
            TestLog log = attempt ? workspace.logOf(attempt->id).value_or(TestLog()) : TestLog();
            log.output = u"(%1)\n"_s.arg(attempt ? labelOf(attempt->outcome) : reasons::notRun) +
                         QString::fromUtf8(endsOf(log.output.toUtf8()));
            return log;
        };
        const TestLog before = logAt(older);
        const TestLog after = logAt(newer);
        return Texts{
            before.output,
            after.output,
            {comparison->idOf(pair).section(u' ', 0, 0), after.program.isEmpty() ? before.program : after.program}};
    };
    m_desk.workspaceThread().read(read, this,
                                  [this](const Result<Texts>& texts) { showTexts(texts.value_or(Texts())); });
}

void DifferencePane::showTexts(const Texts& texts)
{
    if (std::exchange(m_texts, texts) != texts) {
        m_outputs->setPrograms({texts.before}, Program{texts.after}, ProgramDiff::Scope::Text);
        m_name->setText(texts.program.name);
        m_program->setSource(texts.program.text, syntaxOf(texts.program.name, Language::C));
    }
}

} // namespace faultline
