#include "views/compare/releasespane.h"

#include "models/items/tables.h"
#include "models/state/compare/familyreleases.h"
#include "models/state/rerun/joblauncher.h"
#include "models/state/transfer/exporter.h"
#include "views/common/barchart.h"
#include "views/common/tableview.h"
#include "views/common/widgets.h"
#include "views/compare/bisectdialog.h"
#include "views/transfer/reportexport.h"

namespace faultline {
namespace {

BarChart::Bar releaseBar(const ChangeTally& tally)
{
    BarChart::Bar bar{tally.pairing.newer.version, u"since "_s + tally.pairing.older.version};
    if (!tally.pairing.hasOlder()) {
        return {
            bar.label, u"oldest tested"_s, {0, 0, 0, tally.failing.total()}, {tally.failing.text() + u" failing"_s}};
    }
    using enum Change;
    for (const Change change : {Regressed, Fixed, Changed, StillFailing, NotComparable}) {
        bar.values << tally.of(change).total();
        if (change <= Fixed || tally.of(change).total() > 0) {
            bar.notes << tally.phrase(change);
        }
    }
    return bar;
}

} // namespace

ReleasesPane::ReleasesPane(FamilyReleases& releases, JobLauncher& launcher, Exporter& exporter, QWidget* parent)
    : QWidget(parent),
      m_releases(releases),
      m_launcher(launcher),
      m_family(widgets::choice(u"releaseFamily"_s, u"Family"_s)),
      m_search(widgets::lineField(u"releaseSearch"_s, u"Search ids and titles"_s)),
      m_chart(new BarChart(u"releaseChart"_s,
                           {{labelOf(Change::Regressed), &Colors::failureFill},
                            {labelOf(Change::Fixed), &Colors::good},
                            {labelOf(Change::Changed), &Colors::otherFailureFill},
                            {labelOf(Change::StillFailing), &Colors::muted},
                            {labelOf(Change::NotComparable), &Colors::border}},
                           BarChart::Scale::Counts)),
      m_strips(new TableView(u"strips"_s, u"Findings across releases"_s))
{
    QPushButton* save = widgets::button(u"exportStrips"_s, u"Export…"_s);
    QPushButton* find = widgets::button(u"findRelease"_s, u"Find the release…"_s);
    QPushButton* check = widgets::button(u"checkRelease"_s, u"Check a new release…"_s, u"primary"_s);
    widgets::adviseWhenEmpty(m_strips,
                             u"No failing finding to show. Choose another family or search, or check a new release."_s);
    find->setToolTip(u"Bisects the installed releases for the selected finding"_s);
    m_search->setClearButtonEnabled(true);
    m_search->setFixedWidth(fontMetrics().averageCharWidth() * 40);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::bar({m_family, m_search, nullptr, save, find, check}));
    layout->addWidget(widgets::splitter(Qt::Horizontal, {widgets::scrolling(m_chart), m_strips}, {380, 1060}), 1);

    const auto chosenId = [this] { return m_releases.releases().strips.value(m_strips->row()).id; };
    connect(m_family, &QComboBox::textActivated, &releases, &FamilyReleases::setFamily);
    connect(m_search, &QLineEdit::textEdited, &releases, &FamilyReleases::setSearch);
    connect(&releases, &FamilyReleases::choicesChanged, this,
            [this] { widgets::showChoice(m_family, m_releases.families(), m_releases.family()); });
    connect(&releases, &FamilyReleases::releasesChanged, this, &ReleasesPane::showReleases);
    connect(save, &QPushButton::clicked, this,
            [this, &exporter] { exportReleases(exporter, m_releases.releases(), m_releases.tallies(), this); });
    connect(find, &QPushButton::clicked, this,
            [=, this] { BisectDialog::openFor(m_launcher, chosenId(), {{m_releases.family(), {}}, {}}, this); });
    connect(check, &QPushButton::clicked, this, [this] { emit checkRequested(m_releases.family()); });
    connect(m_strips, &TableView::activated, this, [=, this] { emit findingRequested(chosenId()); });
    connect(m_strips, &TableView::chosen, find, [=, this] { find->setEnabled(m_strips->row() >= 0); });
}

void ReleasesPane::showReleases()
{
    QList<BarChart::Bar> bars;
    std::ranges::transform(m_releases.tallies() | std::views::reverse, std::back_inserter(bars), releaseBar);
    m_chart->setBars(bars);
    if (m_search->text() != m_releases.search()) {
        m_search->setText(m_releases.search());
    }
    const Releases& releases = m_releases.releases();
    m_strips->setTable(tables::strips(releases));
    // A tile is usually narrower than the longest of the marks.
    const int markWidth = QFontMetrics(Theme::bolder(font())).horizontalAdvance(labelOf(Releases::Event::OldestTested));
    for (int column = 1; column <= releases.versions.size(); ++column) {
        if (std::ranges::any_of(releases.strips, [column](const Releases::Strip& strip) {
                return strip.steps[column - 1].event == Releases::Event::OldestTested;
            })) {
            m_strips->setColumnWidth(column, std::max(m_strips->columnWidth(column), markWidth + widgets::gap));
        }
    }
}

} // namespace faultline
