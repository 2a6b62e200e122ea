#pragma once

#include <QByteArray>
#include <QString>

namespace faultline {

/// Returns the 32 bytes of the SHA-256 hash.
QByteArray sha256Of(QByteArrayView bytes);

/// Returns the hash as 64 lower-case hexadecimal digits.
QString sha256HexOf(QByteArrayView bytes);

} // namespace faultline
