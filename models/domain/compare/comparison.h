#pragma once

#include "models/domain/compare/packedmatrix.h"
#include "models/domain/compare/suiteresults.h"

namespace faultline {

/// The input of a comparison: the matrices of the findings and the results of test suites.
struct ComparisonData {
    QList<PackedMatrix> packedMatrices; ///< Each published finding has one.
    SuiteResultsPtr results = std::make_shared<const SuiteResults>();

    QList<Toolchain> toolchains() const;
    /// Returns the targets on which the toolchain has a result or could have one.
    QStringList targetsOf(const Toolchain& toolchain) const;
    /// Returns the toolchain with this label. The error lists the labels that exist.
    Result<Toolchain> toolchainNamed(const QString& label) const;
};

/// The two sides of a comparison. If no targets are given, each target is compared with itself.
struct Pairing {
    Toolchain older;
    Toolchain newer;
    QString oldTarget;
    QString newTarget;
    bool operator==(const Pairing&) const = default;
};

/// How a result differs between the two sides. Reports list the changes in this order.
enum class Change { Regressed, Fixed, Changed, StillFailing, StillCorrect, NotComparable };
EnumNames<Change> enumNames(Change);

/// The two results of one finding or test on one pair of targets.
struct Difference {
    enum class Remark { None, SourceUnrecorded, OtherCommit, SourcesDiffer, OtherFlags, Caution };

    int packedMatrix = -1; ///< For a finding, this indexes `ComparisonData::packedMatrices`.
    int test = -1;         ///< For a test, this indexes `SuiteResults::tests`.
    QString oldTarget;
    QString newTarget;
    PackedCell before;
    PackedCell after;
    Remark remark = Remark::None;
    Change change = Change::NotComparable;
};
EnumNames<Difference::Remark> enumNames(Difference::Remark);

/// What changed between two toolchains, over all findings and suite tests.
struct Comparison {
    ComparisonData comparisonData;
    Pairing pairing;
    QList<Difference> differences; ///< They are sorted by `Change`.

    static Comparison of(const ComparisonData& comparisonData, const Pairing& pairing);
    const QString& idOf(const Difference& difference) const;
    qsizetype count(Change change) const;
    /// Returns, for each finding's id, the cells that must be rerun to make its results comparable.
    QMap<QString, QList<CellKey>> unsettled() const;
};

} // namespace faultline
