#include "views/triage/listpane.h"

#include "models/items/desk.h"
#include "views/common/widgets.h"
#include "views/triage/findingdelegate.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QListView>

namespace faultline {
namespace {

QComboBox* filterBox(const QString& name, const QString& any)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(any);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItem(any, QString());
    return box;
}

} // namespace

ListPane::ListPane(Desk& desk, QWidget* parent)
    : QWidget(parent),
      m_desk(desk),
      m_search(widgets::lineField(u"search"_s, u"Search findings (Ctrl+K)"_s)),
      m_family(filterBox(u"familyFilter"_s, u"Any family"_s)),
      m_status(filterBox(u"statusFilter"_s, u"Any status"_s)),
      m_view(new QListView),
      m_count(widgets::label(u"findingCount"_s, u"muted"_s))
{
    m_search->setClearButtonEnabled(true);
    m_search->setAccessibleName(u"Search findings"_s);
    for (const Word<Standing>& word : wordsOf(Standing{})) {
        m_status->addItem(word.label.toString().remove(u" in current runs"_s), word.key.toString());
    }
    m_view->setObjectName(u"findings"_s);
    m_view->setAccessibleName(u"Findings"_s);
    m_view->setModel(&desk.list());
    m_view->setItemDelegate(new FindingDelegate(this));
    m_view->setUniformItemSizes(true);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_count->setContentsMargins(widgets::margin, 4, widgets::margin, 4);

    auto* controls = new QVBoxLayout;
    controls->setContentsMargins(widgets::gap, widgets::gap, widgets::gap, widgets::gap);
    controls->setSpacing(widgets::gap - 2);
    controls->addWidget(m_search);
    controls->addLayout(widgets::row({m_family, m_status}));
    QVBoxLayout* layout = widgets::stack(this);
    layout->addLayout(controls);
    layout->addWidget(m_view, 1);
    layout->addWidget(m_count);

    connect(m_search, &QLineEdit::textEdited, &desk, &Desk::search);
    connect(m_family, &QComboBox::activated, this, &ListPane::applyFilter);
    connect(m_status, &QComboBox::activated, this, &ListPane::applyFilter);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty()) {
                    m_desk.select(m_desk.list().at(selected.first().top()).summary.id);
                }
            });
    connect(&desk, &Desk::searchDropped, this, &ListPane::clearSearch);
    connect(&desk, &Desk::refreshed, this, &ListPane::refresh);
    connect(&desk, &Desk::currentChanged, this, &ListPane::followDesk);
}

void ListPane::focusSearch()
{
    m_search->selectAll();
    m_search->setFocus();
}

void ListPane::focusList()
{
    m_view->setFocus();
}

void ListPane::step(int rows)
{
    const QModelIndex next = m_desk.list().index(m_view->currentIndex().row() + rows);
    if (next.isValid()) {
        m_view->setCurrentIndex(next);
    }
}

void ListPane::keyPressEvent(QKeyEvent* event)
{
    if (m_search->hasFocus() && (event->key() == Qt::Key_Down || event->key() == Qt::Key_Return)) {
        focusList();
    } else if (event->key() == Qt::Key_Escape) {
        m_search->clear();
        m_desk.search({});
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ListPane::applyFilter()
{
    m_desk.filter({m_family->currentData().toString(), fromKey<Standing>(m_status->currentData().toString())});
}

void ListPane::clearSearch()
{
    m_search->clear();
    m_family->setCurrentIndex(0);
    m_status->setCurrentIndex(0);
}

void ListPane::refresh()
{
    for (const Summary& summary : m_desk.all()) {
        for (const QString& family : summary.failingFamilies) {
            if (m_family->findData(family) < 0) {
                m_family->addItem(u"Fails on "_s + family, family);
            }
        }
    }
    const qsizetype shown = m_desk.list().rowCount();
    const QString all = counted(m_desk.all().size(), u"finding");
    m_count->setText(shown == m_desk.all().size() ? all : u"%1 of %2"_s.arg(shown).arg(all));
    followDesk();
}

void ListPane::followDesk()
{
    const QModelIndex index = m_desk.list().indexOf(m_desk.selectedId());
    if (index.isValid() && !m_view->selectionModel()->isSelected(index)) {
        m_view->setCurrentIndex(index);
    }
}

} // namespace faultline
