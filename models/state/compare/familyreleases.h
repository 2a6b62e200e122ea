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
    /// Lists only the findings that have each of these words in their id or title.
    void setSearch(const QString& search);
    const QString& search() const { return m_search; }
    /// Returns the history of the findings that the search lists.
    const Releases& releases() const { return m_releases; }
    /// Returns the counts of each release against the one before it, oldest first. The search does not affect them.
    const QList<ChangeTally>& tallies() const { return m_tallies; }

    /// Returns the index of the machine that has the most releases of the family.
    qsizetype likeliestMachine(const QList<Machine>& machines) const;
    /// The reruns that check a new release, and the release before it.
    struct ReleaseCheck {
        Pairing pairing;
        QList<BatchScope> scopes; ///< These are the family's open findings, all of its findings, and every finding.
    };
    void planCheck(const Toolchain& release, QObject* context, std::function<void(const ReleaseCheck&)> handler);
    /// Has the two releases compared once these jobs have ended.
    void compareWhenChecked(const Pairing& pairing, const QStringList& jobs);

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
    QString m_search;
    Releases m_unsearched;
    Releases m_releases;
    QList<ChangeTally> m_tallies;
    int m_request = 0; ///< Only the answer to the latest request is used.
};

} // namespace faultline
