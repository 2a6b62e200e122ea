#include "models/domain/compare/comparisondata.h"

namespace faultline {

QList<Toolchain> ComparisonData::toolchains() const
{
    QList<Toolchain> list;
    QSet<const PackedMatrix::Layout*> seen;
    for (const PackedMatrix& packedMatrix : packedMatrices) {
        if (!seen.contains(packedMatrix.layout.get())) {
            seen << packedMatrix.layout.get();
            list << packedMatrix.layout->toolchains;
        }
    }
    std::ranges::transform(results->columns, std::back_inserter(list), &CellKey::toolchain);
    std::ranges::sort(list, precedes);
    list.erase(std::ranges::unique(list).begin(), list.end());
    return list;
}

QList<Toolchain> ComparisonData::testedToolchains() const
{
    QList<Toolchain> list = toolchains();
    list.removeIf([this](const Toolchain& toolchain) {
        return !std::ranges::contains(results->columns, toolchain, &CellKey::toolchain) &&
               std::ranges::none_of(packedMatrices,
                                    [&](const PackedMatrix& packedMatrix) { return packedMatrix.ranWith(toolchain); });
    });
    return list;
}

QStringList ComparisonData::targetsOf(const Toolchain& toolchain) const
{
    QStringList targets;
    for (const PackedMatrix& packedMatrix : packedMatrices) {
        const qsizetype row = packedMatrix.layout->toolchains.indexOf(toolchain);
        for (qsizetype column = 0; row >= 0 && column < packedMatrix.layout->targets.size(); ++column) {
            if (packedMatrix.at(row, column).tile != Tile::NotApplicable) {
                appendOnce(targets, packedMatrix.layout->targets[column]);
            }
        }
    }
    for (const CellKey& cellKey : results->columns) {
        if (cellKey.toolchain == toolchain) {
            appendOnce(targets, cellKey.target);
        }
    }
    return targets;
}

Result<Toolchain> ComparisonData::toolchainNamed(const QString& label) const
{
    QStringList labels;
    for (const Toolchain& toolchain : toolchains()) {
        if (toolchain.label() == label.simplified()) {
            return toolchain;
        }
        labels << toolchain.label();
    }
    return fail(u"No result is of “%1”. The workspace has: %2."_s.arg(label, labels.isEmpty() ? u"none"_s
                                                                                              : labels.join(u", "_s)));
}

Toolchain releaseBefore(const Toolchain& release, const QList<Toolchain>& toolchains)
{
    const auto remarkOf = [](const Toolchain& toolchain) { return toolchain.version.mid(toolchain.release().size()); };
    Toolchain before;
    for (const Toolchain& known : toolchains) {
        if (known.family != release.family || known.release() == release.release() || !precedes(known, release)) {
            continue;
        }
        // Of two installs of one release, the one with the same remark is preferred, and then the first.
        if (before.family.isEmpty() || known.release() != before.release() || remarkOf(known) == remarkOf(release)) {
            before = known;
        }
    }
    return before;
}

Pairing likelyPairing(const QList<Toolchain>& toolchains)
{
    Toolchain newest;
    qsizetype most = 0;
    qsizetype releases = 0;
    Toolchain previous;
    for (const Toolchain& toolchain : toolchains) {
        if (toolchain.family != previous.family) {
            releases = 1;
        } else if (toolchain.release() != previous.release()) {
            ++releases;
        }
        if (releases > most) {
            most = releases;
            newest = toolchain;
        }
        previous = toolchain;
    }
    return {releaseBefore(newest, toolchains), newest};
}

} // namespace faultline
