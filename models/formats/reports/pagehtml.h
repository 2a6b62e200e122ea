#pragma once

#include "models/domain/report/reportpage.h"

namespace faultline::report {

enum class Extent { Summary, WithAppendix };

/// Returns a self-contained HTML page. It uses only tables and inline styles, so that browsers, mail programs and
/// `QTextDocument` all draw it alike.
QString html(const ReportPage& page, Extent extent, ReportPage::Shade shade = ReportPage::Shade::Light);

} // namespace faultline::report
