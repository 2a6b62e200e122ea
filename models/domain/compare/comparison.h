#pragma once

#include "models/domain/compare/packedmatrix.h"
#include "models/domain/compare/suiteresults.h"

namespace faultline {

/// All that can be compared.
struct ComparisonData {
    QList<PackedMatrix> packedMatrices; ///< Of the published findings.
    SuiteResultsPtr results = std::make_shared<const SuiteResults>();

    QList<Toolchain> toolchains() const;
    /// Those on which it has a result or could have one.
    QStringList targetsOf(const Toolchain& toolchain) const;
    /// An error lists what there is.
    Result<Toolchain> toolchainNamed(const QString& label) const;
};

/// Without targets, each target is compared with itself.
struct Pairing {
    Toolchain older;
    Toolchain newer;
    QString oldTarget;
    QString newTarget;
    bool operator==(const Pairing&) const = default;
};

/// In the order in which they are listed.
enum class Change { Regressed, Fixed, Changed, StillFailing, StillCorrect, NotComparable };
EnumNames<Change> enumNames(Change);

/// One finding or test on one pair of targets.
struct Difference {
    enum class Remark { None, SourceUnrecorded, OtherCommit, SourcesDiffer, OtherFlags, Caution };

    int packedMatrix = -1; ///< An index of `ComparisonData::packedMatrices`,
    int test = -1;         ///< or of `SuiteResults::tests`.
    QString oldTarget;
    QString newTarget;
    PackedCell before;
    PackedCell after;
    Remark remark = Remark::None;
    Change change = Change::NotComparable;
};
EnumNames<Difference::Remark> enumNames(Difference::Remark);

struct Comparison {
    ComparisonData comparisonData;
    Pairing pairing;
    QList<Difference> differences; ///< By change.

    static Comparison of(const ComparisonData& comparisonData, const Pairing& pairing);
    const QString& idOf(const Difference& difference) const;
    qsizetype count(Change change) const;
    /// By finding, the cells whose reruns would settle what is not comparable.
    QMap<QString, QList<CellKey>> unsettled() const;
};

} // namespace faultline
