#include "models/formats/gzip.h"

// zlib-ng has zlib's functions under other names, and unpacks result rows more than twice as fast.
#ifdef FAULTLINE_ZLIB_NG
#include <zlib-ng.h>
#define ZLIB(function) zng_##function
using ZlibStream = zng_stream;
#else
#define ZLIB_CONST
#include <zlib.h>
#define ZLIB(function) function
using ZlibStream = z_stream;
#endif

namespace faultline {
namespace {

constexpr QByteArrayView magic = "\x1F\x8B";
constexpr int gzipWindow = MAX_WBITS + 16;
constexpr qsizetype inputBytes = qsizetype(64) * 1024;

} // namespace

struct GzipReader::Stream : ZlibStream {
};

GzipReader::GzipReader(QIODevice& file) : m_file(file), m_buffer(inputBytes, Qt::Uninitialized)
{
    if (m_file.peek(magic.size()) == magic) {
        m_stream = std::make_unique<Stream>();
        m_damage = ZLIB(inflateInit2)(m_stream.get(), gzipWindow) == Z_OK ? Damage::None : Damage::Unreadable;
    }
}

GzipReader::~GzipReader()
{
    if (m_stream) {
        ZLIB(inflateEnd)(m_stream.get());
    }
}

qsizetype GzipReader::read(std::span<char> room)
{
    qsizetype filled = 0;
    // Inside a member, zlib may still hold output when the input has ended.
    while (filled < std::ssize(room) && m_damage == Damage::None && (hasInput() || m_isInMember)) {
        filled += m_stream ? unpackInto(room.subspan(filled)) : copyInto(room.subspan(filled));
    }
    m_unpackedPosition += filled;
    return filled;
}

bool GzipReader::hasInput()
{
    if (m_input.isEmpty()) {
        const qint64 got = m_file.read(m_buffer.data(), m_buffer.size());
        m_damage = got < 0 ? Damage::Unreadable : Damage::None;
        m_input = QByteArrayView(m_buffer).first(std::max<qint64>(0, got));
    }
    return !m_input.isEmpty();
}

void GzipReader::useInput(qsizetype bytes)
{
    m_input.slice(bytes);
    m_packedPosition += bytes;
}

qsizetype GzipReader::copyInto(std::span<char> room)
{
    const qsizetype bytes = std::min(m_input.size(), qsizetype(room.size()));
    std::ranges::copy(m_input.first(bytes), room.begin());
    useInput(bytes);
    return bytes;
}

qsizetype GzipReader::unpackInto(std::span<char> room)
{
    if (!m_isInMember && m_input.front() != magic.front()) {
        // gzip allows zeros as padding after a member.
        m_damage = m_input.front() == '\0' ? Damage::None : Damage::OtherData;
        useInput(1);
        return 0;
    }
    Stream& stream = *m_stream;
    stream.next_in = reinterpret_cast<const uchar*>(m_input.data());
    stream.avail_in = uint(m_input.size());
    stream.next_out = reinterpret_cast<uchar*>(room.data());
    stream.avail_out = uint(room.size());
    const int status = ZLIB(inflate)(&stream, Z_NO_FLUSH);
    useInput(m_input.size() - stream.avail_in);
    const qsizetype filled = qsizetype(room.size()) - stream.avail_out;
    m_isInMember = status == Z_OK;
    if (status == Z_STREAM_END) {
        ZLIB(inflateReset)(&stream);
    } else if (status != Z_OK && m_damage == Damage::None) {
        m_damage = status == Z_BUF_ERROR ? Damage::CutShort : Damage::Corrupt;
    }
    return filled;
}

QByteArray gzipped(const QByteArray& bytes)
{
    ZlibStream stream{};
    ZLIB(deflateInit2)(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindow, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
    QByteArray packed(qsizetype(ZLIB(deflateBound)(&stream, bytes.size())), Qt::Uninitialized);
    stream.next_in = reinterpret_cast<const uchar*>(bytes.data());
    stream.avail_in = uint(bytes.size());
    stream.next_out = reinterpret_cast<uchar*>(packed.data());
    stream.avail_out = uint(packed.size());
    ZLIB(deflate)(&stream, Z_FINISH);
    packed.resize(qsizetype(stream.total_out));
    ZLIB(deflateEnd)(&stream);
    return packed;
}

std::optional<QByteArray> inflated(const QByteArray& packed, qsizetype limit)
{
    constexpr int eitherHeader = MAX_WBITS + 32;
    ZlibStream stream{};
    stream.next_in = reinterpret_cast<const uchar*>(packed.data());
    stream.avail_in = uint(packed.size());
    QByteArray bytes;
    int status = ZLIB(inflateInit2)(&stream, eitherHeader);
    while (status == Z_OK && bytes.size() < limit) {
        const qsizetype filled = bytes.size();
        bytes.resize(std::min(limit, (2 * filled) + (4 * packed.size()) + 1));
        stream.next_out = reinterpret_cast<uchar*>(bytes.data() + filled);
        stream.avail_out = uint(bytes.size() - filled);
        status = ZLIB(inflate)(&stream, Z_NO_FLUSH);
        bytes.chop(stream.avail_out);
    }
    ZLIB(inflateEnd)(&stream);
    return status == Z_OK || status == Z_STREAM_END ? std::optional(bytes) : std::nullopt;
}

} // namespace faultline
