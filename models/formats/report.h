#pragma once

#include "models/domain/compare/table.h"

/// A sheet as a document. In each, the sheet's text stays text.
namespace faultline::report {

QString markdown(const Table& table);
/// It refers to no other file.
QString html(const Table& table);
/// RFC 4180, without title and notes. What a spreadsheet would take for a formula starts with an apostrophe.
QString csv(const Table& table);
/// Columns of blanks, for a terminal.
QString plain(const Table& table);

} // namespace faultline::report
