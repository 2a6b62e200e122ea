#include "models/domain/finding/vendor.h"

#include <array>

namespace faultline {

EnumNames<Vendor> enumNames(Vendor)
{
    static constexpr auto words = std::to_array<EnumName<Vendor>>({
        {Vendor::Gcc, u"gcc", u"GCC Bugzilla"},
        {Vendor::Llvm, u"llvm", u"LLVM"},
        {Vendor::Amd, u"amd", u"AMD ROCm"},
        {Vendor::Nvidia, u"nvidia", u"NVIDIA"},
        {Vendor::Hpe, u"hpe", u"HPE"},
        {Vendor::Intel, u"intel", u"Intel"},
    });
    return words;
}

EnumNames<Tracker> enumNames(Tracker)
{
    static constexpr auto words = std::to_array<EnumName<Tracker>>({
        {Tracker::Gcc, u"gcc", u"GCC Bugzilla"},
        {Tracker::Llvm, u"llvm", u"LLVM"},
        {Tracker::Amd, u"amd", u"AMD (ROCm/llvm-project)"},
        {Tracker::TheRock, u"therock", u"AMD (ROCm/TheRock)"},
        {Tracker::Nvidia, u"nvidia", u"NVIDIA"},
        {Tracker::Hpe, u"hpe", u"HPE"},
        {Tracker::Intel, u"intel", u"Intel"},
    });
    return words;
}

Vendor ownerOf(Tracker tracker)
{
    return fromKey<Vendor>(keyOf(tracker)).value_or(Vendor::Amd);
}

bool buildsOnLlvm(Vendor vendor)
{
    return vendor != Vendor::Gcc;
}

EnumNames<Filing::State> enumNames(Filing::State)
{
    using enum Filing::State;
    static constexpr auto words = std::to_array<EnumName<Filing::State>>({
        {Draft, u"draft", u"draft"},
        {Filed, u"filed", u"filed"},
        {Confirmed, u"confirmed", u"confirmed"},
        {FixMerged, u"fix-merged", u"fix merged"},
        {FixShipped, u"fix-shipped", u"fix shipped"},
        {Rejected, u"rejected", u"rejected"},
        {Duplicate, u"duplicate", u"duplicate"},
    });
    return words;
}

QList<Vendor> vendorsNamedIn(const QString& text)
{
    static const QList<std::pair<Vendor, QRegularExpression>> names{
        {Vendor::Gcc, QRegularExpression(uR"(\b(?:gcc|gnu|gfortran|libgomp)\b|\bg\+\+)"_s, anyCase)},
        {Vendor::Llvm, QRegularExpression(uR"(\b(?:llvm|clang|flang)\b)"_s, anyCase)},
        {Vendor::Amd, QRegularExpression(uR"(\b(?:afar|aomp|amd[fc]lang)\b|^rocm$)"_s, anyCase)},
        {Vendor::Nvidia, QRegularExpression(uR"(\b(?:nvhpc|nvfortran|nvc|pgi)\b)"_s, anyCase)},
        {Vendor::Hpe, QRegularExpression(uR"(\b(?:cce|ftn|cray|craycc|crayftn)\b)"_s, anyCase)},
        {Vendor::Intel, QRegularExpression(uR"(\b(?:ifx|ifort|icx|icpx|oneapi)\b|^intel$)"_s, anyCase)}};
    QList<Vendor> vendors;
    for (const auto& [vendor, name] : names) {
        if (text.contains(name)) {
            vendors << vendor;
        }
    }
    return vendors;
}

std::optional<Vendor> vendorOf(const QString& family)
{
    const QList<Vendor> vendors = vendorsNamedIn(family);
    return vendors.isEmpty() ? std::nullopt : std::optional(vendors.last());
}

Filing Filing::of(const QString& reference)
{
    static const QList<std::pair<Vendor, QRegularExpression>> forms{
        {Vendor::Amd, QRegularExpression(u"rocm|^(?:therock|aomp) ?#|^SWDEV-"_s, anyCase)},
        {Vendor::Intel, QRegularExpression(uR"(^CMPLR[A-Z]*-|\bintel\b)"_s, anyCase)},
        {Vendor::Llvm, QRegularExpression(u"llvm"_s, anyCase)},
        {Vendor::Gcc, QRegularExpression(uR"(gcc|^PR ?(?:[\w+-]+/)?\d|^show_bug\.cgi)"_s, anyCase)},
        {Vendor::Nvidia, QRegularExpression(u"nvidia|^TPR"_s, anyCase)},
        {Vendor::Hpe, QRegularExpression(u"^(?:OLCF|CAST-|PE-|HPE)"_s, anyCase)}};
    const auto form = std::ranges::find_if(forms, [&](const auto& each) { return reference.contains(each.second); });
    return {reference, form == forms.end() ? std::nullopt : std::optional(form->first),
            reference.startsWith(u"https://") ? reference : QString()};
}

} // namespace faultline
