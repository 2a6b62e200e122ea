#pragma once

#include "models/domain/compare/table.h"

/// Exports a table as a document. Each format escapes the table's text, so that it is never read as markup.
namespace faultline::report {

/// Returns the text on one line, with each character escaped that Markdown would take for markup.
QString markdownText(const QString& text);
QString markdown(const Table& table);
/// Returns a self-contained HTML page.
QString html(const Table& table);
/// Returns RFC 4180 CSV, without the title and notes. A field that a spreadsheet would treat as a formula gets a
/// leading apostrophe.
QString csv(const Table& table);
/// Returns columns that are aligned with spaces, for a terminal.
QString plain(const Table& table);

} // namespace faultline::report
