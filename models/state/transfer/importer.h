#pragma once

#include <QObject>
#include <QStringList>

namespace faultline {

class CurrentFinding;
class FindingList;
class Imports;
class Notifier;
class OpenWorkspace;

/// Starts imports once typed text is stored, and tells the user what came of them.
class Importer : public QObject
{
    Q_OBJECT

public:
    Importer(Imports& imports, OpenWorkspace& workspace, const FindingList& list, CurrentFinding& current,
             Notifier& notifier);

    void importPaths(const QStringList& paths);
    void refreshCheckouts();
    /// Selects a finding that an import has named, or says that it is gone.
    void showFinding(const QString& id);

private:
    Imports& m_imports;
    OpenWorkspace& m_workspace;
    const FindingList& m_list;
    CurrentFinding& m_current;
    Notifier& m_notifier;
};

} // namespace faultline
