#pragma once

#include "models/domain/matrix/matrix.h"
#include "models/domain/program/source.h"

namespace faultline {

struct CatalogTarget {
    Target target;
    QString key; ///< "mi300a-u".
    QString machine;
    QString mode;      ///< As result rows spell it.
    QString gpuKind;   ///< "amd".
    QString variables; ///< What the mode sets for a run: "HSA_XNACK=1".
};

/// A key that result rows use. Keys with one label share a row of the matrix unless their targets overlap.
struct CatalogToolchain {
    QString key;
    Toolchain toolchain;
    QString gpuKind;
    QStringList onlyTargets; ///< Keys. Empty for every target of its kind.
    QStringList unsupported; ///< Models.
    QString regressionOf;

    bool buildsFor(const CatalogTarget& target) const;
    bool applies(const CatalogTarget& target, Model model) const;
};

/// A toolchain on one machine. The key is a twin's, or equals `base`.
struct CatalogInstall {
    QString key;
    QString base;
    QString machine;
    QString setup; ///< Shell lines, to be shown.
};

/// The target of a row that belongs to no cell. It tells apart installs that share a label.
inline QString offMatrixTarget(const QString& toolchainKey)
{
    return u"no target of "_s + toolchainKey;
}

/// A checkout's toolchains and machines: what turns the keys in its rows into places.
struct Catalog {
    QList<CatalogToolchain> toolchains; ///< In the order of the matrix.
    QList<CatalogTarget> targets;
    QList<CatalogInstall> installs;

    const CatalogToolchain* toolchain(const QString& key) const;
    const CatalogTarget* target(const QString& machine, const QString& mode) const;
    Grid grid(Model model) const;
    /// From a case's entries, `TC` or `TC@MODE`. A twin stands for its base, and a release for its regression release.
    QList<Affected> affected(const QStringList& entries) const;
};

} // namespace faultline
