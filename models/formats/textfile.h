#pragma once

#include "models/domain/result.h"

namespace faultline {

constexpr qint64 maxTextFileBytes = qint64(16) * 1024 * 1024;

/// A UTF-8 file's text, without a byte-order mark and with Unix line ends. An error names the file.
Result<QString> readTextFile(const QString& path);

/// Replaces the file in one step, creating its folder.
Result<> writeTextFile(const QString& path, const QString& text);

} // namespace faultline
