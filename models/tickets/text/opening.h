#pragma once

#include "models/tickets/text/material.h"

namespace faultline::tickets {

/// Returns the finding's title, or one made from the failure if that is only the id or names another vendor's compiler.
/// It holds no address.
QString titleOf(const Material& material);

/// Returns the first paragraph, which says what goes wrong, where, how often, and since which release.
QString openingOf(const Material& material);

/// Returns a clause such as "the compiler crashes".
QString failureInWords(FailureClass kind);
/// Returns a verb phrase for a compiler that passes the finding's check, such as "is correct".
QString passInWords(const Finding& finding, const Toolchain& toolchain);

/// Returns a description such as "MI300A (gfx942), unified memory (XNACK 1)".
QString targetInWords(const Matrix& matrix, const QString& name);
/// Returns the release that the compiler reported, or else that of its row.
QString versionOf(const Lead& lead);

/// Returns the words of a message that are the same wherever it is printed, without places and addresses.
QString timelessWordsOf(const QString& message);

} // namespace faultline::tickets
