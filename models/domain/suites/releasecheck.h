#pragma once

#include "models/domain/compare/comparison.h"
#include "models/domain/planning/gaps.h"

namespace faultline {

/// A target of one machine.
struct CheckPlace {
    QString machine;
    QString target;

    bool operator==(const CheckPlace&) const = default;
};

/// Returns the releases that the machines have, family by family, with the newest first.
QList<Toolchain> releasesOn(const QList<Machine>& machines);
/// Returns the release that most needs checking: the newest of a family, if possible one without results but with an
/// earlier release that has some. `family` is preferred if the machines have it.
Toolchain likeliestRelease(const QList<Machine>& machines, const QList<Toolchain>& withResults, const QString& family);
/// Returns the family's earlier releases that have results or are installed, with the newest first.
QList<Toolchain> releasesBefore(const Toolchain& release, const QList<Machine>& machines,
                                const QList<Toolchain>& withResults);
/// Returns the targets for which the machines can build with the release.
QList<CheckPlace> placesFor(const Toolchain& release, const QList<Machine>& machines);
/// Returns the machines with only these targets.
QList<Machine> limitedTo(const QList<CheckPlace>& places, QList<Machine> machines);

/// Chooses the cells that check a release, for one finding after another, and notes what those runs cannot settle.
class CatalogCheck
{
public:
    /// `pairing.older` is empty if there is no earlier release. With `onlyMissing`, the new release too is run only
    /// where its result is unknown.
    CatalogCheck(Pairing pairing, QList<Machine> machines, bool onlyMissing);

    QList<CellKey> cellsOf(const Finding& finding);
    /// Returns a sentence for each way in which the runs will leave some findings unsettled.
    QStringList limits() const;

private:
    bool canRun(const CellKey& cellKey, const Finding& finding) const;
    void noteUncoveredTargets(const Finding& finding, const QStringList& covered);

    Pairing m_pairing;
    QList<Machine> m_machines;
    bool m_onlyMissing;

    int m_withoutProgram = 0;
    int m_unbuildable = 0;
    int m_withoutExpectation = 0;
    int m_withoutEarlierResult = 0;
    int m_failingElsewhere = 0;
    QStringList m_uncoveredTargets;
};

} // namespace faultline
