#include "views/commands/fontzoom.h"

#include "views/common/theme.h"

#include <QApplication>
#include <QHeaderView>
#include <QMenu>
#include <QPointer>
#include <QTableView>

#include <array>

namespace faultline::fontzoom {
namespace {

constexpr auto zoomSteps = std::to_array({70, 80, 90, 100, 110, 125, 150, 175, 200});
constexpr const char* percentProperty = "fontZoom";
constexpr const char* linesProperty = "linesPerRow";

/// Scales a width or height that was set by hand. Those of a few pixels belong to lines, and not to text.
void scaleLimits(QWidget& widget, qreal factor)
{
    constexpr int smallestScaled = 16;
    const auto isScaled = [](int limit) { return limit >= smallestScaled && limit < QWIDGETSIZE_MAX; };
    const QSize least = widget.minimumSize();
    const QSize most = widget.maximumSize();
    if (isScaled(most.width())) {
        const int width = qRound(most.width() * factor);
        widget.setMinimumWidth(least.width() == most.width() ? width : std::min(least.width(), width));
        widget.setMaximumWidth(width);
    }
    if (isScaled(most.height())) {
        const int height = qRound(most.height() * factor);
        widget.setMinimumHeight(least.height() == most.height() ? height : std::min(least.height(), height));
        widget.setMaximumHeight(height);
    }
}

/// Gives each row room for as many lines of text as it had, and has the table fit its columns again.
void refitRows(QTableView& table, int lineBefore)
{
    QHeaderView* rows = table.verticalHeader();
    if (!table.property(linesProperty).isValid()) {
        table.setProperty(linesProperty, std::max(1, (rows->defaultSectionSize() - 2) / lineBefore));
    }
    const int growth = table.property(linesProperty).toInt() * (table.fontMetrics().height() - lineBefore);
    rows->setDefaultSectionSize(rows->defaultSectionSize() + growth);
    QResizeEvent resize(table.viewport()->size(), table.viewport()->size());
    QApplication::sendEvent(table.viewport(), &resize);
}

} // namespace

int percent()
{
    const QVariant stored = qApp->property(percentProperty);
    return stored.isValid() ? stored.toInt() : actualSize;
}

void setPercent(int wanted)
{
    const int before = percent();
    const int after = std::clamp(wanted, zoomSteps.front(), zoomSteps.back());
    if (after == before) {
        return;
    }
    qApp->setProperty(percentProperty, after);
    const qreal factor = qreal(after) / before;
    const auto scaled = [factor](QFont font) {
        if (font.pointSizeF() > 0) {
            font.setPointSizeF(font.pointSizeF() * factor);
        } else {
            font.setPixelSize(qRound(font.pixelSize() * factor));
        }
        return font;
    };

    // Many widgets have a font of their own, and under a style sheet the others do not reliably follow their parents.
    QList<std::pair<QPointer<QWidget>, QFont>> fonts;
    for (QWidget* widget : QApplication::allWidgets()) {
        fonts.emplace_back(widget, widget->font());
    }
    QApplication::setFont(scaled(QApplication::font()));
    for (const auto& [widget, font] : std::as_const(fonts)) {
        if (widget) {
            widget->setFont(scaled(font));
        }
    }
    for (const auto& [widget, font] : std::as_const(fonts)) {
        if (auto* table = qobject_cast<QTableView*>(widget)) {
            refitRows(*table, QFontMetrics(font).height());
        }
        if (widget && !widget->isWindow()) {
            scaleLimits(*widget, factor);
        }
    }
    Theme::instance().announceNewFont();
}

void addActions(QMenu* menu, const std::function<void(int percent)>& chosen)
{
    const auto add = [&](const QString& text, const QList<QKeySequence>& keys, const std::function<int()>& size) {
        QAction* action = menu->addAction(text, menu, [size, chosen] {
            setPercent(size());
            chosen(percent());
        });
        action->setShortcuts(keys);
        action->setShortcutContext(Qt::ApplicationShortcut); // The manual has a window of its own.
    };
    add(u"&Zoom In"_s, {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
        [] { return *std::upper_bound(zoomSteps.begin(), zoomSteps.end() - 1, percent()); });
    add(u"Zoom O&ut"_s, {Qt::CTRL | Qt::Key_Minus},
        [] { return *(std::lower_bound(zoomSteps.begin() + 1, zoomSteps.end(), percent()) - 1); });
    add(u"Actual Size"_s, {Qt::CTRL | Qt::Key_0}, [] { return actualSize; });
}

} // namespace faultline::fontzoom
