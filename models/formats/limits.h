#pragma once

#include <QtTypes>

/// The limits on input. They are far above real use, but low enough that a bad file is refused quickly.
/// docs/workspace.md lists them.
namespace faultline::limits {

constexpr qint64 mebibyte = qint64(1) << 20;

constexpr qint64 textFileBytes = 16 * mebibyte; ///< This also limits one line of a row file.
constexpr qint64 listBytes = 256 * mebibyte;    ///< This limits a checkout's index, cases and citations.
constexpr qint64 pdfBytes = 256 * mebibyte;
constexpr qint64 dataBytes = 1024 * mebibyte; ///< This limits other JSON files and a suite's results.

/// A row file may unpack to at most `unpackedBytes`. Beyond `listBytes`, it may also unpack to at most `packingRatio`
/// times its compressed size.
constexpr qint64 unpackedBytes = 2047 * mebibyte;
constexpr qint64 packingRatio = 200;

constexpr int nesting = 200;
constexpr qint64 yamlValues = 50'000'000; ///< Values are counted with every alias expanded.

} // namespace faultline::limits
