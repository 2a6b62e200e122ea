#include "views/machines/entrytable.h"

#include "models/items/displaytext.h"
#include "views/common/widgets.h"

#include <QHeaderView>
#include <QMenu>
#include <QTreeWidget>

namespace faultline {

QTreeWidget* plainTable(const QString& name, const QStringList& columns)
{
    auto* table = new QTreeWidget;
    table->setObjectName(name);
    table->setAccessibleName(capitalised(name));
    table->setProperty("role", u"field"_s);
    table->setHeaderLabels(columns);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setMaximumSectionSize(table->fontMetrics().averageCharWidth() * 48);
    return table;
}

void fillTable(QTreeWidget& table, const QList<QStringList>& rows)
{
    while (table.topLevelItemCount() > rows.size()) {
        delete table.topLevelItem(int(rows.size()));
    }
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = row < table.topLevelItemCount() ? table.topLevelItem(row) : new QTreeWidgetItem(&table);
        for (int column = 0; column < rows[row].size(); ++column) {
            item->setText(column, QString(rows[row][column]).replace(u'\n', u"; "_s));
            item->setToolTip(column, rows[row][column].isEmpty() ? QString() : displaytext::toolTip(rows[row][column]));
        }
    }
}

EntryTable::EntryTable(const QString& noun, const QString& meaning, const QStringList& columns, QWidget* parent)
    : QWidget(parent), m_table(plainTable(noun.toLower() + u's', columns)), m_addMenu(new QMenu(this))
{
    QPushButton* add = widgets::button(u"add"_s + noun, u"Add"_s, u"menu"_s);
    QPushButton* edit = widgets::button(u"edit"_s + noun, u"Edit…"_s, u"link"_s);
    QPushButton* remove = widgets::button(u"remove"_s + noun, u"Remove…"_s, u"link"_s);
    QVBoxLayout* layout = widgets::stack(this);
    layout->setSpacing(4);
    layout->setContentsMargins(0, widgets::gap, 0, 0);
    QLabel* explanation = widgets::label({}, u"muted"_s);
    explanation->setText(meaning);
    explanation->setMinimumWidth(1);
    layout->addLayout(widgets::row({widgets::heading(noun + u's'), explanation, nullptr, add, edit, remove}));
    // The table is no taller than its rows, which leaves the rest of the page to a connection test.
    m_table->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    m_table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    layout->addWidget(m_table);
    widgets::adviseWhenEmpty(m_table, u"Add a %1: reruns need at least one."_s.arg(noun.toLower()));
    const auto showChoice = [=, this] {
        edit->setEnabled(currentRow() >= 0);
        remove->setEnabled(currentRow() >= 0);
    };
    showChoice();
    connect(add, &QPushButton::clicked, this,
            [=, this] { m_addMenu->popup(add->mapToGlobal(add->rect().bottomLeft())); });
    connect(edit, &QPushButton::clicked, this, [this] { emit editRequested(currentRow()); });
    connect(remove, &QPushButton::clicked, this, [this] { emit removalRequested(currentRow()); });
    connect(m_table, &QTreeWidget::itemActivated, edit, &QPushButton::click);
    connect(m_table, &QTreeWidget::currentItemChanged, edit, showChoice);
}

void EntryTable::setRows(const QList<QStringList>& rows)
{
    fillTable(*m_table, rows);
    m_table->updateGeometry();
}

int EntryTable::currentRow() const
{
    return m_table->currentIndex().row();
}

} // namespace faultline
