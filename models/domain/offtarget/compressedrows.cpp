#include "models/domain/offtarget/compressedrows.h"

#include <memory>
#include <utility>
#include <zstd.h>

namespace faultline {
namespace {

/// Negative levels skip the entropy coding of literals. They give up a little size for speed.
constexpr int level = -1;
/// This is SQLite's limit on a value. It also bounds the memory that a damaged header can ask for.
constexpr size_t largestTableBytes = 1'000'000'000;

} // namespace

CompressedRows CompressedRows::of(const QByteArray& packed)
{
    if (packed.isEmpty() || std::cmp_greater(packed.size(), largestTableBytes)) {
        return {packed}; // SQLite refuses a table that is too large.
    }
    thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1); // One changed byte could otherwise alter many rows.
    QByteArray bytes(qsizetype(ZSTD_compressBound(packed.size())), Qt::Uninitialized);
    const size_t size = ZSTD_compress2(context.get(), bytes.data(), bytes.size(), packed.constData(), packed.size());
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc(); // With room for the worst case, nothing else can go wrong.
    }
    return {bytes.first(qsizetype(size))};
}

QByteArray CompressedRows::expanded() const
{
    // The values that stand for "not a frame" and "unknown" are above the limit too.
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.constData(), bytes.size());
    if (size > largestTableBytes) {
        return bytes;
    }
    thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    QByteArray packed(qsizetype(size), Qt::Uninitialized);
    const size_t expandedSize =
        ZSTD_decompressDCtx(context.get(), packed.data(), size, bytes.constData(), bytes.size());
    return expandedSize == size ? packed : bytes;
}

} // namespace faultline
