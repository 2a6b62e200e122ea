#include "models/domain/base/sha256.h"

// An import hashes each program several times. OpenSSL uses the processor's SHA instructions, which Qt does not. Its
// older interface reads no configuration file and cannot fail.
#define OPENSSL_API_COMPAT 10101
#include <openssl/sha.h>

namespace faultline {

QByteArray sha256Of(QByteArrayView bytes)
{
    SHA256_CTX state;
    SHA256_Init(&state);
    SHA256_Update(&state, bytes.data(), bytes.size());
    QByteArray hash(SHA256_DIGEST_LENGTH, Qt::Uninitialized);
    SHA256_Final(reinterpret_cast<uchar*>(hash.data()), &state);
    return hash;
}

QString sha256HexOf(QByteArrayView bytes)
{
    return QString::fromLatin1(sha256Of(bytes).toHex());
}

} // namespace faultline
