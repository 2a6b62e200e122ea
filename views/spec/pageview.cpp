#include "views/spec/pageview.h"

#include <QKeyEvent>
#include <QPainter>

namespace faultline {

PageView::PageView(QWidget* parent) : QWidget(parent)
{
    setObjectName(u"specPage"_s);
    setAccessibleName(u"The specification's page"_s);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::IBeamCursor);
}

void PageView::showPage(const SpecificationPtr& specification, int sheet)
{
    m_anchor = std::exchange(m_specification, specification) == specification ? m_anchor : -1;
    m_sheet = sheet;
    setPicture({}, m_points);
}

void PageView::setPicture(const QImage& picture, QSizeF points)
{
    m_picture = picture;
    m_scaled = {};
    m_points = points.isEmpty() ? m_points : points;
    update();
}

void PageView::select(std::optional<Specification::Passage> passage)
{
    m_anchor = passage ? passage->last : -1;
    m_cursor = passage ? passage->first : 0;
    setAccessibleDescription(passage ? m_specification->cite(*passage).line() : QString());
    update();
}

std::optional<Specification::Passage> PageView::selection() const
{
    return m_anchor < 0
               ? std::nullopt
               : std::optional(Specification::Passage{std::min(m_anchor, m_cursor), std::max(m_anchor, m_cursor)});
}

int PageView::heightForWidth(int width) const
{
    return qRound(width * m_points.height() / m_points.width());
}

QRect PageView::rectOf(int line) const
{
    const qreal scale = width() / m_points.width();
    const QRect box = m_specification->line(line).box;
    return QRectF(0, (box.top() - 1) * scale, width(), (box.height() + 2) * scale).toRect();
}

void PageView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const QRect paper(0, 0, width(), heightForWidth(width()));
    painter.fillRect(paper, Qt::white);
    if (!m_picture.isNull()) {
        // Scaling first averages the pixels. The painter would drop thin strokes.
        if (const QSize pixels = paper.size() * devicePixelRatio(); m_scaled.size() != pixels) {
            m_scaled = m_picture.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        }
        painter.drawImage(paper, m_scaled);
    }
    QRect marked;
    const Specification::Passage passage = selection().value_or(Specification::Passage{0, -1});
    for (int line = passage.first; line <= passage.last; ++line) {
        marked |= m_specification->line(line).sheet == m_sheet ? rectOf(line) : QRect();
    }
    painter.setCompositionMode(QPainter::CompositionMode_Multiply);
    painter.fillRect(marked, hasFocus() ? QColor(255, 226, 120) : QColor(255, 238, 170));
}

/// Returns -1 on a page without text.
int PageView::nearestLine(int y) const
{
    int nearest = -1;
    const auto distance = [&](int line) { return std::abs(rectOf(line).center().y() - y); };
    for (int line = 0; m_specification && line < m_specification->contents().lines.size(); ++line) {
        if (m_specification->line(line).sheet == m_sheet && (nearest < 0 || distance(line) < distance(nearest))) {
            nearest = line;
        }
    }
    return nearest;
}

void PageView::moveTo(int line, bool extends)
{
    if (line >= 0 && line < m_specification->contents().lines.size()) {
        m_anchor = extends && m_anchor >= 0 ? m_anchor : line;
        m_cursor = line;
        setAccessibleDescription(m_specification->line(line).text);
        update();
        emit moved(line);
    }
}

void PageView::mousePressEvent(QMouseEvent* event)
{
    moveTo(nearestLine(event->pos().y()), event->modifiers().testFlag(Qt::ShiftModifier));
}

void PageView::mouseMoveEvent(QMouseEvent* event)
{
    moveTo(nearestLine(event->pos().y()), true);
}

void PageView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        const bool extends = event->modifiers().testFlag(Qt::ShiftModifier);
        const bool isHere = m_anchor >= 0 && (extends || m_specification->line(m_cursor).sheet == m_sheet);
        moveTo(isHere ? m_cursor + (event->key() == Qt::Key_Up ? -1 : 1) : nearestLine(0), extends);
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        emit activated();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace faultline
