#pragma once

#include "models/domain/program/reproducer.h"

namespace faultline {

/// One change to a program or its build, with what it did to the bug.
struct Factor {
    enum class Kind { Clause, Section, Construct, Allocatable, Flag, Level, Host, Repeat };
    enum class Effect {
        Vanishes,
        Stays,
        Unclear, ///< The changed program was refused, failed in another way, or may deserve to fail.
    };

    Kind kind = Kind::Clause;
    Effect effect = Effect::Unclear;
    QString subject; ///< This is what was taken away or set, such as "private(work)", "teams" or "-O0".
    QString file;
    int line = 0; ///< It counts from 1, and is 0 for a change that is not in a file.
    /// The changed program passes its check, and nothing in its text suggests that it means something else.
    bool isWorkaround = false;

    /// Returns the change in words, such as "without private(work)".
    QString change() const;
    /// Returns the change as advice, such as "Build with -O0."
    QString advice() const;
    bool operator==(const Factor&) const = default;
};
EnumNames<Factor::Kind> enumNames(Factor::Kind);
EnumNames<Factor::Effect> enumNames(Factor::Effect);

/// What a bug depends on in one cell, as found by trying one change at a time.
struct Dependence {
    CellKey cellKey;
    QString studied;    ///< This is `identityOf` the program that was studied.
    QString sourceHash; ///< The factors' lines hold for the files with this hash.
    QList<Factor> factors;
    /// If a draft was studied, its passing controls wait here until it becomes the finding's program.
    QList<Variant> controls;

    bool isAbout(const Variant& variant) const;
    /// Returns a sentence such as "It needs `private(work)`, and does not depend on `-O`.", or an empty string.
    QString sentence() const;
    bool operator==(const Dependence&) const = default;
};

/// Returns a hash of the program's revision with its flags and variables.
QString identityOf(const Variant& variant);

/// The id of each control that a study has found starts with this.
inline const QString foundControlPrefix = QStringLiteral("one-change-");

} // namespace faultline
