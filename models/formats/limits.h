#pragma once

#include <QtTypes>

/// Far above real use, and low enough to refuse quickly. docs/workspace.md lists them.
namespace faultline::limits {

constexpr qint64 mebibyte = qint64(1) << 20;

constexpr qint64 textFileBytes = 16 * mebibyte; ///< Also a line of rows.
constexpr qint64 listBytes = 256 * mebibyte;    ///< A checkout's index, cases or citations.
constexpr qint64 pdfBytes = 256 * mebibyte;
constexpr qint64 dataBytes = 1024 * mebibyte; ///< Other JSON, and a suite's results.

/// A row file unpacks to at most `unpackedBytes`, and past `listBytes` to at most `packingRatio` times its size.
constexpr qint64 unpackedBytes = 2047 * mebibyte;
constexpr qint64 packingRatio = 200;

constexpr int nesting = 200;
constexpr qint64 yamlValues = 50'000'000; ///< With each alias written out.

} // namespace faultline::limits
