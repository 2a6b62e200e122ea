#include "models/state/triage/knownspecs.h"

#include "models/state/currentfinding.h"
#include "models/state/imports.h"
#include "models/workspace/import/specificationpaths.h"

namespace faultline {
namespace {

/// Remembers the workspace's own PDFs, and returns the remembered ones that it lacks. A PDF that is already remembered
/// is replaced only if its label is among `renewed`.
Result<QMap<QString, QString>> exchangeSpecificationPaths(Workspace& workspace, const QStringList& renewed)
{
    return workspace.specifications().transform([&](const QList<SpecificationPtr>& registered) {
        QMap<QString, QString> missing = specificationpaths::existing();
        for (const SpecificationPtr& specification : registered) {
            if (missing.remove(specification->label()) == 0 || renewed.contains(specification->label())) {
                specificationpaths::remember(specification->contents());
            }
        }
        return missing;
    });
}

} // namespace

KnownSpecs::KnownSpecs(WorkspaceThread& thread, Imports& imports, const CurrentFinding& current)
    : m_thread(thread), m_imports(imports), m_current(current)
{
    connect(&thread, &WorkspaceThread::opened, this, [this] {
        m_lookedFor.clear();
        m_tried.clear();
        m_waiting.clear();
    });
    connect(&current, &CurrentFinding::changed, this, &KnownSpecs::registerCited);
    connect(&imports, &Imports::finished, this, [this](const ImportOutcome& outcome) {
        if (const QStringList labels = outcome.specifications; !labels.isEmpty()) {
            m_thread.read([labels](Workspace& workspace) { return exchangeSpecificationPaths(workspace, labels); },
                          this, [](const Result<QMap<QString, QString>>&) {});
        }
    });
    connect(&imports, &Imports::changed, this, [this] {
        if (m_isRegistering && !m_imports.isRunning()) {
            m_thread.whenAnswered(this, [this] { endIfDone(); });
        }
    });
}

void KnownSpecs::registerAll(QObject* context, std::function<void()> handler)
{
    registerMissing({}, [context = QPointer(context), handler = std::move(handler)] {
        if (context) {
            handler();
        }
    });
}

void KnownSpecs::registerCited()
{
    const FindingPtr finding = m_current.finding();
    if (!finding) {
        return;
    }
    QStringList labels;
    for (const auto& [citation, check] : std::views::zip(finding->values.citations, finding->citationChecks)) {
        const QString label = citation.spec + u' ' + citation.version;
        if (check.status == CitationCheck::Status::Unchecked && !m_lookedFor.contains(label)) {
            m_lookedFor << label;
            labels << label;
        }
    }
    if (!labels.isEmpty()) {
        registerMissing(labels, [] {});
    }
}

void KnownSpecs::registerMissing(const QStringList& labels, const std::function<void()>& then)
{
    m_thread.read([](Workspace& workspace) { return exchangeSpecificationPaths(workspace, {}); }, this,
                  [this, labels, then](const Result<QMap<QString, QString>>& read) {
                      const QMap<QString, QString> missing = read.value_or(QMap<QString, QString>());
                      for (const auto& [label, path] : missing.asKeyValueRange()) {
                          if ((labels.isEmpty() || labels.contains(label)) && !m_tried.contains(path)) {
                              m_tried << path;
                              m_isRegistering = true;
                              m_imports.start({path});
                          }
                      }
                      if (m_isRegistering) {
                          m_waiting << then;
                      } else {
                          then();
                      }
                  });
}

void KnownSpecs::endIfDone()
{
    if (m_imports.isRunning()) {
        return;
    }
    m_isRegistering = false;
    for (const std::function<void()>& handler : std::exchange(m_waiting, {})) {
        handler();
    }
}

} // namespace faultline
