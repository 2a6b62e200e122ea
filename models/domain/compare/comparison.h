#pragma once

#include "models/domain/compare/packedmatrix.h"
#include "models/domain/compare/suiteresults.h"

namespace faultline {

/// All that can be compared.
struct Standings {
    QList<Card> cards; ///< Of the published findings.
    ResultsPtr results = std::make_shared<const Results>();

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
Words<Change> wordsOf(Change);

/// One finding or test on one pair of targets.
struct Difference {
    enum class Remark { None, SourceUnrecorded, OtherCommit, SourcesDiffer, OtherFlags, Caution };

    int card = -1; ///< An index of `Standings::cards`,
    int test = -1; ///< or of `Results::tests`.
    QString oldTarget;
    QString newTarget;
    Reading before;
    Reading after;
    Remark remark = Remark::None;
    Change change = Change::NotComparable;
};
Words<Difference::Remark> wordsOf(Difference::Remark);

struct Comparison {
    Standings standings;
    Pairing pairing;
    QList<Difference> differences; ///< By change.

    static Comparison of(const Standings& standings, const Pairing& pairing);
    const QString& idOf(const Difference& difference) const;
    qsizetype count(Change change) const;
    /// By finding, the cells whose reruns would settle what is not comparable.
    QMap<QString, QList<Place>> unsettled() const;
};

} // namespace faultline
