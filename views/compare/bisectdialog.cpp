#include "views/compare/bisectdialog.h"

#include "models/state/rerun/joblauncher.h"
#include "views/common/dialogs.h"
#include "views/common/tableview.h"
#include "views/common/widgets.h"
#include "views/rerun/planpreview.h"

namespace faultline {
namespace {

Table tableOf(const Bisection& bisection)
{
    const auto at = [bisection](qsizetype row, qsizetype column) -> Table::Entry {
        using enum Bisection::Release::State;
        const Bisection::Release& release = bisection.releases[row];
        if (column == 0) {
            return {release.toolchain.version};
        }
        return {release.state == Good      ? u"good"_s
                : release.state == Bad     ? u"bad"_s
                : release.state == Untried ? u"not tried yet"_s
                                           : u"skipped: "_s + release.why};
    };
    return {.columns = {u"Release"_s, u"So far"_s}, .rows = bisection.releases.size(), .at = at};
}

} // namespace

void BisectDialog::openFor(JobLauncher& launcher, const QString& id, const CellKey& hint, QWidget* parent)
{
    launcher.readFinding(id, parent, [=, &launcher](const FindingPtr& finding) {
        dialogs::open(new BisectDialog(launcher, finding, hint, parent));
    });
}

BisectDialog::BisectDialog(JobLauncher& launcher, FindingPtr finding, const CellKey& hint, QWidget* parent)
    : QDialog(parent),
      m_launcher(launcher),
      m_finding(std::move(finding)),
      m_line(widgets::choice(u"line"_s, u"Family, target and machine"_s)),
      m_releases(new TableView(u"releases"_s, u"Releases"_s)),
      m_preview(new PlanPreview)
{
    setWindowTitle(u"Find the Release for "_s + m_finding->id());
    m_lines = bisectionLinesOf(*m_finding, launcher.machines());
    for (const BisectionLine& line : std::as_const(m_lines)) {
        m_line->addItem(line.label());
    }
    m_line->setCurrentIndex(int(likeliestLine(m_lines, *m_finding, hint)));
    auto* choices = new QVBoxLayout;
    m_releases->setMainColumn(1);
    choices->setSpacing(widgets::gap);
    choices->addWidget(m_line);
    choices->addWidget(widgets::card(m_releases), 1);
    choices->addWidget(widgets::hint(
        u"Each step tries one release, in a job of its own. A release that fails another way is skipped."_s));
    auto* body = new QHBoxLayout;
    body->setSpacing(2 * widgets::margin);
    body->addLayout(choices, 1);
    body->addWidget(m_preview, 2);
    m_start = dialogs::finish(this, body, u"Search"_s);
    dialogs::introduce(
        this,
        u"Faultline bisects the releases of one compiler, to find the one in which the bug appeared or was fixed."_s);
    resize(1000, 600);
    connect(m_line, &QComboBox::activated, this, &BisectDialog::plan);
    plan();
}

void BisectDialog::plan()
{
    const BisectionLine line = m_lines.value(m_line->currentIndex());
    const Bisection bisection = Bisection::of(*m_finding, line.machine, line.family, line.target, {});
    m_releases->setTable(tableOf(bisection));
    const LaunchPlan planned = planBisection(m_finding, line, bisection);
    m_preview->showPlan(planned);
    m_start->setEnabled(!planned.jobs.isEmpty());
}

void BisectDialog::accept()
{
    const BisectionLine line = m_lines.value(m_line->currentIndex());
    m_launcher.bisect(m_finding, line.machine, line.family, line.target);
    QDialog::accept();
}

} // namespace faultline
