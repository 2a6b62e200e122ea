#pragma once

#include "models/domain/spec/specification.h"

#include <QImage>
#include <QWidget>

namespace faultline {

/// Shows one page of a specification at the width of the widget, with some lines marked. The mouse and the keys select
/// lines.
class PageView : public QWidget
{
    Q_OBJECT

public:
    explicit PageView(QWidget* parent = nullptr);

    /// Shows a blank page until its picture is set.
    void showPage(const SpecificationPtr& specification, int sheet);
    void setPicture(const QImage& picture, QSizeF points);
    /// Returns the page's size, which is that of the last picture.
    QSizeF points() const { return m_points; }
    void select(std::optional<Specification::Passage> passage);
    std::optional<Specification::Passage> selection() const;
    /// Returns the rectangle of the line at the moving end of the selection.
    QRect cursorRect() const { return m_anchor < 0 ? QRect() : rectOf(m_cursor); }

    int heightForWidth(int width) const override;

signals:
    /// The user has moved the cursor to this line, which may be on another page.
    void moved(int line);
    void activated();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRect rectOf(int line) const;
    int nearestLine(int y) const;
    void moveTo(int line, bool extends);

    SpecificationPtr m_specification;
    int m_sheet = 0;
    QImage m_picture;
    QImage m_scaled; ///< This is the picture at the size at which it was last painted.
    QSizeF m_points{612, 792};
    int m_anchor = -1;
    int m_cursor = 0;
};

} // namespace faultline
