#include "models/state/compare/familyreleases.h"

#include "models/state/compare/comparisonloader.h"
#include "models/state/notifier.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

FamilyReleases::FamilyReleases(WorkspaceThread& thread, ComparisonLoader& loader, Notifier& notifier)
    : m_thread(thread), m_loader(loader), m_notifier(notifier)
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

} // namespace faultline
