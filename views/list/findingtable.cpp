#include "views/list/findingtable.h"

#include "models/state/currentfinding.h"
#include "models/state/findinglist.h"
#include "views/list/findingdelegate.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace faultline {
namespace {

using Column = FindingListModel::Column;

constexpr int matrixWidth = 58;
constexpr int narrowestTitle = 48; ///< This is in characters, like the widths below.

/// These columns and their widths are listed in the order in which they get room.
constexpr auto optionalColumns = std::to_array<std::pair<Column, int>>({
    {Column::Status, 22},
    {Column::Verdict, 12},
    {Column::Id, 26},
    {Column::Families, 17},
    {Column::Ticket, 9},
    {Column::Changed, 18},
    {Column::Owner, 11},
    {Column::Tags, 16},
    {Column::Language, 22},
    {Column::Kind, 13},
    {Column::Priority, 28},
});

} // namespace

FindingTable::FindingTable(FindingList& list, CurrentFinding& current, QWidget* parent)
    : QTableView(parent), m_list(list), m_current(current), m_delegate(new FindingDelegate(current, this))
{
    setObjectName(u"findings"_s);
    setAccessibleName(u"Findings"_s);
    setModel(&list.model());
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
    header->moveSection(Column::Matrix, Column::ColumnCount - 1);
    header->setSortIndicator(Column::Id, Qt::AscendingOrder);
    setSortingEnabled(true);
    fitColumns();

    connect(model(), &QAbstractItemModel::modelAboutToBeReset, this, &FindingTable::rememberRows);
    connect(model(), &QAbstractItemModel::modelReset, this, &FindingTable::restoreSelection);
    connect(&list, &FindingList::listed, this, [this] {
        m_rowsQuery = m_list.listedQuery();
        followCurrent();
    });
    connect(&current, &CurrentFinding::changed, this, &FindingTable::followCurrent);
}

QStringList FindingTable::selectedIds() const
{
    QStringList ids;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            ids << m_list.model().at(row).id;
        }
    }
    ids.removeDuplicates();
    return ids;
}

void FindingTable::step(int rows)
{
    const FindingListModel& list = m_list.model();
    const QModelIndex shown = list.indexOf(m_current.selectedId());
    const int start = rows < 0 && m_dealtWith.contains(m_current.selectedId()) ? -1 : 0;
    QModelIndex next = list.index(shown.isValid() ? shown.row() + rows : start, 0);
    const qsizetype gap = shown.isValid() ? -1 : m_rowsBeforeEdit.indexOf(m_current.selectedId());
    for (qsizetype row = gap + rows; gap >= 0 && row >= 0 && row < m_rowsBeforeEdit.size(); row += rows) {
        if (const QModelIndex index = list.indexOf(m_rowsBeforeEdit.at(row)); index.isValid()) {
            next = index;
            break;
        }
    }
    if (next.isValid()) {
        selectionModel()->setCurrentIndex(next, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    } else if (rows < 0) {
        returnToDealtWith();
    }
}

void FindingTable::returnToDealtWith()
{
    m_dealtWith.removeIf([this](const QString& id) {
        return m_list.model().indexOf(id).isValid() || !std::ranges::contains(m_list.all(), id, &Summary::id);
    });
    const qsizetype position = m_dealtWith.indexOf(m_current.selectedId());
    if (const QString id = m_dealtWith.value((position < 0 ? m_dealtWith.size() : position) - 1); !id.isEmpty()) {
        m_current.select(id);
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
        // By default, Home and End move along a table's row unless Ctrl is held.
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
    if (all != selected) {
        viewport()->update(); // The bar may move between rows that stay selected.
    }
    if (!m_following && !all.isEmpty()) {
        const int row = all.contains(currentIndex()) ? currentIndex().row() : all.last().top();
        if (const QString id = m_list.model().at(row).id; id != m_current.selectedId()) {
            m_current.select(id);
        }
    }
    emit selectionMoved();
}

void FindingTable::fitColumns()
{
    const int character = fontMetrics().averageCharWidth();
    int room = width() - matrixWidth - (narrowestTitle * character);
    for (const auto& [column, characters] : optionalColumns) {
        room -= characters * character;
        // Cards already show the status and the verdict, so a table is worth it only with room for both.
        setColumnHidden(column, room < (column == Column::Status ? optionalColumns[1].second * character : 0));
    }
    m_delegate->setDrawsCards(isColumnHidden(Column::Status));
    horizontalHeader()->setHidden(isColumnHidden(Column::Status));
    if (const int height = m_delegate->rowHeight(font()); height != verticalHeader()->defaultSectionSize()) {
        verticalHeader()->setDefaultSectionSize(height);
        verticalScrollBar()->setSingleStep(height / 3);
        scrollTo(currentIndex());
    }
}

void FindingTable::rememberRows()
{
    const FindingListModel& list = m_list.model();
    m_selectionBeforeReset = selectedIds();
    if (std::exchange(m_rowsQuery, m_list.listedQuery()) != m_rowsQuery) {
        m_rowsBeforeEdit.clear();
        m_dealtWith.clear();
    } else if (list.indexOf(m_current.selectedId()).isValid()) {
        m_rowsBeforeEdit = m_list.listedIds();
    }
}

void FindingTable::restoreSelection()
{
    const QScopedValueRollback following(m_following, true);
    fitColumns();
    selectionModel()->select(m_list.model().selectionOf(std::exchange(m_selectionBeforeReset, {})),
                             QItemSelectionModel::Select);
    followCurrent();
    scrollTo(currentIndex());
    emit selectionMoved();
}

void FindingTable::followCurrent()
{
    const QScopedValueRollback following(m_following, true);
    const bool isCurrent =
        currentIndex().isValid() && m_list.model().at(currentIndex().row()).id == m_current.selectedId();
    const QModelIndex index = isCurrent ? currentIndex() : m_list.model().indexOf(m_current.selectedId());
    if (!index.isValid()) {
        if (m_rowsBeforeEdit.contains(m_current.selectedId())) {
            appendOnce(m_dealtWith, m_current.selectedId());
        }
        // One highlighted row would pass for the finding on screen. Several stay selected for a bulk edit.
        if (selectedIds().size() == 1) {
            selectionModel()->clear();
        }
        return;
    }

    if (!selectionModel()->isSelected(index)) {
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    } else if (!currentIndex().isValid()) {
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    } else if (!isCurrent) {
        viewport()->update(); // The bar has moved to another of the selected rows.
    }
}

} // namespace faultline
