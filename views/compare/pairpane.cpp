#include "views/compare/pairpane.h"

#include "models/state/compare/paircomparison.h"
#include "models/state/rerun/joblauncher.h"
#include "models/state/transfer/exporter.h"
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

QLabel* word(const QString& text)
{
    QLabel* label = widgets::label({}, u"muted"_s);
    label->setText(text);
    return label;
}

} // namespace

PairPane::PairPane(PairComparison& pair, JobLauncher& launcher, Exporter& exporter, QWidget* parent)
    : QWidget(parent),
      m_pair(pair),
      m_older(widgets::choice(u"older"_s, u"The old toolchain"_s)),
      m_newer(widgets::choice(u"newer"_s, u"The new toolchain"_s)),
      m_oldTarget(widgets::choice(u"oldTarget"_s, u"The old toolchain's target"_s)),
      m_newTarget(widgets::choice(u"newTarget"_s, u"The new toolchain's target"_s)),
      m_settle(widgets::button(u"settle"_s, u"Rerun what is missing…"_s, u"primary"_s)),
      m_counts(new QButtonGroup(this)),
      m_advice(widgets::label(u"compareAdvice"_s, u"muted"_s)),
      m_table(new TableView(u"differences"_s, u"Differences"_s)),
      m_detail(new DifferencePane)
{
    QPushButton* save = widgets::button(u"exportComparison"_s, u"Export…"_s);
    m_settle->setToolTip(u"Plans the runs of findings that would settle what is not comparable"_s);
    widgets::adviseWhenEmpty(m_table, u"Nothing here. Choose another kind of change, or other toolchains."_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::bar({word(u"From"_s), m_older, word(u"on"_s), m_oldTarget, word(u"  to"_s), m_newer,
                                    word(u"on"_s), m_newTarget, nullptr, save, m_settle}));
    layout->addWidget(makeCounts());
    layout->addWidget(widgets::splitter(Qt::Vertical, {m_table, m_detail}, {400, 340}), 1);

    for (QComboBox* box : {m_older, m_newer, m_oldTarget, m_newTarget}) {
        connect(box, &QComboBox::activated, this, &PairPane::choose);
    }
    connect(m_settle, &QPushButton::clicked, this, [this, &launcher] {
        dialogs::open(new BatchDialog(launcher, u"Rerun What Is Missing"_s, {m_pair.missingRuns()}, this));
    });
    connect(save, &QPushButton::clicked, this,
            [this, &exporter] { exportReport(exporter, m_table->table(), u"comparison"_s, this); });
    connect(m_table, &TableView::chosen, this, [this] {
        m_pair.readTexts(m_table->row(), this, [this](const DifferenceTexts& texts) { m_detail->showTexts(texts); });
    });
    connect(m_table, &TableView::activated, this, [this] {
        if (const QString id = m_pair.findingAt(m_table->row()); !id.isEmpty()) {
            emit findingRequested(id);
        }
    });
    connect(&pair, &PairComparison::choicesChanged, this, &PairPane::showChoices);
    connect(&pair, &PairComparison::compared, this, &PairPane::showComparison);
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
    connect(m_counts, &QButtonGroup::idClicked, this,
            [this](int id) { m_pair.setFilter(id == allChanges ? std::nullopt : std::optional(Change(id))); });
    return bar;
}

void PairPane::showChoices()
{
    const Pairing& pairing = m_pair.pairing();
    const bool paired = !pairing.oldTarget.isEmpty();
    QStringList labels;
    std::ranges::transform(m_pair.toolchains(), std::back_inserter(labels), &Toolchain::label);
    widgets::showChoice(m_older, labels, pairing.older.label());
    widgets::showChoice(m_newer, labels, pairing.newer.label());
    widgets::showChoice(m_oldTarget, QStringList{eachTarget} + m_pair.targetsOf(pairing.older),
                        paired ? pairing.oldTarget : eachTarget);
    widgets::showChoice(m_newTarget, paired ? m_pair.targetsOf(pairing.newer) : QStringList{u"the same"_s},
                        pairing.newTarget);
    m_newTarget->setEnabled(paired);
}

void PairPane::choose()
{
    m_pair.setPairing(
        {m_pair.toolchains().value(m_older->currentIndex()), m_pair.toolchains().value(m_newer->currentIndex()),
         m_oldTarget->currentIndex() > 0 ? m_oldTarget->currentText() : QString(), m_newTarget->currentText()});
}

void PairPane::showComparison()
{
    const Comparison& comparison = m_pair.comparison();
    m_counts->button(allChanges)->setText(u"All %1"_s.arg(comparison.differences.size()));
    for (const EnumName<Change>& change : enumNames(Change{})) {
        m_counts->button(int(change.value))
            ->setText(u"%1 %2"_s.arg(QString::number(comparison.count(change.value)), change.label));
    }
    const std::optional<Change> filter = m_pair.filter();
    m_counts->button(filter ? int(*filter) : allChanges)->setChecked(true);
    m_advice->setText(m_pair.advice());
    m_settle->setEnabled(m_pair.hasMissingRuns());
    m_table->setTable(m_pair.table());
}

} // namespace faultline
