#include "views/common/theme.h"

#include "models/domain/finding/editablefields.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QResource>
#include <QStyleHints>

#include <array>

namespace faultline {
namespace {

struct NamedColor {
    QStringView name;
    QColor Colors::* member;
    QRgb light;
    QRgb dark;
};

// clang-format off
constexpr auto namedColors = std::to_array<NamedColor>({
    {u"window",          &Colors::window,          0xf4f5f7, 0x23272e},
    {u"base",            &Colors::base,            0xffffff, 0x1a1d23},
    {u"text",            &Colors::text,            0x1d2129, 0xdfe3ea},
    {u"muted",           &Colors::muted,           0x5f6875, 0x9aa3b1},
    {u"faint",           &Colors::faint,           0xa3aab5, 0x5c6573},
    {u"line",            &Colors::line,            0xe1e4e9, 0x323842},
    {u"border",          &Colors::border,          0xc6cbd4, 0x454d5a},
    {u"accent",          &Colors::accent,          0x1f62c9, 0x6ea8fe},
    {u"onAccent",        &Colors::onAccent,        0xffffff, 0x0f1622},
    {u"selection",       &Colors::selection,       0xdde9fb, 0x283a57},
    {u"failure",         &Colors::failure,         0xb33a0e, 0xff9670},
    {u"failureFill",     &Colors::failureFill,     0xcf4414, 0xd24f20},
    {u"failureTint",     &Colors::failureTint,     0xfdebe3, 0x43281f},
    {u"otherFailureFill", &Colors::otherFailureFill, 0xf2a988, 0x8c5a48},
    {u"otherFailureTint", &Colors::otherFailureTint, 0xfbdccd, 0x52322a},
    {u"warning",         &Colors::warning,         0x7d5400, 0xf2c55c},
    {u"warningTint",     &Colors::warningTint,     0xfceec2, 0x463b1c},
    {u"good",            &Colors::good,            0x00705a, 0x5fd3b5},
    {u"goodTint",        &Colors::goodTint,        0xdaf2eb, 0x1b3834},
    {u"doubt",           &Colors::doubt,           0x5b46b8, 0xbdaeff},
    {u"doubtTint",       &Colors::doubtTint,       0xe9e5fa, 0x332e52},
    {u"oldTint",         &Colors::oldTint,         0xe5e8ed, 0x30353e},
    {u"oldMark",         &Colors::oldMark,         0xc8ced8, 0x4a5260},
    {u"newTint",         &Colors::newTint,         0xdff2fb, 0x173545},
    {u"newMark",         &Colors::newMark,         0xaadcf5, 0x1f5673},
    {u"legal",           &Colors::legal,           0x08688f, 0x62cdf2},
    {u"illegal",         &Colors::illegal,         0xad1d7d, 0xf58fd0},
    {u"unspecified",     &Colors::unspecified,     0x566b00, 0xb9d163},
    {u"directiveBand",   &Colors::directiveBand,   0xf6effd, 0x2b2540},
    {u"directiveName",   &Colors::directiveName,   0x7a1fb8, 0xdcaaff},
    {u"directiveClause", &Colors::directiveClause, 0x0a58ca, 0x7cc4ff},
});
// clang-format on

QPalette paletteOf(const Colors& colors)
{
    QPalette palette(colors.window, colors.window);
    palette.setColor(QPalette::Base, colors.base);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::Highlight, colors.accent);
    palette.setColor(QPalette::Accent, colors.accent);
    palette.setColor(QPalette::Link, colors.accent);
    palette.setColor(QPalette::HighlightedText, colors.onAccent);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.faint);
    }
    return palette;
}

} // namespace

EnumNames<Appearance> enumNames(Appearance)
{
    static constexpr auto words = std::to_array<EnumName<Appearance>>({
        {Appearance::System, u"system", u"Follow the &System"},
        {Appearance::Light, u"light", u"&Light"},
        {Appearance::Dark, u"dark", u"&Dark"},
    });
    return words;
}

EnumNames<Tone> enumNames(Tone)
{
    static constexpr auto words = std::to_array<EnumName<Tone>>(
        {{Tone::Quiet, u"quiet"}, {Tone::Failure, u"failure"}, {Tone::Warning, u"warning"}, {Tone::Good, u"good"}});
    return words;
}

Tone toneOf(const Status& status)
{
    if (status.note != StatusNote::None) {
        return Tone::Warning;
    }
    switch (status.standing) {
    case Standing::Open:
    case Standing::Changed: return Tone::Failure;
    case Standing::Mixed: return Tone::Warning;
    case Standing::Fixed: return Tone::Good;
    default: return Tone::Quiet;
    }
}

Theme::Theme(QObject* parent)
    : QObject(parent), m_systemPaletteIsDark(QApplication::palette().window().color().lightness() < 128)
{
    QApplication::setStyle(u"Fusion"_s);
    connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &Theme::apply);
    apply();
}

Theme& Theme::instance()
{
    static auto* const theme = new Theme(qApp);
    return *theme;
}

QColor Theme::colorOf(Tone tone)
{
    switch (tone) {
    case Tone::Failure: return colors().failure;
    case Tone::Warning: return colors().warning;
    case Tone::Good: return colors().good;
    case Tone::Quiet: break;
    }
    return colors().muted;
}

QColor Theme::colorOf(Legality verdict)
{
    switch (verdict) {
    case Legality::Legal: return colors().legal;
    case Legality::Illegal: return colors().illegal;
    case Legality::Unspecified: return colors().unspecified;
    case Legality::Disputed: break;
    }
    return colors().doubt;
}

QFont Theme::codeFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    // Shaping is most of the time that laying out a program takes, and code needs none of it.
    font.setStyleHint(QFont::Monospace, QFont::PreferNoShaping);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

QFont Theme::smaller(QFont font)
{
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

QFont Theme::bolder(QFont font)
{
    font.setBold(true);
    return font;
}

QFont Theme::unshaped(QFont font)
{
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

void Theme::setAppearance(Appearance appearance)
{
    if (std::exchange(m_appearance, appearance) != appearance) {
        apply();
    }
}

void Theme::apply()
{
    const Qt::ColorScheme system = QApplication::styleHints()->colorScheme();
    const bool systemIsDark =
        system == Qt::ColorScheme::Unknown ? m_systemPaletteIsDark : system == Qt::ColorScheme::Dark;
    const bool dark = m_appearance == Appearance::System ? systemIsDark : m_appearance == Appearance::Dark;

    for (const NamedColor& color : namedColors) {
        m_colors.*color.member = QColor(dark ? color.dark : color.light);
    }
    QApplication::setPalette(paletteOf(m_colors));
    if (!qApp->styleSheet().isEmpty()) {
        applyStyleSheet();
    }
    emit changed();
}

void Theme::applyStyleSheet()
{
    QString sheet = QString::fromUtf8(QResource(u":/style.qss"_s).uncompressedData());
    for (const NamedColor& color : namedColors) {
        sheet.replace(u'@' + color.name.toString() + u';', (m_colors.*color.member).name() + u';');
    }
    if (sheet != qApp->styleSheet()) {
        qApp->setStyleSheet(sheet);
    }
}

} // namespace faultline
