#include "views/common/tableview.h"

#include "views/common/glyphs.h"
#include "views/common/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace faultline {
namespace {

class TableDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Table::Entry entry =
            static_cast<const TableModel*>(index.model())->table().at(index.row(), index.column());
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, Theme::colors().selection);
        }
        if (entry.tile) {
            glyphs::paintTile(*painter, option.rect.adjusted(2, 2, -2, -2), *entry.tile, entry.brief);
        } else {
            const QRect room = option.rect.adjusted(5, 0, -3, 0);
            painter->setPen(Theme::colors().text);
            const bool isMain = static_cast<const TableView*>(parent())->mainColumn() == index.column();
            painter->drawText(
                room, Qt::AlignVCenter | Qt::TextSingleLine,
                option.fontMetrics.elidedText(entry.text, isMain ? Qt::ElideRight : Qt::ElideMiddle, room.width()));
        }
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(Theme::colors().accent);
            painter->drawRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5));
        }
        painter->restore();
    }
};

} // namespace

TableView::TableView(const QString& name, const QString& accessibleName, QWidget* parent) : QTableView(parent)
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    setProperty("role", u"sheet"_s);
    setModel(&m_model);
    setItemDelegate(new TableDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
}

void TableView::setTable(Table table)
{
    {
        const QScopedValueRollback setting(m_setting, true);
        const QModelIndex before = currentIndex();
        const bool sameColumns = table.columns == m_model.table().columns;
        const int row = sameColumns && before.row() < table.rows ? std::max(0, before.row()) : 0;
        if (m_model.setTable(std::move(table))) {
            setCurrentIndex(m_model.index(row, sameColumns ? std::max(0, before.column()) : 0));
        }
        fitColumns();
    }
    emit chosen();
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTableView::currentChanged(current, previous);
    if (!m_setting) {
        emit chosen();
    }
}

/// Sets the column widths from a sample of the rows.
void TableView::fitColumns()
{
    constexpr qsizetype sampledRows = 60;
    const QFontMetrics metrics = fontMetrics();
    for (int column = 0; column < table().columns.size(); ++column) {
        if (column == m_mainColumn) {
            horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
            continue;
        }
        int width = metrics.size(0, table().columns[column]).width();
        for (qsizetype row = 0; row < table().rows; row += 1 + (table().rows / sampledRows)) {
            const Table::Entry entry = table().at(row, column);
            width =
                std::max(width, entry.tile ? metrics.height() * 4 : metrics.horizontalAdvance(entry.text.left(200)));
        }
        // The last column may be wider, because it pushes no other out of view.
        const bool isWide = table().columns.size() <= 5 || column == table().columns.size() - 1;
        const int mostCharacters = m_mainColumn >= 0 ? 28 : isWide ? 100 : 64;
        setColumnWidth(column, std::min(width, metrics.averageCharWidth() * mostCharacters) + 14);
    }
}

} // namespace faultline
