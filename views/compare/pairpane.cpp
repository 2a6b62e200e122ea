#include "views/compare/pairpane.h"

#include "models/items/tables.h"
#include "models/state/desk.h"
#include "views/common/dialogs.h"
#include "views/common/tableview.h"
#include "views/common/widgets.h"
#include "views/compare/differencepane.h"
#include "views/rerun/batchdialog.h"
#include "views/transfer/reportexport.h"

#include <QButtonGroup>

namespace faultline {
namespace {

const QString eachTarget = u"each target"_s;
constexpr int allChanges = 100;

/// The two newest releases of the family that has most.
Pairing likelyPairing(const QList<Toolchain>& toolchains)
{
    Pairing best{toolchains.value(0), toolchains.value(toolchains.size() - 1)};
    qsizetype most = 1;
    for (qsizetype index = 0, run = 0; index < toolchains.size(); ++index) {
        run = index > 0 && toolchains[index - 1].family == toolchains[index].family ? run + 1 : 1;
        if (run > most) {
            most = run;
            best = {toolchains[index - 1], toolchains[index]};
        }
    }
    return best;
}

QLabel* word(const QString& text)
{
    QLabel* label = widgets::label({}, u"muted"_s);
    label->setText(text);
    return label;
}

} // namespace

PairPane::PairPane(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
      m_older(widgets::choice(u"older"_s, u"The old toolchain"_s)),
      m_newer(widgets::choice(u"newer"_s, u"The new toolchain"_s)),
      m_oldTarget(widgets::choice(u"oldTarget"_s, u"The old toolchain's target"_s)),
      m_newTarget(widgets::choice(u"newTarget"_s, u"The new toolchain's target"_s)),
      m_settle(widgets::button(u"settle"_s, u"Rerun what is missing…"_s, u"primary"_s)),
      m_counts(new QButtonGroup(this)),
      m_advice(widgets::label(u"compareAdvice"_s, u"muted"_s)),
      m_table(new TableView(u"differences"_s, u"Differences"_s)),
      m_detail(new DifferencePane(desk))
{
    QPushButton* save = widgets::button(u"exportComparison"_s, u"Export…"_s);
    m_settle->setToolTip(u"Plans the runs of findings that would settle what is not comparable"_s);
    widgets::adviseWhenEmpty(m_table, u"Nothing here. Choose another kind of change, or other toolchains."_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::bar({word(u"From"_s), m_older, word(u"on"_s), m_oldTarget, word(u"  to"_s), m_newer,
                                    word(u"on"_s), m_newTarget, nullptr, save, m_settle}));
    layout->addWidget(makeCounts());
    layout->addWidget(widgets::splitter(Qt::Vertical, {m_table, m_detail}, {400, 340}), 1);

    for (QComboBox* box : {m_older, m_newer, m_oldTarget}) {
        connect(box, &QComboBox::activated, this, &PairPane::offerTargets);
    }
    connect(m_newTarget, &QComboBox::activated, this, &PairPane::compare);
    connect(m_settle, &QPushButton::clicked, this, &PairPane::planReruns);
    connect(save, &QPushButton::clicked, this,
            [this] { exportReport(m_desk, m_table->table(), u"comparison"_s, this); });
    connect(m_table, &TableView::chosen, this, [this] { m_detail->showDifference(m_comparison, difference()); });
    connect(m_table, &TableView::activated, this, [this] {
        if (difference() && difference()->packedMatrix >= 0) {
            emit findingRequested(m_comparison->idOf(*difference()));
        }
    });
}

QWidget* PairPane::makeCounts()
{
    QWidget* bar = widgets::bar({});
    const auto add = [&](const QString& name, int id) {
        QPushButton* button = widgets::button(name, {});
        button->setCheckable(true);
        button->setChecked(id == allChanges);
        m_counts->addButton(button, id);
        bar->layout()->addWidget(button);
    };
    add(u"all"_s, allChanges);
    for (const EnumName<Change>& change : enumNames(Change{})) {
        add(keyOf(change.value), int(change.value));
    }
    m_advice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    static_cast<QHBoxLayout*>(bar->layout())->addWidget(m_advice, 1);
    connect(m_counts, &QButtonGroup::idClicked, this, &PairPane::showComparison);
    return bar;
}

void PairPane::showComparisonData(const ComparisonData& comparisonData)
{
    m_comparisonData = comparisonData;
    m_toolchains = comparisonData.toolchains();
    QStringList labels;
    std::ranges::transform(m_toolchains, std::back_inserter(labels), &Toolchain::label);
    const Pairing likely = likelyPairing(m_toolchains);
    widgets::offer(m_older, labels, likely.older.label());
    widgets::offer(m_newer, labels, likely.newer.label());
    if (const std::optional<Pairing> wanted = m_wanted; wanted && m_toolchains.contains(wanted->newer)) {
        m_wanted.reset();
        m_older->setCurrentText(wanted->older.label());
        m_newer->setCurrentText(wanted->newer.label());
        m_oldTarget->setCurrentIndex(0);
        m_counts->button(allChanges)->setChecked(true);
    }
    offerTargets();
}

void PairPane::offerTargets()
{
    widgets::offer(m_oldTarget,
                   QStringList{eachTarget} + m_comparisonData.targetsOf(m_toolchains.value(m_older->currentIndex())));
    const bool paired = m_oldTarget->currentIndex() > 0;
    widgets::offer(m_newTarget,
                   paired ? m_comparisonData.targetsOf(m_toolchains.value(m_newer->currentIndex()))
                          : QStringList{u"the same"_s},
                   m_oldTarget->currentText());
    m_newTarget->setEnabled(paired);
    compare();
}

void PairPane::compare()
{
    const bool paired = m_oldTarget->currentIndex() > 0;
    const Pairing pairing{m_toolchains.value(m_older->currentIndex()), m_toolchains.value(m_newer->currentIndex()),
                          paired ? m_oldTarget->currentText() : QString(),
                          paired ? m_newTarget->currentText() : QString()};
    m_desk.workspaceThread().work(
        [comparisonData = m_comparisonData, pairing] {
            return std::make_shared<const Comparison>(Comparison::of(comparisonData, pairing));
        },
        this,
        [this](const std::shared_ptr<const Comparison>& comparison) {
            m_comparison = comparison;
            showComparison();
        });
}

void PairPane::showComparison()
{
    const QList<Difference>& all = m_comparison->differences;
    qsizetype count = all.size();
    m_first = 0;
    m_counts->button(allChanges)->setText(u"All %1"_s.arg(all.size()));
    for (qsizetype start = 0; const EnumName<Change>& change : enumNames(Change{})) {
        const qsizetype size = m_comparison->count(change.value);
        m_counts->button(int(change.value))->setText(u"%1 %2"_s.arg(QString::number(size), change.label));
        if (m_counts->checkedId() == int(change.value)) {
            m_first = start;
            count = size;
        }
        start += size;
    }
    const bool noneComparable = m_comparison->count(Change::NotComparable) == all.size();
    m_advice->setText(noneComparable && m_oldTarget->currentIndex() == 0
                          ? u"They share no result on one target. Pair two targets above."_s
                          : QString());
    m_settle->setEnabled(std::ranges::any_of(
        all, [](const Difference& pair) { return pair.change == Change::NotComparable && pair.packedMatrix >= 0; }));
    m_table->setTable(tables::comparison(m_comparison, m_first, count));
}

const Difference* PairPane::difference() const
{
    return m_table->row() < 0 ? nullptr : &m_comparison->differences[m_first + m_table->row()];
}

void PairPane::planReruns()
{
    const QMap<QString, QList<CellKey>> cells = m_comparison->unsettled();
    const BatchDialog::Scope scope{
        counted(cells.size(), u"finding"), cells.keys(),
        [cells](const Finding& finding, const QList<Machine>&) { return cells[finding.id()]; }};
    dialogs::open(new BatchDialog(m_desk, u"Rerun What Is Missing"_s, {scope}, this));
}

} // namespace faultline
