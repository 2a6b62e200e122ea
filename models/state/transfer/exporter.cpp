#include "models/state/transfer/exporter.h"

#include "models/domain/report/releasereport.h"
#include "models/items/reportfile.h"
#include "models/items/tables.h"
#include "models/jobs/reducing.h"
#include "models/remote/script/reduction.h"
#include "models/state/machinelist.h"
#include "models/state/notifier.h"
#include "models/state/openworkspace.h"
#include "models/workspace/machines.h"
#include "models/workspace/workspacethread.h"

namespace faultline {
namespace {

/// Returns the machine on which the cell last ran, or else the first that can run it.
Result<Machine> machineFor(const Finding& finding, const CellKey& cellKey, QList<Machine> machines)
{
    machines.removeIf([&](const Machine& machine) { return !machine.installFor(cellKey, finding.program); });
    if (machines.isEmpty()) {
        return fail(u"No machine can run %1, so there are no commands to reduce with."_s.arg(cellKey.label()));
    }
    Machine chosen = machines.first();
    for (const Run& run : finding.runs) {
        chosen = run.cellKey == cellKey ? machines::named(machines, run.machine).value_or(chosen) : chosen;
    }
    return chosen;
}

} // namespace

Exporter::Exporter(WorkspaceThread& thread, OpenWorkspace& workspace, const MachineList& machines, Notifier& notifier)
    : m_thread(thread), m_workspace(workspace), m_machines(machines), m_notifier(notifier)
{
}

void Exporter::saveWorkspace(const QString& path, Workspace::Export what)
{
    m_workspace.flushEdits();
    m_thread.read([path, what](Workspace& workspace) { return workspace.exportTo(path, what); }, this,
                  [this](const Result<QString>& outcome) { m_notifier.reportOutcome(outcome); });
}

void Exporter::saveReport(const Table& table, const QString& path, const PictureMaker& makePicture)
{
    m_thread.read([=](Workspace& workspace) { return writeReport(table, path, workspace.path(), makePicture); }, this,
                  [this, path](const Result<>& written) {
                      m_notifier.reportOutcome(written.transform([&] { return u"Exported to %1."_s.arg(path); }));
                  });
}

void Exporter::saveComparison(const ComparisonPtr& comparison, const QString& path)
{
    m_thread.read([comparison](Workspace& workspace) { return readFindingFacts(workspace, *comparison); }, this,
                  [this, comparison, path](const Result<FindingFacts>& facts) {
                      if (!facts) {
                          m_notifier.showError(facts.error().message);
                          return;
                      }
                      saveAside(path, [comparison, facts, path](const QString& workspacePath) {
                          return writeReportFile(releaseReport(*comparison, *facts, QDate::currentDate()),
                                                 tables::comparison(comparison, comparison->rows.size()), path,
                                                 workspacePath);
                      });
                  });
}

void Exporter::saveReleases(const Releases& releases, const QList<ChangeTally>& tallies, const QString& path)
{
    saveAside(path, [releases, tallies, path](const QString& workspacePath) {
        return writeReportFile(familyReport(releases, tallies, QDate::currentDate()), tables::strips(releases), path,
                               workspacePath);
    });
}

void Exporter::saveAside(const QString& path, const std::function<Result<>(const QString& workspacePath)>& write)
{
    m_thread.workAside([write, workspacePath = m_thread.path()] { return write(workspacePath); }, this,
                       [this, path](const Result<>& written) {
                           m_notifier.reportOutcome(written.transform([&] { return u"Exported to %1."_s.arg(path); }));
                       });
}

std::optional<ReductionRequest> Exporter::prepareReduction(const FindingPtr& finding,
                                                           const std::optional<CellKey>& cellKey)
{
    if (!cellKey) {
        m_notifier.showStatus(u"Select a failing cell first."_s);
        return std::nullopt;
    }
    const Result<Machine> machine = machineFor(*finding, *cellKey, m_machines.all());
    if (const auto kit =
            machine.and_then([&](const Machine& found) { return reductionKit(*finding, found, *cellKey); });
        !kit) {
        m_notifier.showError(kit.error().message);
        return std::nullopt;
    }
    return ReductionRequest{finding, *machine, *cellKey};
}

void Exporter::saveReduction(const ReductionRequest& request, const QString& folder)
{
    m_thread.work([=] { return exportReduction(*request.finding, request.machine, request.cellKey, folder); }, this,
                  [this](const Result<QString>& outcome) { m_notifier.reportOutcome(outcome); });
}

} // namespace faultline
