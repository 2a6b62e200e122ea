#pragma once

#include "models/domain/spec/specification.h"

/// Reads a specification's PDF through Poppler's programs. Both functions are slow, so do not call them on the window's
/// thread.
namespace faultline::specpdf {

/// Extracts the lines, page numbers and sections of a PDF. An error names the file.
Result<Specification::Contents> read(const QString& path);
/// Renders one page of the PDF, counted from 1, and returns it as a PNG.
Result<QByteArray> picture(const Specification& specification, int sheet, int dotsPerInch);

} // namespace faultline::specpdf
