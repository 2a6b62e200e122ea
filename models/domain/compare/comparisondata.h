#pragma once

#include "models/domain/compare/packedmatrix.h"
#include "models/domain/compare/suiteresults.h"
#include "models/domain/compare/tally.h"

namespace faultline {

/// The input of a comparison: the matrices of the findings and the results of test suites.
struct ComparisonData {
    QList<PackedMatrix> packedMatrices; ///< Each finding has one, unless it is removed or its checkout hides it.
    SuiteResultsPtr results = std::make_shared<const SuiteResults>();
    QList<Toolchain> withUnfinishedSuite; ///< A suite's job with each of these is under way, or was cut off.

    QList<Toolchain> toolchains() const;
    /// Returns those of `toolchains` with which anything has been run. A catalog may list others.
    QList<Toolchain> testedToolchains() const;
    /// Returns the targets on which the toolchain has a result or could have one.
    QStringList targetsOf(const Toolchain& toolchain) const;
    /// Returns the toolchain with this label. The error lists the labels that exist.
    Result<Toolchain> toolchainNamed(const QString& label) const;
};

/// Returns the release of the same family that comes just before `release` in the sorted list `toolchains`, or an empty
/// toolchain. Another install of the same release does not count.
Toolchain releaseBefore(const Toolchain& release, const QList<Toolchain>& toolchains);

/// Returns the two newest releases of the family that has the most releases in the sorted list `toolchains`.
Pairing likelyPairing(const QList<Toolchain>& toolchains);

} // namespace faultline
