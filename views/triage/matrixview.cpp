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

constexpr int narrowestColumn = 44;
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
            painter->setPen(QPen(Theme::colors().accent, 2, Qt::DotLine));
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
    setHorizontalHeader(new MatrixHeader(Qt::Horizontal, model, this));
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
    connect(&model, &QAbstractItemModel::modelReset, this, [this] {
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
}

int MatrixView::rowHeight() const
{
    return fontMetrics().height() + 14;
}

int MatrixView::columnWidthThatFits() const
{
    const int scrollBar = m_model.rowCount() * rowHeight() > height() - horizontalHeader()->sizeHint().height()
                              ? verticalScrollBar()->sizeHint().width()
                              : 0;
    return (width() - verticalHeader()->sizeHint().width() - scrollBar) / std::max(1, m_model.columnCount());
}

QSize MatrixView::sizeHint() const
{
    const int scrollBar = horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
    return {verticalHeader()->sizeHint().width() + (m_model.columnCount() * narrowestColumn),
            horizontalHeader()->sizeHint().height() + (std::min(m_model.rowCount(), mostRowsAskedFor) * rowHeight()) +
                scrollBar};
}

QSize MatrixView::minimumSizeHint() const
{
    return {narrowestColumn * 4, std::min(sizeHint().height(), rowHeight() * 4)};
}

void MatrixView::updateGeometries()
{
    const int width = std::clamp(columnWidthThatFits(), narrowestColumn, widestColumn);
    if (horizontalHeader()->defaultSectionSize() != width) {
        horizontalHeader()->setDefaultSectionSize(width);
    }
    const bool scrolled = horizontalScrollBar()->maximum() > 0;
    QTableView::updateGeometries();
    if (scrolled != (horizontalScrollBar()->maximum() > 0)) {
        updateGeometry();
    }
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
