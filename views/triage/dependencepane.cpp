#include "views/triage/dependencepane.h"

#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "views/common/tableview.h"
#include "views/common/widgets.h"

namespace faultline {
namespace {

Table tableOfFactors(const QList<Factor>& factors)
{
    const auto at = [factors](qsizetype row, qsizetype column) -> Table::Entry {
        const Factor& factor = factors[row];
        if (column == 0) {
            return {factor.change() + (factor.line > 0 ? u" (line %1)"_s.arg(factor.line) : QString())};
        }
        return {factor.isWorkaround ? u"a workaround"_s : labelOf(factor.effect)};
    };
    return {.columns = {u"Change"_s, u"Result"_s}, .rows = factors.size(), .at = at};
}

} // namespace

DependencePane::DependencePane(CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_current(current),
      m_sentence(widgets::paragraph(u"dependenceSentence"_s)),
      m_table(new TableView(u"factors"_s, u"Changes that were tried"_s)),
      m_study(widgets::button(u"findControls"_s, {}, u"link"_s)),
      m_use(widgets::button(u"useAsWorkaround"_s, u"Use as the workaround"_s, u"link"_s))
{
    m_sentence->setContentsMargins(widgets::margin, widgets::gap, widgets::margin, widgets::gap);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_sentence);
    layout->addLayout(widgets::row({m_study, m_use, nullptr}));
    layout->addWidget(m_table, 1);
    layout->addStretch();

    connect(m_study, &QPushButton::clicked, this, &DependencePane::studyRequested);
    connect(m_table, &TableView::chosen, this,
            [this] { m_use->setEnabled(m_factors.value(m_table->row()).isWorkaround); });
    connect(m_use, &QPushButton::clicked, this, [this, &editor] {
        // What the triager has written stays.
        const QString written = m_current.finding()->values.workaround;
        const QString advice = m_factors.value(m_table->row()).advice();
        editor.edit(edits::setWorkaround(written.contains(advice) ? written : (written + u' ' + advice).trimmed()));
    });
    connect(&current, &CurrentFinding::changed, this, &DependencePane::showFinding);
}

void DependencePane::showEvent(QShowEvent*)
{
    showFinding();
}

void DependencePane::showFinding()
{
    const FindingPtr finding = m_current.finding();
    if (!finding || !isVisible()) {
        return;
    }
    const std::optional<Dependence>& dependence = finding->values.dependence;
    const bool isOfProgram = dependence && dependence->isAbout(finding->variant());
    const bool isOfDraft = dependence && finding->values.draft && dependence->isAbout(*finding->values.draft);
    m_factors = dependence && (isOfProgram || isOfDraft) ? dependence->factors : QList<Factor>();
    std::ranges::stable_sort(m_factors, {},
                             [](const Factor& factor) { return std::pair(!factor.isWorkaround, factor.effect); });
    if (dependence && (isOfProgram || isOfDraft)) {
        const QString sentence = dependence->sentence().remove(u'`');
        m_sentence->setText(u"%1%2: %3"_s.arg(isOfProgram ? QString() : u"The draft on "_s, dependence->cellKey.label(),
                                              sentence.isEmpty() ? u"No single change tells anything."_s : sentence));
    } else {
        m_sentence->setText(
            dependence
                ? u"The program has changed since it was studied."_s
                : u"Faultline can try one change at a time, to see what the bug needs. Those that pass become controls."_s);
    }
    m_study->setText(m_factors.isEmpty() ? u"Find what it depends on…"_s : u"Try again…"_s);
    m_table->setTable(tableOfFactors(m_factors));
    m_table->setVisible(!m_factors.isEmpty());
    m_use->setVisible(!m_factors.isEmpty());
}

} // namespace faultline
