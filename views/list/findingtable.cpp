#include "views/list/findingtable.h"

#include "models/items/desk.h"
#include "views/list/findingdelegate.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace faultline {
namespace {

using Column = FindingListModel::Column;

constexpr int matrixWidth = 58;
constexpr int narrowestTitle = 48; ///< In characters, like the widths below.

/// In the order in which they get room.
constexpr auto optionalColumns = std::to_array<std::pair<Column, int>>({
    {Column::Status, 19},
    {Column::Verdict, 12},
    {Column::Id, 30},
    {Column::Families, 19},
    {Column::Language, 19},
    {Column::Kind, 13},
    {Column::Ticket, 9},
});

} // namespace

FindingTable::FindingTable(Desk& desk, QWidget* parent)
    : QTableView(parent), m_desk(desk), m_delegate(new FindingDelegate(this))
{
    setObjectName(u"findings"_s);
    setAccessibleName(u"Findings"_s);
    setModel(&desk.list());
    setItemDelegate(m_delegate);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    QHeaderView* header = horizontalHeader();
    header->setHighlightSections(false);
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setSectionResizeMode(Column::Title, QHeaderView::Stretch);
    header->resizeSection(Column::Matrix, matrixWidth);
    for (const auto& [column, characters] : optionalColumns) {
        header->resizeSection(column, characters * fontMetrics().averageCharWidth());
    }
    header->setSortIndicator(Column::Id, Qt::AscendingOrder);
    setSortingEnabled(true);
    fitColumns();

    connect(model(), &QAbstractItemModel::modelAboutToBeReset, this,
            [this] { m_selectionBeforeReset = selectedIds(); });
    connect(model(), &QAbstractItemModel::modelReset, this, &FindingTable::restoreSelection);
    connect(&desk, &Desk::listed, this, &FindingTable::followDesk);
    connect(&desk, &Desk::currentChanged, this, &FindingTable::followDesk);
    connect(&desk, &Desk::queryChanged, this, [this] { m_lastRow = 0; });
}

QStringList FindingTable::selectedIds() const
{
    QStringList ids;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            ids << m_desk.list().at(row).id;
        }
    }
    ids.removeDuplicates();
    return ids;
}

void FindingTable::step(int rows)
{
    const QModelIndex shown = m_desk.list().indexOf(m_desk.selectedId());
    const QModelIndex next = model()->index(shown.isValid() ? shown.row() + rows : m_lastRow + std::min(rows, 0), 0);
    if (next.isValid()) {
        selectionModel()->setCurrentIndex(next, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

void FindingTable::resizeEvent(QResizeEvent* event)
{
    fitColumns();
    QTableView::resizeEvent(event);
}

void FindingTable::keyPressEvent(QKeyEvent* event)
{
    const bool moves = event->key() == Qt::Key_Up || event->key() == Qt::Key_Down;
    const bool jumps = event->key() == Qt::Key_Home || event->key() == Qt::Key_End;
    if (moves && !selectionModel()->hasSelection()) {
        step(event->key() == Qt::Key_Up ? -1 : 1);
    } else if (jumps) {
        // In a table these go along the row, unless Ctrl is held.
        const int row = event->key() == Qt::Key_Home ? 0 : model()->rowCount() - 1;
        const int from = event->modifiers().testFlag(Qt::ShiftModifier) ? std::max(0, currentIndex().row()) : row;
        selectionModel()->setCurrentIndex(model()->index(row, 0), QItemSelectionModel::NoUpdate);
        selectionModel()->select(QItemSelection(model()->index(from, 0), model()->index(row, 0)),
                                 QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    } else {
        QTableView::keyPressEvent(event);
    }
}

void FindingTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    const QItemSelection all = selectionModel()->selection();
    if (!m_following && !all.isEmpty()) {
        m_lastRow = all.contains(currentIndex()) ? currentIndex().row() : all.last().top();
        if (const QString id = m_desk.list().at(m_lastRow).id; id != m_desk.selectedId()) {
            m_desk.select(id);
        }
    }
    emit selectionMoved();
}

void FindingTable::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTableView::currentChanged(current, previous);
    update(current.siblingAtColumn(Column::Title));
    update(previous.siblingAtColumn(Column::Title));
}

void FindingTable::fitColumns()
{
    const int character = fontMetrics().averageCharWidth();
    int room = width() - matrixWidth - (narrowestTitle * character);
    for (const auto& [column, characters] : optionalColumns) {
        room -= characters * character;
        // Cards hold the first two, so a table is worth it only with room for both.
        setColumnHidden(column, room < (column == Column::Status ? optionalColumns[1].second * character : 0));
    }
    m_delegate->setCards(isColumnHidden(Column::Status));
    if (const int height = m_delegate->rowHeight(font()); height != verticalHeader()->defaultSectionSize()) {
        verticalHeader()->setDefaultSectionSize(height);
        verticalScrollBar()->setSingleStep(height / 3);
        scrollTo(currentIndex());
    }
}

void FindingTable::restoreSelection()
{
    const QScopedValueRollback following(m_following, true);
    fitColumns();
    selectionModel()->select(m_desk.list().selectionOf(std::exchange(m_selectionBeforeReset, {})),
                             QItemSelectionModel::Select);
    followDesk();
    emit selectionMoved();
}

void FindingTable::followDesk()
{
    const QScopedValueRollback following(m_following, true);
    const bool isCurrent = currentIndex().isValid() && m_desk.list().at(currentIndex().row()).id == m_desk.selectedId();
    const QModelIndex index = isCurrent ? currentIndex() : m_desk.list().indexOf(m_desk.selectedId());
    if (!index.isValid()) {
        return;
    }
    m_lastRow = index.row();
    if (!selectionModel()->isSelected(index)) {
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    } else if (!currentIndex().isValid()) {
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    }
}

} // namespace faultline
