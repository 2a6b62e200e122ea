#pragma once

#include "models/domain/compare/releases.h"
#include "models/workspace/transfer/reporting.h"
#include "models/workspace/workspace.h"

#include <QObject>

namespace faultline {

class MachineList;
class Notifier;
class OpenWorkspace;
class WorkspaceThread;

/// A cell to reduce with C-Vise, and the machine whose commands the script will use.
struct ReductionRequest {
    FindingPtr finding;
    Machine machine;
    CellKey cellKey;
};

/// Writes exports, reports and reduction scripts, and tells the user how that went.
class Exporter : public QObject
{
    Q_OBJECT

public:
    Exporter(WorkspaceThread& thread, OpenWorkspace& workspace, const MachineList& machines, Notifier& notifier);

    void saveWorkspace(const QString& path, Workspace::Export what);
    void saveReport(const Table& table, const QString& path, const PictureMaker& makePicture);
    /// Writes the release report, or for a CSV file all the comparison's rows.
    void saveComparison(const ComparisonPtr& comparison, const QString& path);
    /// Writes the page on a family's releases, or for a CSV file a row for each finding.
    void saveReleases(const Releases& releases, const QList<ChangeTally>& tallies, const QString& path);
    /// Chooses a machine for the cell. If the cell cannot be reduced, it tells the user why and returns nothing.
    std::optional<ReductionRequest> prepareReduction(const FindingPtr& finding, const std::optional<CellKey>& cellKey);
    void saveReduction(const ReductionRequest& request, const QString& folder);

private:
    /// Runs `write` without holding up the workspace, and then tells the user how it went.
    void saveAside(const QString& path, const std::function<Result<>(const QString& workspacePath)>& write);

    WorkspaceThread& m_thread;
    OpenWorkspace& m_workspace;
    const MachineList& m_machines;
    Notifier& m_notifier;
};

} // namespace faultline
