#include "models/formats/gzip.h"

#include <QFile>

// zlib-ng has zlib's functions under other names, and unpacks result rows three times as fast.
#ifdef FAULTLINE_ZLIB_NG
#define WITH_GZFILEOP
#include <zlib-ng.h>
#define ZLIB(function) zng_##function
using ZlibStream = zng_stream;
#else
#include <zlib.h>
#define ZLIB(function) function
using ZlibStream = z_stream;
#endif

namespace faultline {

GzipReader::GzipReader(const QString& path)
    : m_file(ZLIB(gzopen)(QFile::encodeName(path).constData(), "rbe"), ZLIB(gzclose))
{
}

qsizetype GzipReader::read(std::span<char> room)
{
    return std::max(0, ZLIB(gzread)(m_file.get(), room.data(), uint(room.size())));
}

bool GzipReader::isDamaged() const
{
    int status = Z_OK;
    ZLIB(gzerror)(m_file.get(), &status);
    return status != Z_OK;
}

qint64 GzipReader::packedPosition() const
{
    return ZLIB(gzoffset)(m_file.get());
}

qint64 GzipReader::unpackedPosition() const
{
    return ZLIB(gztell)(m_file.get());
}

QByteArray gzipped(QByteArray bytes)
{
    constexpr int gzipWindow = MAX_WBITS + 16;
    ZlibStream stream{};
    ZLIB(deflateInit2)(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindow, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY);
    QByteArray packed(qsizetype(ZLIB(deflateBound)(&stream, bytes.size())), Qt::Uninitialized);
    stream.next_in = reinterpret_cast<uchar*>(bytes.data());
    stream.avail_in = uint(bytes.size());
    stream.next_out = reinterpret_cast<uchar*>(packed.data());
    stream.avail_out = uint(packed.size());
    ZLIB(deflate)(&stream, Z_FINISH);
    packed.resize(qsizetype(stream.total_out));
    ZLIB(deflateEnd)(&stream);
    return packed;
}

} // namespace faultline
