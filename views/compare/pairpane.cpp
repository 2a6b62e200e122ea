#include "views/compare/pairpane.h"

#include "models/state/compare/paircomparison.h"
#include "models/state/rerun/joblauncher.h"
#include "models/state/transfer/exporter.h"
#include "views/common/dialogs.h"
#include "views/common/tableview.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"
#include "views/compare/differencepane.h"
#include "views/compare/pairchooser.h"
#include "views/rerun/batchdialog.h"
#include "views/transfer/reportexport.h"

#include <QButtonGroup>

namespace faultline {
namespace {

constexpr int allChanges = 100;
constexpr int apartFindings = 101;

} // namespace

PairPane::PairPane(PairComparison& pair, JobLauncher& launcher, Exporter& exporter, QWidget* parent)
    : QWidget(parent),
      m_pair(pair),
      m_settle(widgets::button(u"settle"_s, u"Rerun what is missing…"_s, u"primary"_s)),
      m_counts(new QButtonGroup(this)),
      m_search(widgets::lineField(u"compareSearch"_s, u"Search names, titles, targets and messages"_s)),
      m_advice(widgets::label(u"compareAdvice"_s, u"muted"_s)),
      m_table(new TableView(u"differences"_s, u"Differences"_s)),
      m_detail(new DifferencePane)
{
    QPushButton* save = widgets::button(u"exportComparison"_s, u"Export…"_s);
    m_settle->setToolTip(u"Plans the runs of findings that would settle what is not comparable"_s);
    widgets::adviseWhenEmpty(m_table, u"Nothing here. Choose another kind of change, or other toolchains."_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::bar({new PairChooser(pair, {}), nullptr, save, m_settle}));
    layout->addWidget(makeCounts());
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(fontMetrics().averageCharWidth() * 52);
    m_advice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QWidget* searchBar = widgets::bar({m_search});
    static_cast<QHBoxLayout*>(searchBar->layout())->addWidget(m_advice, 1);
    searchBar->layout()->setContentsMargins(widgets::margin, 0, widgets::margin, widgets::gap);
    layout->addWidget(searchBar);
    layout->addWidget(widgets::splitter(Qt::Vertical, {m_table, m_detail}, {400, 340}), 1);

    connect(m_search, &QLineEdit::textEdited, this, &PairPane::filter);
    connect(m_settle, &QPushButton::clicked, this, [this, &launcher] {
        dialogs::open(new BatchDialog(launcher, u"Rerun What Is Missing"_s, {m_pair.missingRuns()}, this));
    });
    connect(save, &QPushButton::clicked, this,
            [this, &exporter] { exportComparison(exporter, m_pair.comparison(), this); });
    connect(m_table, &TableView::chosen, this, [this] {
        m_pair.readTexts(m_table->row(), this, [this](const DifferenceTexts& texts) { m_detail->showTexts(texts); });
    });
    connect(m_table, &TableView::activated, this, [this] {
        if (const QString id = m_pair.findingAt(m_table->row()); !id.isEmpty()) {
            emit findingRequested(id);
        }
    });
    connect(&pair, &PairComparison::compared, this, &PairPane::showCounts);
    connect(&pair, &PairComparison::listed, this, &PairPane::showRows);
}

QWidget* PairPane::makeCounts()
{
    QWidget* bar = widgets::bar({});
    const auto add = [&](const QString& name, int id) {
        QPushButton* button = widgets::button(name, {});
        button->setCheckable(true);
        button->setFont(Theme::smaller(button->font()));
        button->setMinimumWidth(1); // Long counts must not widen the window.
        button->setChecked(id == allChanges);
        m_counts->addButton(button, id);
        bar->layout()->addWidget(button);
    };
    add(u"all"_s, allChanges);
    for (const EnumName<Change>& change : enumNames(Change{})) {
        add(keyOf(change.value), int(change.value));
    }
    add(u"apart"_s, apartFindings);
    m_counts->button(apartFindings)
        ->setToolTip(u"Findings that have the verdict Illegal, or are set aside, are in no other count"_s);
    static_cast<QHBoxLayout*>(bar->layout())->addStretch();
    bar->layout()->setContentsMargins(widgets::margin, 0, widgets::margin, widgets::gap);
    connect(m_counts, &QButtonGroup::idClicked, this, &PairPane::filter);
    return bar;
}

void PairPane::filter()
{
    const int id = m_counts->checkedId();
    m_pair.setFilter(
        {id < allChanges ? std::optional(Change(id)) : std::nullopt, id == apartFindings, m_search->text()});
}

void PairPane::showCounts()
{
    const ChangeTally& tally = m_pair.comparison()->tally;
    const auto show = [this](int id, const Count& count, const QString& words, bool isOffered) {
        m_counts->button(id)->setText((count.total() == 0 ? u"0"_s : count.text(u", ")) + u'\n' +
                                      widgets::escapeMnemonics(words));
        m_counts->button(id)->setVisible(isOffered || m_counts->checkedId() == id);
    };
    show(allChanges, tally.all(), u"in all"_s, true);
    for (const EnumName<Change>& change : enumNames(Change{})) {
        show(int(change.value), tally.of(change.value), wordsFor(change.value, tally.pairing),
             tally.pairing.hasOlder());
    }
    show(apartFindings, tally.apart, u"not counted"_s, tally.apart.total() > 0);
    m_settle->setEnabled(m_pair.hasMissingRuns());
}

void PairPane::showRows()
{
    const PairComparison::Filter& filter = m_pair.filter();
    const int id = filter.change ? int(*filter.change) : allChanges;
    m_counts->button(filter.apart ? apartFindings : id)->setChecked(true);
    if (m_search->text() != filter.search) {
        m_search->setText(filter.search);
    }
    m_advice->setText(m_pair.advice());
    m_table->setTable(m_pair.table());
}

} // namespace faultline
