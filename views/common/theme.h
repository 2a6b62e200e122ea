#pragma once

#include "models/domain/matrix/status.h"

#include <QColor>
#include <QFont>
#include <QObject>

namespace faultline {

enum class Appearance { System, Light, Dark };
EnumNames<Appearance> enumNames(Appearance);

enum class Legality;

/// Each colour has one meaning, which docs/colours.md gives. Failure is vermilion and success bluish green, which
/// readers with red-green blindness can tell apart.
struct Colors {
    QColor window, base, text, muted, faint, line, border, accent, onAccent, selection;
    QColor failure, failureFill, failureTint, otherFailureFill, otherFailureTint, good, goodTint, doubt, doubtTint;
    QColor warning, warningTint;
    QColor oldTint, oldMark, newTint, newMark; ///< In a diff, a tint lies behind a line and a mark behind a word.
    QColor legal, illegal, unspecified;
    QColor directiveBand, directiveName, directiveClause;
};

enum class Tone { Quiet, Failure, Warning, Good };
EnumNames<Tone> enumNames(Tone);
Tone toneOf(const Status& status);

/// Provides the application's colours and fonts. Light and dark follow the system unless one is chosen.
class Theme : public QObject
{
    Q_OBJECT

public:
    static Theme& instance();
    static const Colors& colors() { return instance().m_colors; }
    static QColor colorOf(Tone tone);
    static QColor colorOf(Legality verdict);
    static QFont codeFont();
    /// Returns a slightly smaller version of `font`.
    static QFont smaller(QFont font);
    static QFont bolder(QFont font);
    /// Returns the font without kerning and ligatures, which halves the time that laying out a text takes. Scripts that
    /// cannot be read without shaping still get it.
    static QFont unshaped(QFont font);

    Appearance appearance() const { return m_appearance; }
    void setAppearance(Appearance appearance);

    /// Call this once the window is built. Under a style sheet, moving a widget into a layout restyles everything in
    /// that widget.
    void applyStyleSheet();
    /// Has the widgets that keep formatted text format it again, after the application's font has changed.
    void announceNewFont() { emit changed(); }

signals:
    void changed();

private:
    explicit Theme(QObject* parent);
    void apply();

    Appearance m_appearance = Appearance::System;
    bool m_systemPaletteIsDark;
    Colors m_colors;
};

} // namespace faultline
