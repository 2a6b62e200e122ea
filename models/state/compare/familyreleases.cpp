#include "models/state/compare/familyreleases.h"

#include "models/state/compare/comparisonloader.h"
#include "models/state/notifier.h"
#include "models/workspace/workspacethread.h"

namespace faultline {
namespace {

Pairing withReleaseBefore(const Toolchain& release, const QList<PackedMatrix>& matrices)
{
    Pairing pairing{release, release};
    for (const Toolchain& known : ComparisonData{matrices}.toolchains()) {
        if (known.family == release.family && precedes(known, release)) {
            pairing.older = known;
        }
    }
    return pairing;
}

QList<BatchScope> scopesToCheck(const Pairing& pairing, const QList<PackedMatrix>& matrices)
{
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
    for (const Releases::Strip& strip : Releases::of(matrices, pairing.newer.family).strips) {
        all << strip.id;
        if (strip.isOpen()) {
            open << strip.id;
        }
    }
    QStringList every;
    std::ranges::transform(matrices, std::back_inserter(every), &PackedMatrix::id);
    QList<BatchScope> scopes{{counted(open.size(), u"open finding"), open, cells},
                             {u"All %1, the fixed too"_s.arg(all.size()), all, cells},
                             {u"Every finding of any compiler: %1"_s.arg(every.size()), every, cells}};
    while (scopes.size() > 1 && scopes.first().ids.isEmpty()) {
        scopes.removeFirst();
    }
    return scopes;
}

} // namespace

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

qsizetype FamilyReleases::likeliestMachine(const QList<Machine>& machines) const
{
    const auto releaseCount = [this](const Machine& machine) {
        return std::ranges::count(machine.installs, m_releases.family,
                                  [](const Install& install) { return install.toolchain.family; });
    };
    return std::ranges::max_element(machines, {}, releaseCount) - machines.begin();
}

void FamilyReleases::planCheck(const Toolchain& release, QObject* context,
                               std::function<void(const ReleaseCheck&)> handler)
{
    const auto plan = [release](Workspace& workspace) {
        return workspace.comparisonData().transform([&](const ComparisonData& data) {
            const Pairing pairing = withReleaseBefore(release, data.packedMatrices);
            return ReleaseCheck{pairing, scopesToCheck(pairing, data.packedMatrices)};
        });
    };
    m_thread.read(plan, context, [this, handler = std::move(handler)](const Result<ReleaseCheck>& check) {
        m_notifier.report(check.transform(handler));
    });
}

void FamilyReleases::compareWhenChecked(const Pairing& pairing, const QStringList& jobs)
{
    m_loader.awaitJobs(pairing, jobs);
}

} // namespace faultline
