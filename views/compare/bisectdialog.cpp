#include "views/compare/bisectdialog.h"

#include "models/jobs/bisector.h"
#include "models/remote/script/jobscript.h"
#include "models/state/desk.h"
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

void BisectDialog::openFor(Desk& desk, const QString& id, const CellKey& hint, QWidget* parent)
{
    desk.flushEdits();
    desk.workspaceThread().read([id](Workspace& workspace) { return workspace.finding(id); }, parent,
                                [=, &desk](const Result<FindingPtr>& finding) {
                                    desk.report(finding.transform([&](const FindingPtr& found) {
                                        dialogs::open(new BisectDialog(desk, found, hint, parent));
                                    }));
                                });
}

BisectDialog::BisectDialog(Desk& desk, FindingPtr finding, const CellKey& hint, QWidget* parent)
    : QDialog(parent),
      m_desk(desk),
      m_finding(std::move(finding)),
      m_line(widgets::choice(u"line"_s, u"Family, target and machine"_s)),
      m_releases(new TableView(u"releases"_s, u"Releases"_s)),
      m_preview(new PlanPreview)
{
    setWindowTitle(u"Find the Release for "_s + m_finding->id());
    for (const Machine& machine : desk.machines()) {
        for (const CellKey& cellKey : machine.cellsFor(m_finding->program)) {
            if (const QString text = u"%1, %2, on %3"_s.arg(cellKey.toolchain.family, cellKey.target, machine.name);
                m_line->findText(text) < 0) {
                m_line->addItem(text);
                m_lines << Line{machine, cellKey.toolchain.family, cellKey.target};
            }
        }
    }
    const auto fit = [&](const Line& line) {
        const bool fails = std::ranges::any_of(m_finding->matrix.cells, [&](const Cell& cell) {
            return cell.showsBug() && cell.cellKey.toolchain.family == line.family &&
                   cell.cellKey.target == line.target;
        });
        return std::tuple(line.family == hint.toolchain.family, line.target == hint.target, fails);
    };
    m_line->setCurrentIndex(int(std::ranges::max_element(m_lines, {}, fit) - m_lines.begin()));
    auto* choices = new QVBoxLayout;
    choices->addWidget(m_line);
    choices->addWidget(m_releases, 1);
    choices->addWidget(widgets::hint(
        u"Each step runs one release of this script, as a job of its own. One that fails another way is skipped."_s));
    auto* body = new QHBoxLayout;
    body->addLayout(choices, 1);
    body->addWidget(m_preview, 2);
    m_start = dialogs::finish(this, body, u"Search"_s);
    resize(1120, 620);
    connect(m_line, &QComboBox::activated, this, &BisectDialog::plan);
    plan();
}

void BisectDialog::plan()
{
    const Line line = m_lines.value(m_line->currentIndex());
    const Bisection bisection = Bisection::of(*m_finding, line.machine, line.family, line.target, {});
    m_releases->setTable(tableOf(bisection));
    RerunRequest request{m_finding};
    for (const Bisection::Release& release : bisection.releases) {
        if (release.state == Bisection::Release::State::Untried) {
            request.cellKeys << CellKey{release.toolchain, line.target};
        }
    }
    const Result<JobPlan> planned = planJob(line.machine, {request});
    if (m_lines.isEmpty()) {
        m_preview->showError(u"No machine can build this finding. Add its releases on the Machines page."_s);
    } else if (!bisection.next()) {
        m_preview->showAdvice(bisection.conclusions().join(u' '));
    } else {
        planned ? m_preview->showPlans({*planned}) : m_preview->showError(planned.error().message);
    }
    m_start->setEnabled(planned && bisection.next());
}

void BisectDialog::accept()
{
    const Line line = m_lines.value(m_line->currentIndex());
    auto* search = new Bisector(m_desk.workspaceThread(), m_desk.jobs(), m_finding, line.machine, line.family,
                                line.target, &m_desk);
    connect(&m_desk.workspaceThread(), &WorkspaceThread::opened, search, &QObject::deleteLater);
    connect(search, &Bisector::done, &m_desk,
            [search, &desk = m_desk,
             about = u"%1 on %2: "_s.arg(m_finding->id(), line.target)](const Result<QStringList>& conclusions) {
                search->deleteLater();
                emit desk.notice(about + (conclusions ? conclusions->join(u' ') : conclusions.error().message));
            });
    search->start();
    QDialog::accept();
}

} // namespace faultline
