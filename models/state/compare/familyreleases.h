#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/compare/releases.h"
#include "models/state/rerun/joblauncher.h"

namespace faultline {

class ComparisonLoader;
class WorkspaceThread;

/// Chooses a compiler family, and follows its findings across all its releases.
class FamilyReleases : public QObject
{
    Q_OBJECT

public:
    FamilyReleases(WorkspaceThread& thread, ComparisonLoader& loader, Notifier& notifier);

    const QStringList& families() const { return m_families; }
    /// Returns the chosen family. At first, that is the one with the most releases.
    const QString& family() const { return m_family; }
    void setFamily(const QString& family);
    const Releases& releases() const { return m_releases; }

signals:
    void choicesChanged();
    void releasesChanged();

private:
    void follow();

    WorkspaceThread& m_thread;
    ComparisonLoader& m_loader;
    Notifier& m_notifier;
    QStringList m_families;
    QString m_family;
    Releases m_releases;
};

} // namespace faultline
