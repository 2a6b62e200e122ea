#pragma once

#include <QObject>
#include <QPointer>
#include <QSet>

#include <functional>

namespace faultline {

class CurrentFinding;
class Imports;
class WorkspaceThread;

/// Remembers each PDF that the user registers, and registers it in another workspace when that one first needs it: when
/// a finding on display cites it, or when the specification pane opens.
class KnownSpecs : public QObject
{
    Q_OBJECT

public:
    KnownSpecs(WorkspaceThread& thread, Imports& imports, const CurrentFinding& current);

    /// Registers every remembered PDF that the workspace lacks, and then calls `handler`.
    void registerAll(QObject* context, std::function<void()> handler);
    /// Returns true while an import that the user did not ask for is registering a PDF.
    bool isRegistering() const { return m_isRegistering; }

private:
    void registerCited();
    /// An empty list of labels stands for all.
    void registerMissing(const QStringList& labels, const std::function<void()>& then);
    void endIfDone();

    WorkspaceThread& m_thread;
    Imports& m_imports;
    const CurrentFinding& m_current;
    QSet<QString> m_lookedFor; ///< These cited labels have been looked for in this workspace.
    QSet<QString> m_tried;     ///< These PDFs have been imported once in this workspace, even if that failed.
    QList<std::function<void()>> m_waiting;
    bool m_isRegistering = false;
};

} // namespace faultline
