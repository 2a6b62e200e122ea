#include "models/formats/reports/reportcolors.h"

namespace faultline::report {

const Palette& Palette::of(ReportPage::Shade shade)
{
    static const Palette light{u"#ffffff"_s,
                               u"#5f6875"_s,
                               u"#e1e4e9"_s,
                               {{{u"#1d2129"_s, u"#5f6875"_s, u"#f4f5f7"_s},
                                 {u"#b33a0e"_s, u"#cf4414"_s, u"#fdebe3"_s},
                                 {u"#00705a"_s, u"#00705a"_s, u"#daf2eb"_s},
                                 {u"#9c300a"_s, u"#f2a988"_s, u"#fbdccd"_s},
                                 {u"#7d5400"_s, u"#e8b02e"_s, u"#fceec2"_s},
                                 {u"#1d2129"_s, u"#9fd6c6"_s, u"#f4f5f7"_s},
                                 {u"#1d2129"_s, u"#c6cbd4"_s, u"#f4f5f7"_s}}}};
    static const Palette dark{u"#1a1d23"_s,
                              u"#9aa3b1"_s,
                              u"#323842"_s,
                              {{{u"#dfe3ea"_s, u"#9aa3b1"_s, u"#23272e"_s},
                                {u"#ff9670"_s, u"#d24f20"_s, u"#43281f"_s},
                                {u"#5fd3b5"_s, u"#5fd3b5"_s, u"#1b3834"_s},
                                {u"#ff9670"_s, u"#8c5a48"_s, u"#52322a"_s},
                                {u"#f2c55c"_s, u"#a8842e"_s, u"#463b1c"_s},
                                {u"#dfe3ea"_s, u"#2c6155"_s, u"#23272e"_s},
                                {u"#dfe3ea"_s, u"#454d5a"_s, u"#23272e"_s}}}};
    return shade == ReportPage::Shade::Dark ? dark : light;
}

QList<int> widthsOf(const ReportPage::Bar& bar)
{
    constexpr int full = 1000;
    constexpr int narrowest = 6;
    QList<int> widths;
    for (const auto& [ink, value] : bar.parts) {
        widths << (value == 0 ? 0 : std::max(narrowest, int(qint64(value) * full / std::max(bar.whole, 1))));
    }
    if (const int excess = std::ranges::fold_left(widths, 0, std::plus()) - full; excess > 0) {
        *std::ranges::max_element(widths) -= excess;
    }
    return widths;
}

} // namespace faultline::report
