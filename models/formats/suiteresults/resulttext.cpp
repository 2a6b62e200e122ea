#include "models/formats/suiteresults/resulttext.h"

#include "models/domain/base/result.h"
#include "models/formats/limits.h"

namespace faultline::suites {
namespace {

constexpr qsizetype pieceBytes = qsizetype(256) * 1024;

QString damageIn(const GzipReader& file)
{
    if (file.unpackedPosition() > limits::dataBytes) {
        return u"larger than the limit of %1 MiB"_s.arg(limits::dataBytes >> 20);
    }
    if (file.unpackedPosition() > std::max(limits::listBytes, file.packedPosition() * limits::packingRatio)) {
        return u"it unpacks to more than the limit of %1 times its size"_s.arg(limits::packingRatio);
    }
    switch (file.damage()) {
    case GzipReader::Damage::None: return {};
    case GzipReader::Damage::Unreadable: return u"the file cannot be read"_s;
    case GzipReader::Damage::OtherData: return u"something that is not gzipped follows the gzipped part"_s;
    default: return u"the gzipped data is cut short or corrupt"_s;
    }
}

} // namespace

bool ResultText::readMore()
{
    if (!m_damage.isEmpty()) {
        return false;
    }
    const bool isFirst = m_file.unpackedPosition() == 0;
    QByteArray piece(pieceBytes, Qt::Uninitialized);
    piece.resize(m_file.read(piece));
    m_damage = damageIn(m_file);
    if (piece.isEmpty()) {
        return false;
    }
    if (isFirst && piece.startsWith("\xEF\xBB\xBF")) {
        piece.remove(0, 3);
    }
    m_unread.append(QByteArrayView(piece));
    piece.removeIf([](char byte) { return uchar(byte) <= ' '; });
    m_hash.add(piece);
    return true;
}

QByteArrayView ResultText::peek(qsizetype bytes)
{
    while (m_unread.size() < bytes && readMore()) {
    }
    return m_unread;
}

QByteArray ResultText::next(QByteArrayView endings)
{
    qsizetype searched = 0;
    do {
        const std::string_view fresh(QByteArrayView(m_unread).sliced(searched));
        if (const size_t last = fresh.find_last_of(std::string_view(endings)); last != std::string_view::npos) {
            QByteArray piece = std::exchange(m_unread, m_unread.sliced(searched + qsizetype(last) + 1));
            piece.chop(m_unread.size());
            return piece;
        }
        searched = m_unread.size();
    } while (readMore());
    return std::exchange(m_unread, {});
}

QString ResultText::finish()
{
    while (readMore()) {
        m_unread.clear();
    }
    return QString::fromLatin1(m_hash.finish().toHex());
}

QByteArray asValidUtf8(const QByteArray& bytes)
{
    return bytes.isValidUtf8() ? bytes : QString::fromUtf8(bytes).toUtf8();
}

} // namespace faultline::suites
