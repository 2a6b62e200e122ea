#include "views/compare/releasespane.h"

#include "models/items/tables.h"
#include "models/state/desk.h"
#include "views/common/barchart.h"
#include "views/common/dialogs.h"
#include "views/common/tableview.h"
#include "views/common/widgets.h"
#include "views/compare/bisectdialog.h"
#include "views/compare/newrelease.h"
#include "views/rerun/batchdialog.h"
#include "views/transfer/reportexport.h"

namespace faultline {

ReleasesPane::ReleasesPane(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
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

    const auto chosenId = [this] { return m_releases.strips.value(m_strips->row()).id; };
    connect(m_family, &QComboBox::activated, this, &ReleasesPane::showFamily);
    connect(save, &QPushButton::clicked, this,
            [this] { exportReport(m_desk, m_strips->table(), u"releases"_s, this); });
    connect(find, &QPushButton::clicked, this,
            [=, this] { BisectDialog::openFor(m_desk, chosenId(), {{m_releases.family, {}}, {}}, this); });
    connect(check, &QPushButton::clicked, this, &ReleasesPane::askForRelease);
    connect(m_strips, &TableView::activated, this, [=, this] { emit findingRequested(chosenId()); });
    connect(m_strips, &TableView::chosen, find, [=, this] {
        find->setEnabled(m_strips->row() >= 0);
        check->setEnabled(m_strips->row() >= 0);
    });
}

void ReleasesPane::showMatrices(const QList<PackedMatrix>& packedMatrices)
{
    m_packedMatrices = packedMatrices;
    QStringList families;
    for (const Toolchain& toolchain : ComparisonData{packedMatrices}.toolchains()) {
        families << toolchain.family;
    }
    const QString largest = families.isEmpty() ? QString() : std::ranges::max(families, {}, [&](const QString& family) {
        return families.count(family);
    });
    families.removeDuplicates();
    widgets::offer(m_family, families, largest);
    showFamily();
}

void ReleasesPane::showFamily()
{
    m_desk.workspaceThread().work(
        [packedMatrices = m_packedMatrices, family = m_family->currentText()] {
            return Releases::of(packedMatrices, family);
        },
        this,
        [this](const Releases& releases) {
            m_releases = releases;
            QList<BarChart::Bar> bars;
            for (const auto& [version, tally] : std::views::zip(releases.versions, releases.tallies)) {
                bars << BarChart::Bar{version,
                                      u"%1 open (%2 new), %3 fixed"_s.arg(tally.open).arg(tally.fresh).arg(tally.fixed),
                                      {tally.fresh, tally.open - tally.fresh, tally.fixed, tally.unknown}};
            }
            m_chart->setBars(bars);
            m_strips->setTable(tables::strips(releases));
        });
}

void ReleasesPane::askForRelease()
{
    askForNewRelease(m_desk, m_releases.family, this, [this](const Toolchain& toolchain) { checkRelease(toolchain); });
}

void ReleasesPane::checkRelease(const Toolchain& toolchain)
{
    Pairing pairing{toolchain, toolchain};
    for (const Toolchain& known : ComparisonData{m_packedMatrices}.toolchains()) {
        const bool isEarlier = known.family == toolchain.family && precedes(known, toolchain);
        pairing.older = isEarlier ? known : pairing.older;
    }
    // The release before is run too where it is unknown, so that the two can be compared.
    const auto cells = [pairing](const Finding& finding, const QList<Machine>& machines) {
        QList<CellKey> cellKeys;
        for (const Machine& machine : machines) {
            for (const CellKey& cellKey : machine.cellsFor(finding.program)) {
                const Cell* before = finding.matrix.find({pairing.older, cellKey.target});
                if (cellKey.toolchain != pairing.newer || (before && before->state == CellState::NotApplicable)) {
                    continue;
                }
                appendOnce(cellKeys, cellKey);
                if (!before || before->state == CellState::Unknown) {
                    appendOnce(cellKeys, {pairing.older, cellKey.target});
                }
            }
        }
        return cellKeys;
    };
    BatchDialog::Scope open{{}, {}, cells};
    BatchDialog::Scope all = open;
    for (const Releases::Strip& strip : std::as_const(m_releases.strips)) {
        all.ids << strip.id;
        open.ids << (strip.isOpen() ? QStringList{strip.id} : QStringList());
    }
    open.label = counted(open.ids.size(), u"open finding");
    all.label = u"All %1, the fixed too"_s.arg(all.ids.size());
    auto* dialog = new BatchDialog(m_desk, u"Check "_s + toolchain.label(), {open, all}, this);
    connect(dialog, &BatchDialog::launched, this,
            [this, pairing](const QStringList& jobs) { emit checkLaunched(pairing, jobs); });
    dialogs::open(dialog);
}

} // namespace faultline
