#pragma once

#include "models/domain/base/cellkey.h"
#include "models/domain/base/enumnames.h"

#include <array>

namespace faultline {

/// The two sides of a comparison. If no targets are given, each target is compared with itself.
struct Pairing {
    Toolchain older; ///< This is empty if there is nothing earlier to compare with.
    Toolchain newer;
    QString oldTarget;
    QString newTarget;

    bool hasOlder() const { return !older.family.isEmpty(); }
    bool crossesFamilies() const { return hasOlder() && older.family != newer.family; }
    /// Returns a heading such as "From GCC 15.2.0 to GCC 16.2.0".
    QString title() const;
    bool operator==(const Pairing&) const = default;
};

/// How a result differs between the two sides. Lists show the changes in this order.
enum class Change : quint8 { Regressed, Fixed, Changed, StillFailing, StillCorrect, NotComparable };
EnumNames<Change> enumNames(Change);

/// Returns the words for a change. One vendor's compiler neither breaks nor fixes what another's does, so a pair from
/// two families gets words such as "failing only in GCC".
QString wordsFor(Change change, const Pairing& pairing);

/// A number of findings and a number of suite tests. Each counts once, however many targets it ran on.
struct Count {
    int findings = 0;
    int tests = 0;

    int total() const { return findings + tests; }
    /// Returns a text such as "3 findings and 12 tests", "1 test" or "nothing".
    QString text(QStringView conjunction = u" and ") const;
    Count& operator+=(const Count& other);
    bool operator==(const Count&) const = default;
};

/// The counts of one comparison. Every tab, report and export takes its numbers from here.
struct ChangeTally {
    Pairing pairing;
    std::array<Count, 6> changes; ///< There is a count for each `Change`.
    Count failing;                ///< These fail in the newer toolchain, whatever the older one did.
    Count correct;                ///< These are correct wherever the newer toolchain ran them.
    Count apart;                  ///< These are ruled illegal or set aside, and are in no other count.

    const Count& of(Change change) const { return changes.at(std::size_t(change)); }
    Count all() const;
    /// Returns those that neither fail nor are correct in the newer toolchain.
    Count undecided() const;
    /// Returns a text such as "3 findings and 12 tests regressed".
    QString phrase(Change change) const;
    /// Returns all the counts in a sentence or two.
    QString summary() const;
};

/// Returns a number with its thousands separated, such as "2,000".
QString grouped(qsizetype number);

} // namespace faultline
