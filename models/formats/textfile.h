#pragma once

#include "models/domain/base/result.h"
#include "models/formats/limits.h"

namespace faultline {

/// An error names the file.
Result<QByteArray> readFileBytes(const QString& path, qint64 limit = limits::textFileBytes);

/// As `readTextFile`, for bytes that were read from `path`.
Result<QString> decodeText(const QString& path, const QByteArray& bytes);

/// A UTF-8 file's text, without a byte-order mark and with Unix line ends. An error names the file.
Result<QString> readTextFile(const QString& path);

/// Replaces the file in one step, creating its folder.
Result<> writeFileBytes(const QString& path, const QByteArray& bytes);

} // namespace faultline
