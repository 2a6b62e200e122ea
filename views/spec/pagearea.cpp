#include "views/spec/pagearea.h"

#include "views/spec/pageview.h"

#include <QScrollBar>
#include <QWheelEvent>

namespace faultline {
namespace {

constexpr qreal pixelsPerPoint = 96.0 / 72;

qreal zoomedBy(qreal zoom, qreal steps)
{
    return std::clamp(zoom * std::pow(1.25, steps), 0.25, 3.0);
}

} // namespace

PageArea::PageArea(PageView* page, QWidget* parent) : QScrollArea(parent), m_page(page)
{
    setObjectName(u"specArea"_s);
    setWidget(page);
    setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

qreal PageArea::widthOnPaper() const
{
    return m_page->points().width() * pixelsPerPoint;
}

qreal PageArea::zoom() const
{
    return m_zoom.value_or(viewport()->width() / widthOnPaper());
}

void PageArea::zoomBy(qreal steps)
{
    setZoom(zoomedBy(zoom(), steps), viewport()->rect().center());
}

void PageArea::fitWidth()
{
    setZoom(std::nullopt, viewport()->rect().center());
}

void PageArea::setZoom(std::optional<qreal> zoom, QPoint fixed)
{
    const QPointF place = QPointF(fixed - m_page->pos()) / std::max(1, m_page->width());
    m_zoom = zoom;
    fitPage();
    const QPoint scroll = (place * m_page->width()).toPoint() - fixed;
    horizontalScrollBar()->setValue(scroll.x());
    verticalScrollBar()->setValue(scroll.y());
}

void PageArea::fitPage()
{
    const int width = qRound(zoom() * widthOnPaper());
    m_page->resize(width, m_page->heightForWidth(width));
    emit zoomChanged();
}

void PageArea::reveal(int y)
{
    constexpr int margin = 40;
    QScrollBar* bar = verticalScrollBar();
    bar->setValue(std::min(std::max(bar->value(), y + margin - viewport()->height()), y - margin));
}

void PageArea::bringToTop(int y)
{
    const int inView = y - verticalScrollBar()->value();
    if (inView < 0 || inView > viewport()->height() * 2 / 3) {
        verticalScrollBar()->setValue(y - (viewport()->height() / 5));
    }
}

void PageArea::resizeEvent(QResizeEvent* event)
{
    fitPage();
    QScrollArea::resizeEvent(event);
}

void PageArea::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        setZoom(zoomedBy(zoom(), qreal(event->angleDelta().y()) / int(QWheelEvent::DefaultDeltasPerStep)),
                viewport()->mapFromGlobal(event->globalPosition()).toPoint());
        event->accept();
    } else {
        QScrollArea::wheelEvent(event);
    }
}

} // namespace faultline
