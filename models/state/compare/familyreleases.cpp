#include "models/state/compare/familyreleases.h"

#include "models/state/compare/comparisonloader.h"
#include "models/state/notifier.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

FamilyReleases::FamilyReleases(WorkspaceThread& thread, ComparisonLoader& loader, Notifier& notifier)
    : m_thread(thread), m_loader(loader), m_notifier(notifier)
{
    connect(&loader, &ComparisonLoader::loaded, this, &FamilyReleases::follow);
    connect(&thread, &WorkspaceThread::leaving, this, [this] {
        m_family.clear();
        m_search.clear();
    });
}

void FamilyReleases::follow()
{
    QStringList all; // A family is in it once for each release.
    for (const Toolchain& toolchain : m_loader.data().toolchains()) {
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
    m_thread.workAside(
        [data = m_loader.data(), family] {
            return std::pair(Releases::of(data.packedMatrices, family), talliesOf(data, family));
        },
        this,
        [this, request = ++m_request](const std::pair<Releases, QList<ChangeTally>>& result) {
            if (request == m_request) {
                std::tie(m_unsearched, m_tallies) = result;
                setSearch(m_search);
            }
        });
}

void FamilyReleases::setSearch(const QString& search)
{
    m_search = search;
    const QStringList words = search.split(u' ', Qt::SkipEmptyParts);
    m_releases = m_unsearched;
    m_releases.strips.removeIf([&](const Releases::Strip& strip) {
        return !std::ranges::all_of(words, [&](const QString& word) {
            return strip.id.contains(word, Qt::CaseInsensitive) || strip.title.contains(word, Qt::CaseInsensitive);
        });
    });
    emit releasesChanged();
}

} // namespace faultline
