#pragma once

#include "models/domain/finding/summary.h"

namespace faultline {

/// Says what two findings have in common.
struct Likeness {
    bool sameProgram = false; ///< The programs differ at most in comments and spacing.
    bool sameTitle = false;
    bool sameSignature = false;
    QStringList sharedConstructs;
    double score = 0; ///< A higher score is likelier. It is 0 if the rules see no sign of a duplicate.

    /// Returns the reason in words, such as "the same program and message".
    QString reason() const;
    bool operator==(const Likeness&) const = default;
};

struct LikelyDuplicate {
    Summary summary;
    Likeness likeness;
};

/// Two findings that may show one bug, with a proposal of which to keep.
struct DuplicatePair {
    Summary kept;
    Summary duplicate;
    Likeness likeness;

    /// Returns true if the pair is of these two findings, in either order.
    bool isOf(const QString& oneId, const QString& otherId) const;
    bool operator==(const DuplicatePair&) const = default;
};

/// Returns all likely duplicates of `finding`, the likeliest first. It leaves out those that are already linked to it
/// as duplicates, and those that the user has told apart from it.
QList<LikelyDuplicate> likelyDuplicates(const Summary& finding, const QList<Summary>& all);

/// Returns the likely duplicates in a whole catalog by the same rules, the likeliest first. It leaves out a pair that
/// likelier pairs already connect, so 300 findings with one message give 299 pairs.
QList<DuplicatePair> likelyPairs(const QList<Summary>& all);

/// Returns these two findings as a pair, however little they have in common. It returns nothing if one of them is
/// missing, or if they are already linked or told apart.
std::optional<DuplicatePair> undecidedPair(const QString& oneId, const QString& otherId, const QList<Summary>& all);

} // namespace faultline
