#pragma once

#include "models/domain/spec/specification.h"

/// A specification's PDF, through Poppler's programs. Both calls take a while: not for the window's thread.
namespace faultline::specpdf {

/// An error names the file.
Result<Specification::Contents> read(const QString& path);
/// A PNG's bytes.
Result<QByteArray> picture(const Specification& specification, int sheet, int dotsPerInch);

} // namespace faultline::specpdf
