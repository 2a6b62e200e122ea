#pragma once

#include "models/domain/report/reportpage.h"

namespace faultline::report {

/// The colours of a report, each written like "#1d2129". They match the window's themes.
struct Palette {
    struct Pen {
        QString text; ///< Text in this colour can be read on the page and on `tint`.
        QString fill;
        QString tint;
    };

    QString page;
    QString muted;
    QString line;
    std::array<Pen, 7> pens; ///< There is a pen for each `ReportPage::Ink`.

    static const Palette& of(ReportPage::Shade shade);
    const Pen& operator[](ReportPage::Ink ink) const { return pens.at(std::size_t(ink)); }
    const QString& text() const { return pens.front().text; }
};

/// Returns the width of each part of a bar, in thousandths of the chart. Even the smallest part can be seen.
QList<int> widthsOf(const ReportPage::Bar& bar);

} // namespace faultline::report
