#include "models/domain/base/sha256.h"

// An import hashes each program several times. OpenSSL uses the processor's SHA instructions, which Qt does not. Its
// older interface reads no configuration file and cannot fail.
#define OPENSSL_API_COMPAT 10101
#include <openssl/sha.h>

namespace faultline {

struct Sha256::State : SHA256_CTX {
};

Sha256::Sha256() : m_state(std::make_unique<State>())
{
    SHA256_Init(m_state.get());
}

Sha256::~Sha256() = default;

void Sha256::add(QByteArrayView bytes)
{
    SHA256_Update(m_state.get(), bytes.data(), bytes.size());
}

QByteArray Sha256::finish()
{
    QByteArray hash(SHA256_DIGEST_LENGTH, Qt::Uninitialized);
    SHA256_Final(reinterpret_cast<uchar*>(hash.data()), m_state.get());
    return hash;
}

QByteArray sha256Of(QByteArrayView bytes)
{
    Sha256 hash;
    hash.add(bytes);
    return hash.finish();
}

QString sha256HexOf(QByteArrayView bytes)
{
    return QString::fromLatin1(sha256Of(bytes).toHex());
}

} // namespace faultline
