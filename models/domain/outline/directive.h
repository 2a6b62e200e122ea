#pragma once

#include "models/domain/outline/node.h"

namespace faultline::outline {

struct Clause {
    QString name;          ///< It is empty for a directive's own argument, as in `critical(a)`.
    QStringList modifiers; ///< These stand before the colon, as do `always` and `to` in `map(always, to: a)`.
    QStringList items;
    QStringList variables; ///< This has the first name in each item, or an empty string.
    bool hasParentheses = false;

    QString text() const;
    /// Returns true for a clause that gives each thread or task a copy, such as `private` or `reduction`.
    bool privatises() const;
    /// Returns true for a clause that puts data on a device, or moves it.
    bool maps() const;
    /// Returns true if the copy that it makes starts without a value.
    bool leavesUndefined() const;
};

/// An OpenMP or OpenACC directive, taken apart.
struct Directive {
    QString model;     ///< This is "omp" or "acc".
    QStringList words; ///< These make its name, such as "target", "teams" and "loop".
    QList<Clause> clauses;
    bool isUpperCase = false; ///< It was written so, and is written so again.

    static Directive of(const Code& code);

    QString name() const { return words.join(u' '); }
    QString text() const;
    /// Returns true if its name has one of these words, which are separated by blanks.
    bool has(QStringView anyOf) const;
    const Clause* clause(QStringView anyOf) const;
    bool takesBody() const;
    bool takesLoop() const;
    /// Returns true for `target data`, `update` and their like, which move data and run nothing on the device.
    bool movesData() const;
    bool runsOnDevice() const;
    /// Returns each directive whose name is one word shorter, and is still a combined or simple construct.
    QList<Directive> shortened() const;
    /// Removes the items that `isUnwanted` picks, and each clause that loses all of its items.
    void removeItems(const std::function<bool(const Clause&, const QString& item)>& isUnwanted);
    /// Writes the directive into a node, with the closing directive that it needs.
    void storeIn(Node& node) const;
};

} // namespace faultline::outline
