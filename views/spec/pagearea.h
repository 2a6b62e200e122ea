#pragma once

#include <QScrollArea>

namespace faultline {

class PageView;

/// Scrolls and zooms a page of a specification. The page fits the width until the user zooms.
class PageArea : public QScrollArea
{
    Q_OBJECT

public:
    explicit PageArea(PageView* page, QWidget* parent = nullptr);

    /// Returns the page's size on screen, where 1 is its size on paper.
    qreal zoom() const;
    bool fitsWidth() const { return !m_zoom; }
    /// Zooms in by this many steps, or out if the number is negative.
    void zoomBy(qreal steps);
    void fitWidth();
    /// Sizes the page again. Call it when the page has got another picture.
    void fitPage();
    /// Scrolls up or down as little as it must to show this height of the page.
    void reveal(int y);
    /// Scrolls so that this height of the page is near the top, unless it is in the upper part of the view already.
    void bringToTop(int y);

signals:
    void zoomChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// The point of the page that is at `fixed` in the viewport stays there.
    void setZoom(std::optional<qreal> zoom, QPoint fixed);
    qreal widthOnPaper() const;

    PageView* m_page;
    std::optional<qreal> m_zoom;
};

} // namespace faultline
