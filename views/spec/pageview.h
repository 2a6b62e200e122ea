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

    /// `picture` may be null while it is being made.
    void showPage(const SpecificationPtr& specification, int sheet, const QImage& picture);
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
    QSize m_size{1224, 1584}; ///< This is the size of the last picture.
    int m_anchor = -1;
    int m_cursor = 0;
};

} // namespace faultline
