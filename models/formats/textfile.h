#pragma once

#include "models/domain/base/result.h"
#include "models/formats/limits.h"

namespace faultline {

/// Returns the bytes of a file of at most `limit` bytes. An error names the file.
Result<QByteArray> readFileBytes(const QString& path, qint64 limit = limits::textFileBytes);

/// Decodes bytes that were read from `path`, as `readTextFile` does.
Result<QString> decodeText(const QString& path, const QByteArray& bytes);

/// Returns the text of a UTF-8 file, with Unix line endings and without a byte-order mark. An error names the file.
Result<QString> readTextFile(const QString& path);

/// Replaces the file atomically, and creates its folder if necessary.
Result<> writeFileBytes(const QString& path, const QByteArray& bytes);

} // namespace faultline
