#include "views/triage/matrixview.h"

#include "views/common/glyphs.h"
#include "views/common/theme.h"
#include "views/triage/matrixheader.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace faultline {
namespace {

constexpr int narrowestColumn = 36;
constexpr int widestColumn = 104;
constexpr int mostRowsAskedFor = 13;

class CellDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto* model = static_cast<const MatrixModel*>(index.model());
        painter->save();
        glyphs::paintSelectable(*painter, option, model->cell(index));
        if (model->isRunning(index)) {
            const QRect bar = option.rect.adjusted(7, 0, -7, -6);
            painter->setPen(QPen(Theme::colors().accent, 2, Qt::DashLine));
            painter->drawLine(bar.bottomLeft(), bar.bottomRight());
        }
        if (!model->formerResult(index).isEmpty()) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(QPen(Theme::colors().base, 1.5));
            painter->setBrush(Theme::colors().accent);
            painter->drawEllipse(option.rect.topLeft() + QPointF(6, 6), 4.5, 4.5);
        }
        painter->restore();
    }
};

} // namespace

MatrixView::MatrixView(MatrixModel& model, QWidget* parent) : QTableView(parent), m_model(model)
{
    setObjectName(u"matrix"_s);
    setAccessibleName(u"Results by compiler and GPU"_s);
    auto* titles = new MatrixHeader(Qt::Horizontal, model, this);
    setHorizontalHeader(titles);
    setVerticalHeader(new MatrixHeader(Qt::Vertical, model, this));
    setModel(&model);
    setItemDelegate(new CellDelegate(this));
    setShowGrid(false);
    setFrameShape(QFrame::NoFrame);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
    verticalHeader()->setDefaultSectionSize(rowHeight());
    connect(&model, &QAbstractItemModel::modelReset, this, [this, titles] {
        m_leastWidths.clear();
        for (int column = 0; column < m_model.columnCount(); ++column) {
            m_leastWidths << std::clamp(titles->widthOfTitles(column), narrowestColumn, widestColumn);
        }
        updateGeometries();
        updateGeometry();
    });
}

QList<CellKey> MatrixView::selectedCells() const
{
    QModelIndexList indexes = selectedIndexes();
    std::ranges::sort(indexes, std::less());
    QList<CellKey> cellKeys;
    for (const QModelIndex& index : std::as_const(indexes)) {
        cellKeys << m_model.cell(index).cellKey;
    }
    return cellKeys;
}

std::optional<CellKey> MatrixView::focusedCellKey() const
{
    if (currentIndex().isValid() && selectionModel()->isSelected(currentIndex())) {
        return m_model.cell(currentIndex()).cellKey;
    }
    const QList<CellKey> cellKeys = selectedCells();
    return cellKeys.isEmpty() ? std::nullopt : std::optional(cellKeys.first());
}

void MatrixView::selectCells(const QList<CellKey>& cellKeys)
{
    QItemSelection selection;
    for (const CellKey& cellKey : cellKeys) {
        if (const QModelIndex index = m_model.indexOf(cellKey); index.isValid()) {
            selection.select(index, index);
        }
    }
    selectionModel()->setCurrentIndex(selection.indexes().value(0), QItemSelectionModel::NoUpdate);
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    showSelectedCell();
}

int MatrixView::rowHeight() const
{
    return fontMetrics().height() + 14;
}

void MatrixView::fitRows()
{
    constexpr int mostSqueeze = 6;
    const int room = height() - horizontalHeader()->sizeHint().height();
    const int fitting = std::clamp(room / std::max(1, m_model.rowCount()), rowHeight() - mostSqueeze, rowHeight());
    if (verticalHeader()->defaultSectionSize() != fitting) {
        verticalHeader()->setDefaultSectionSize(fitting);
    }
}

/// Gives all columns the greatest width that fits, and more to those whose titles need it.
void MatrixView::fitColumns()
{
    const bool scrolls = m_model.rowCount() * verticalHeader()->defaultSectionSize() >
                         height() - horizontalHeader()->sizeHint().height();
    const int room =
        width() - verticalHeader()->sizeHint().width() - (scrolls ? verticalScrollBar()->sizeHint().width() : 0);
    const auto totalAt = [this](int common) {
        return std::ranges::fold_left(m_leastWidths, 0,
                                      [=](int sum, int least) { return sum + std::max(least, common); });
    };
    int common = widestColumn;
    while (common > narrowestColumn && totalAt(common) > room) {
        --common;
    }
    for (int column = 0; column < m_leastWidths.size(); ++column) {
        setColumnWidth(column, std::max(common, m_leastWidths[column]));
    }
}

void MatrixView::showSelectedCell()
{
    if (selectionModel()->isSelected(currentIndex())) {
        scrollTo(currentIndex());
    }
}

QSize MatrixView::sizeHint() const
{
    const int scrollBar = horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
    return {verticalHeader()->sizeHint().width() + std::ranges::fold_left(m_leastWidths, 0, std::plus()),
            horizontalHeader()->sizeHint().height() + (std::min(m_model.rowCount(), mostRowsAskedFor) * rowHeight()) +
                scrollBar};
}

QSize MatrixView::minimumSizeHint() const
{
    return {narrowestColumn * 4, std::min(sizeHint().height(), rowHeight() * 4)};
}

void MatrixView::updateGeometries()
{
    fitRows();
    fitColumns();
    const bool scrolled = horizontalScrollBar()->maximum() > 0;
    QTableView::updateGeometries();
    if (scrolled != (horizontalScrollBar()->maximum() > 0)) {
        updateGeometry();
    }
}

void MatrixView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    showSelectedCell();
}

void MatrixView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        clearSelection();
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace faultline
