#pragma once

#include "models/domain/report/reportpage.h"

#include <QImage>

namespace faultline {

/// Draws a page's answer, totals and chart on 1920 x 1080 pixels, and as many rows of its first list as there is room
/// for. It needs a `QGuiApplication`.
QImage slideOf(const ReportPage& page);

} // namespace faultline
