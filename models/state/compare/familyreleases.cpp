#include "models/state/compare/familyreleases.h"

#include "models/state/compare/comparisonloader.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

FamilyReleases::FamilyReleases(WorkspaceThread& thread, ComparisonLoader& loader) : m_thread(thread), m_loader(loader)
{
    connect(&loader, &ComparisonLoader::loaded, this, &FamilyReleases::follow);
}

void FamilyReleases::follow()
{
    QStringList all; // A family is in it once for each release.
    for (const Toolchain& toolchain : ComparisonData{m_loader.data().packedMatrices}.toolchains()) {
        all << toolchain.family;
    }
    m_families = all;
    m_families.removeDuplicates();
    const QString largest =
        all.isEmpty() ? QString() : std::ranges::max(all, {}, [&](const QString& name) { return all.count(name); });
    setFamily(all.contains(m_family) ? m_family : largest);
}

void FamilyReleases::setFamily(const QString& family)
{
    m_family = family;
    emit choicesChanged();
    m_thread.work([matrices = m_loader.data().packedMatrices, family] { return Releases::of(matrices, family); }, this,
                  [this](const Releases& result) {
                      m_releases = result;
                      emit releasesChanged();
                  });
}

qsizetype FamilyReleases::likeliestMachine(const QList<Machine>& machines) const
{
    const auto releaseCount = [this](const Machine& machine) {
        return std::ranges::count(machine.installs, m_releases.family,
                                  [](const Install& install) { return install.toolchain.family; });
    };
    return std::ranges::max_element(machines, {}, releaseCount) - machines.begin();
}

Pairing FamilyReleases::withReleaseBefore(const Toolchain& release) const
{
    Pairing pairing{release, release};
    for (const Toolchain& known : ComparisonData{m_loader.data().packedMatrices}.toolchains()) {
        if (known.family == release.family && precedes(known, release)) {
            pairing.older = known;
        }
    }
    return pairing;
}

QList<BatchScope> FamilyReleases::scopesToCheck(const Toolchain& release) const
{
    const Pairing pairing = withReleaseBefore(release);
    // The release before is run too where it is unknown, so that the two can be compared.
    const auto cells = [pairing](const Finding& finding, const QList<Machine>& machines) {
        QList<CellKey> cellKeys;
        for (const Machine& machine : machines) {
            for (const CellKey& cellKey : machine.cellsFor(finding.program)) {
                const Cell* before = finding.matrix.find({pairing.older, cellKey.target});
                if (cellKey.toolchain != pairing.newer || (before && before->state == CellState::NotApplicable)) {
                    continue;
                }
                appendOnce(cellKeys, cellKey);
                if (!before || before->state == CellState::Unknown) {
                    appendOnce(cellKeys, {pairing.older, cellKey.target});
                }
            }
        }
        return cellKeys;
    };
    QStringList open;
    QStringList all;
    for (const Releases::Strip& strip : m_releases.strips) {
        all << strip.id;
        if (strip.isOpen()) {
            open << strip.id;
        }
    }
    return {{counted(open.size(), u"open finding"), open, cells},
            {u"All %1, the fixed too"_s.arg(all.size()), all, cells}};
}

void FamilyReleases::compareWhenChecked(const Toolchain& release, const QStringList& jobs)
{
    m_loader.awaitJobs(withReleaseBefore(release), jobs);
}

} // namespace faultline
