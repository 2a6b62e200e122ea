#pragma once

#include "models/domain/base/result.h"

#include <compare>
#include <optional>

namespace faultline {

struct Toolchain {
    QString family;
    QString version;

    QString label() const { return version.isEmpty() ? family : family + u' ' + version; }
    /// The version without a trailing remark: two installs of one release differ only there, as in "16.2.0 (A100)".
    QString release() const { return version.section(u" ("_s, 0, 0); }
    bool operator==(const Toolchain&) const = default;
};

struct Target {
    QString name; ///< The identity: "MI300A unified".
    QString gpu;  ///< The heading that columns are grouped under.
    QString arch;
    QString mode;

    bool operator==(const Target&) const = default;
};

/// Where a cell lies in a matrix.
struct CellKey {
    Toolchain toolchain;
    QString target;

    QString label() const { return toolchain.label() + u", "_s + target; }
    bool operator==(const CellKey&) const = default;
};

/// Splits "CCE 21.0.3" before the first word that starts with a digit.
std::optional<Toolchain> parseToolchain(const QString& label);

/// A target known by its name alone. The first word is taken for the GPU.
Target targetNamed(const QString& name);

/// Natural order: 9.5 < 12.2 < 12.10. A pre-release ("22.0-rc1") precedes its release, and "trunk" follows all numbers.
std::weak_ordering compareVersions(const QString& left, const QString& right);

/// By family, then from the oldest release.
bool precedes(const Toolchain& left, const Toolchain& right);

} // namespace faultline
