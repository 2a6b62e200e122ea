#pragma once

#include "models/domain/report/reportpage.h"

namespace faultline::report {

/// Returns the summary and its appendix as Markdown. The chart is drawn with characters.
QString markdown(const ReportPage& page);
/// Returns the summary as the plain text of a mail.
QString plain(const ReportPage& page);

} // namespace faultline::report
