#pragma once

#include "models/domain/base/cellkey.h"

namespace faultline {

/// Checks a compiler's version text against the toolchain that it should be, and returns the measured version. The
/// error is a clause that says how vendor or number differ. If the family or the banner names no known vendor, only the
/// number is checked. For AFAR and ROCm the number is their own release, and not that of the LLVM inside.
Result<QString> confirmCompiler(const Toolchain& asked, const QString& banner);

/// Returns a clause that says that the banner is another vendor's, or an empty string.
QString wrongVendor(const Toolchain& asked, const QString& banner);

/// Returns the family and version that a banner states, or nothing if it lacks either.
std::optional<Toolchain> toolchainIn(const QString& banner);

/// Returns the version in a compiler's own version text that is `asked` or refines it ("12" and "12.2.0"), if any.
std::optional<QString> confirmVersion(const QString& asked, const QString& versionText);

/// Returns the first version number in a compiler's own version text, or an empty string.
QString versionIn(const QString& versionText);

} // namespace faultline
