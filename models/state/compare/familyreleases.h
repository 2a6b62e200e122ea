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
    FamilyReleases(WorkspaceThread& thread, ComparisonLoader& loader);

    const QStringList& families() const { return m_families; }
    /// Returns the chosen family. At first, that is the one with the most releases.
    const QString& family() const { return m_family; }
    void setFamily(const QString& family);
    const Releases& releases() const { return m_releases; }

    /// Returns the index of the machine that has the most releases of the family.
    qsizetype likeliestMachine(const QList<Machine>& machines) const;
    /// Returns the reruns that check a new release: those of the open findings, and those of all.
    QList<BatchScope> scopesToCheck(const Toolchain& release) const;
    /// Has the new release compared with the one before it once these jobs have ended.
    void compareWhenChecked(const Toolchain& release, const QStringList& jobs);

signals:
    void choicesChanged();
    void releasesChanged();

private:
    void follow();
    Pairing withReleaseBefore(const Toolchain& release) const;

    WorkspaceThread& m_thread;
    ComparisonLoader& m_loader;
    QStringList m_families;
    QString m_family;
    Releases m_releases;
};

} // namespace faultline
