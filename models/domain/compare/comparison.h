#pragma once

#include "models/domain/compare/comparisondata.h"

#include <span>

namespace faultline {

/// The two results of one finding or test on one pair of targets. A comparison may hold millions, so it is kept small.
struct Difference {
    enum class Remark : quint8 { None, SourceUnrecorded, OtherCommit, SourcesDiffer, OtherFlags, Caution };

    quint16 targets = 0; ///< This indexes `Comparison::targets`.
    PackedCell before;
    PackedCell after;
    Remark remark = Remark::None;
    Change change = Change::NotComparable;
};
EnumNames<Difference::Remark> enumNames(Difference::Remark);

/// What changed between two toolchains, over all findings and suite tests.
struct Comparison {
    /// A target of the older toolchain, and the target of the newer one that it is compared with.
    struct Targets {
        QString older;
        QString newer;
        qsizetype oldColumn = -1; ///< These two index `SuiteResults::columns`.
        qsizetype newColumn = -1;

        QString label() const { return older == newer ? newer : older + u" → "_s + newer; }
    };
    /// One finding or test, with all its targets.
    struct Row {
        int packedMatrix = -1; ///< For a finding, this indexes `ComparisonData::packedMatrices`.
        int test = -1;         ///< For a test, this indexes `SuiteResults::tests`.
        int first = 0;         ///< The row's `differences` start here.
        quint16 size = 0;
        Change change = Change::NotComparable;
        bool isApart = false; ///< The finding is ruled illegal or set aside.

        Count count() const { return {int(test < 0), int(test >= 0)}; }
    };

    ComparisonData comparisonData;
    Pairing pairing;
    QList<Targets> targets;
    QList<Difference> differences; ///< A pair of targets that neither side ran has none.
    QList<Row> rows;               ///< They are sorted by `Change`, and those that stand apart come last.
    ChangeTally tally;
    /// These index the findings that could have run with the newer toolchain, but have no row because neither side ran.
    QList<int> neverRun;

    static Comparison of(const ComparisonData& comparisonData, const Pairing& pairing);
    int count(Change change) const { return tally.of(change).total(); }
    /// Returns a sentence for each reason why some of the newer toolchain's tests may have no row.
    QStringList gapsInSuites() const;
    const QString& idOf(const Row& row) const;
    std::span<const Difference> differencesOf(const Row& row) const;
    /// Returns the difference that explains the row's change best. Of several failures, that is the worst.
    const Difference& leadOf(const Row& row) const;
    /// Returns the targets that have the same results as `leadOf`.
    QStringList leadTargetsOf(const Row& row) const;
    /// Returns a test's latest result with the older toolchain, or null for a finding or a test that did not run.
    const SuiteResults::Attempt* attemptBefore(const Row& row, const Difference& pair) const;
    const SuiteResults::Attempt* attemptAfter(const Row& row, const Difference& pair) const;
    /// Returns true if each word is in the row's name, its title or suite, a target, or a test's message.
    bool matches(const Row& row, const QStringList& words) const;
    /// Returns, for each finding's id, the cells that must be rerun to make its results comparable.
    QMap<QString, QList<CellKey>> unsettled() const;
};

using ComparisonPtr = std::shared_ptr<const Comparison>;

/// Returns the counts of each tested release of a family against the release before it, oldest first.
QList<ChangeTally> talliesOf(const ComparisonData& comparisonData, const QString& family);

} // namespace faultline
