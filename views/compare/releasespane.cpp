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

ReleasesPane::ReleasesPane(FamilyReleases& releases, JobLauncher& launcher, Exporter& exporter, QWidget* parent)
    : QWidget(parent),
      m_releases(releases),
      m_launcher(launcher),
      m_family(widgets::choice(u"releaseFamily"_s, u"Family"_s)),
      m_chart(new BarChart(u"releaseChart"_s,
                           {{u"open, new"_s, &Colors::failureFill},
                            {u"open"_s, &Colors::warningFill},
                            {u"fixed"_s, &Colors::good},
                            {u"unknown"_s, &Colors::border}},
                           BarChart::Scale::Counts)),
      m_strips(new TableView(u"strips"_s, u"Findings across releases"_s))
{
    QPushButton* save = widgets::button(u"exportStrips"_s, u"Export…"_s);
    QPushButton* find = widgets::button(u"findRelease"_s, u"Find the release…"_s);
    QPushButton* check = widgets::button(u"checkRelease"_s, u"Check a new release…"_s, u"primary"_s);
    widgets::adviseWhenEmpty(m_strips, u"No finding fails in this family. Choose another, or check a new release."_s);
    find->setToolTip(u"Bisects the installed releases for the selected finding"_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(widgets::bar({m_family, nullptr, save, find, check}));
    layout->addWidget(widgets::splitter(Qt::Horizontal, {widgets::scrolling(m_chart), m_strips}, {330, 1110}), 1);

    const auto chosenId = [this] { return m_releases.releases().strips.value(m_strips->row()).id; };
    connect(m_family, &QComboBox::textActivated, &releases, &FamilyReleases::setFamily);
    connect(&releases, &FamilyReleases::choicesChanged, this,
            [this] { widgets::showChoice(m_family, m_releases.families(), m_releases.family()); });
    connect(&releases, &FamilyReleases::releasesChanged, this, &ReleasesPane::showReleases);
    connect(save, &QPushButton::clicked, this,
            [this, &exporter] { exportReport(exporter, m_strips->table(), u"releases"_s, this); });
    connect(find, &QPushButton::clicked, this,
            [=, this] { BisectDialog::openFor(m_launcher, chosenId(), {{m_releases.family(), {}}, {}}, this); });
    connect(check, &QPushButton::clicked, this, [this] { emit checkRequested(m_releases.family()); });
    connect(m_strips, &TableView::activated, this, [=, this] { emit findingRequested(chosenId()); });
    connect(m_strips, &TableView::chosen, find, [=, this] { find->setEnabled(m_strips->row() >= 0); });
}

void ReleasesPane::showReleases()
{
    const Releases& releases = m_releases.releases();
    QList<BarChart::Bar> bars;
    for (const auto& [version, tally] : std::views::zip(releases.versions, releases.tallies)) {
        bars << BarChart::Bar{version,
                              u"%1 open (%2 new), %3 fixed"_s.arg(tally.open).arg(tally.fresh).arg(tally.fixed),
                              {tally.fresh, tally.open - tally.fresh, tally.fixed, tally.unknown}};
    }
    m_chart->setBars(bars);
    m_strips->setTable(tables::strips(releases));
}

} // namespace faultline
