#pragma once

#include "models/domain/base/result.h"

#include <compare>
#include <optional>

namespace faultline {

/// One release of a compiler family, such as "GCC 12.2.0".
struct Toolchain {
    QString family;
    QString version;

    QString label() const { return version.isEmpty() ? family : family + u' ' + version; }
    /// Returns the version without a trailing remark. The remark tells two installs of one release apart, as in "16.2.0
    /// (A100)".
    QString release() const { return version.section(u" ("_s, 0, 0); }
    bool operator==(const Toolchain&) const = default;
};

/// The hardware and memory mode that a program runs on. Each target is a column of the matrix.
struct Target {
    QString name; ///< The name identifies the target, as in "MI300A unified".
    QString gpu;  ///< Columns with the same GPU are grouped under this heading.
    QString arch;
    QString mode;

    bool operator==(const Target&) const = default;
};

/// Identifies a cell of a matrix by its row (the toolchain) and its column (the target).
struct CellKey {
    Toolchain toolchain;
    QString target;

    QString label() const { return toolchain.label() + u", "_s + target; }
    bool operator==(const CellKey&) const = default;
};

/// Splits a label such as "CCE 21.0.3" before the first word that starts with a digit. Returns nothing if there is no
/// such word.
std::optional<Toolchain> parseToolchain(const QString& label);

/// Returns a target of which only the name is known. The first word is taken as the GPU and the rest as the mode.
Target targetNamed(const QString& name);

/// Compares versions in natural order: 9.5 < 12.2 < 12.10. A pre-release ("22.0-rc1") comes before its release, and
/// "trunk" comes after all numbers.
std::weak_ordering compareVersions(const QString& left, const QString& right);

/// Orders toolchains by family, and within a family from the oldest release to the newest.
bool precedes(const Toolchain& left, const Toolchain& right);

} // namespace faultline
