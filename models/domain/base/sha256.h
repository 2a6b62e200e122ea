#pragma once

#include <QByteArray>
#include <QString>

#include <memory>

namespace faultline {

/// Hashes bytes that arrive in pieces.
class Sha256
{
public:
    Sha256();
    ~Sha256();
    Q_DISABLE_COPY_MOVE(Sha256)

    void add(QByteArrayView bytes);
    /// Returns the 32 bytes of the hash. Nothing can be added afterwards.
    QByteArray finish();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// Returns the 32 bytes of the SHA-256 hash.
QByteArray sha256Of(QByteArrayView bytes);

/// Returns the hash as 64 lower-case hexadecimal digits.
QString sha256HexOf(QByteArrayView bytes);

} // namespace faultline
