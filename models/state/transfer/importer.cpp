#include "models/state/transfer/importer.h"

#include "models/state/currentfinding.h"
#include "models/state/findinglist.h"
#include "models/state/imports.h"
#include "models/state/notifier.h"
#include "models/state/openworkspace.h"

namespace faultline {

Importer::Importer(Imports& imports, OpenWorkspace& workspace, const FindingList& list, CurrentFinding& current,
                   Notifier& notifier)
    : m_imports(imports), m_workspace(workspace), m_list(list), m_current(current), m_notifier(notifier)
{
    connect(&imports, &Imports::failed, &notifier, &Notifier::showError);
    connect(&imports, &Imports::cancelled, this,
            [this] { m_notifier.showStatus(u"The import was cancelled, and changed nothing."_s); });
    connect(&imports, &Imports::finished, this, [this](const ImportOutcome& outcome) {
        m_notifier.showStatus(outcome.summary());
        // A page is imported to be looked at. A checkout must not take the triager away from their finding.
        if (const QStringList ids = outcome.added + outcome.updated + outcome.unchanged; ids.size() == 1) {
            m_current.reveal(ids.first());
        }
        if (!outcome.errors.isEmpty()) {
            m_notifier.showError(outcome.errors.join(u'\n'));
        }
    });
}

void Importer::importPaths(const QStringList& paths)
{
    m_workspace.flushEdits();
    m_imports.start(paths);
}

void Importer::refreshCheckouts()
{
    m_workspace.flushEdits();
    m_imports.refresh();
}

void Importer::showFinding(const QString& id)
{
    if (m_list.contains(id)) {
        m_current.reveal(id);
    } else {
        m_notifier.showStatus(u"That finding is no longer in the workspace."_s);
    }
}

} // namespace faultline
