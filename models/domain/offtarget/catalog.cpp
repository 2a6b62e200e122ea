#include "models/domain/offtarget/catalog.h"

#include <QMap>

namespace faultline {
namespace {

/// Returns the affected modes of each toolchain key. An empty mode means all modes.
QMap<QString, QStringList> affectedModes(const Catalog& catalog, const QStringList& entries)
{
    QMap<QString, QStringList> modes;
    for (const QString& entry : entries) {
        modes[entry.section(u'@', 0, 0)] << entry.section(u'@', 1);
    }
    for (const CatalogToolchain& release : catalog.toolchains) {
        if (!release.regressionOf.isEmpty() && modes.contains(release.regressionOf)) {
            modes.insert(release.key, modes.value(release.regressionOf));
        }
    }
    for (const CatalogInstall& install : catalog.installs) {
        if (modes.contains(install.key) && !modes.contains(install.base)) {
            modes.insert(install.base, modes.value(install.key));
        }
    }
    return modes;
}

} // namespace

bool CatalogToolchain::buildsFor(const CatalogTarget& target) const
{
    return gpuKind == target.gpuKind && (onlyTargets.isEmpty() || onlyTargets.contains(target.key));
}

bool CatalogToolchain::applies(const CatalogTarget& target, Model model) const
{
    return buildsFor(target) && (unsupported.isEmpty() || !unsupported.contains(keyOf(model)));
}

const CatalogToolchain* Catalog::toolchain(const QString& key) const
{
    const auto found = std::ranges::find(toolchains, key, &CatalogToolchain::key);
    return found == toolchains.end() ? nullptr : &*found;
}

const CatalogTarget* Catalog::target(const QString& machine, const QString& mode) const
{
    const auto found = std::ranges::find_if(
        targets, [&](const CatalogTarget& known) { return known.machine == machine && known.mode == mode; });
    return found == targets.end() ? nullptr : &*found;
}

Grid Catalog::grid(Model model) const
{
    Grid grid;
    QList<qsizetype> rowOfEntry;
    for (const CatalogToolchain& entry : toolchains) {
        appendOnce(grid.toolchains, entry.toolchain);
        rowOfEntry << grid.toolchains.indexOf(entry.toolchain);
    }
    for (const CatalogTarget& column : targets) {
        appendOnce(grid.targets, column.target);
        std::vector<bool> applies(grid.toolchains.size());
        for (const auto& [entry, row] : std::views::zip(toolchains, rowOfEntry)) {
            applies[row] = applies[row] || entry.applies(column, model);
        }
        for (qsizetype row = 0; row < grid.toolchains.size(); ++row) {
            if (!applies[row]) {
                grid.notApplicable << CellKey{grid.toolchains.at(row), column.target.name};
            }
        }
    }
    return grid;
}

QList<Affected> Catalog::affected(const QStringList& entries) const
{
    const QMap<QString, QStringList> modes = affectedModes(*this, entries);
    QList<Affected> list;
    for (const CatalogToolchain& entry : toolchains) {
        const QStringList claimed = modes.value(entry.key);
        if (claimed.isEmpty()) {
            continue;
        }
        const bool sharesRow = std::ranges::count(toolchains, entry.toolchain, &CatalogToolchain::toolchain) > 1;
        const bool everyMode = claimed.contains(QString());
        Affected affected{entry.toolchain};
        for (const CatalogTarget& column : targets) {
            if (!everyMode && claimed.contains(column.mode)) {
                affected.targets << column.target.name;
            }
            if (sharesRow && entry.buildsFor(column)) {
                affected.scope << column.target.name;
            }
        }
        if (sharesRow) {
            affected.scope << offMatrixTarget(entry.key);
        }
        if (!everyMode && affected.targets.isEmpty()) {
            // No target has this name. It is needed because an empty list would mean all targets.
            affected.targets << u"mode "_s + claimed.first();
        }
        list << affected;
    }
    return list;
}

} // namespace faultline
