#pragma once

#include "models/domain/base/cellkey.h"

namespace faultline {

/// Checks that a compiler's `--version` output belongs to the toolchain that was asked for, and returns the version
/// that it states. The error is a clause that says how the vendor or the number differs. If the family or the banner
/// names no known vendor, only the number is checked. For AFAR and ROCm the number is their own release, not that of
/// the LLVM inside.
Result<QString> confirmCompiler(const Toolchain& asked, const QString& banner);

/// Returns a clause that says that the banner is another vendor's, or an empty string.
QString wrongVendor(const Toolchain& asked, const QString& banner);

/// Returns the family and version that a banner states, or nothing if it lacks either.
std::optional<Toolchain> toolchainIn(const QString& banner);

/// Returns the version in `versionText` that equals `asked` or refines it, as "12.2.0" refines "12", if there is one.
std::optional<QString> confirmVersion(const QString& asked, const QString& versionText);

/// Returns the first version number in a compiler's own version text, or an empty string.
QString versionIn(const QString& versionText);

} // namespace faultline
