#include "views/list/sidebar.h"

#include "models/domain/workflow/queues.h"
#include "models/items/displaytext.h"
#include "models/state/findinglist.h"
#include "models/state/triage/queuecounts.h"
#include "views/common/askdialog.h"
#include "views/common/dialogs.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QAction>
#include <QHeaderView>
#include <QTreeWidget>

namespace faultline {
namespace {

constexpr int queryRole = Qt::UserRole;
constexpr int kindRole = Qt::UserRole + 1;
enum class RowKind { Heading, Queue, RareQueue, Saved };

QString queryOf(const QTreeWidgetItem& item)
{
    return item.data(0, queryRole).toString();
}

RowKind kindOf(const QTreeWidgetItem& item)
{
    return RowKind(item.data(0, kindRole).toInt());
}

} // namespace

Sidebar::Sidebar(FindingList& list, QueueCounts& counts, QWidget* parent)
    : QWidget(parent),
      m_list(list),
      m_counts(counts),
      m_rows(new QTreeWidget),
      m_save(widgets::button(u"saveSearch"_s, u"Save this search…"_s, u"link"_s)),
      m_remove(new QAction(u"Delete This Saved Search"_s, this))
{
    m_rows->setObjectName(u"queues"_s);
    m_rows->setAccessibleName(u"Inbox, work queues and saved searches"_s);
    m_rows->setColumnCount(2);
    m_rows->setHeaderHidden(true);
    m_rows->setRootIsDecorated(false);
    m_rows->setFrameShape(QFrame::NoFrame);
    m_rows->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_rows->header()->setStretchLastSection(false);
    m_rows->header()->setMinimumSectionSize(1);
    m_rows->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_rows->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    m_remove->setShortcut(Qt::Key_Delete);
    m_remove->setShortcutContext(Qt::WidgetShortcut);
    m_rows->addAction(m_remove);
    m_rows->setContextMenuPolicy(Qt::ActionsContextMenu);
    setFocusProxy(m_rows);

    QVBoxLayout* layout = widgets::stack(this);
    layout->setContentsMargins(0, widgets::gap, 0, 2);
    layout->addWidget(m_rows, 1);
    layout->addWidget(m_save);

    connect(m_rows, &QTreeWidget::itemSelectionChanged, this, [this] { run(m_rows->selectedItems().value(0)); });
    connect(m_rows, &QTreeWidget::itemClicked, this, &Sidebar::entered);
    connect(m_rows, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        run(item);
        emit entered();
    });
    connect(m_save, &QPushButton::clicked, this, &Sidebar::saveSearch);
    connect(m_remove, &QAction::triggered, this, [this] {
        if (const QTreeWidgetItem* item = m_rows->currentItem(); item && kindOf(*item) == RowKind::Saved) {
            m_list.removeSearch({item->text(0), queryOf(*item)});
        }
    });
    connect(&list, &FindingList::savedSearchesChanged, this, &Sidebar::fill);
    connect(&list, &FindingList::queryChanged, this, &Sidebar::showChoice);
    connect(&counts, &QueueCounts::changed, this, &Sidebar::showCounts);
    connect(&Theme::instance(), &Theme::changed, this, &Sidebar::fill);
    fill();
}

void Sidebar::saveSearch()
{
    dialogs::open(new AskDialog(
        {u"Save Search"_s, m_list.query(), u"A name for this search"_s, u"Save"_s},
        [this, query = m_list.query()](const QString& name, QObject* context, AskDialog::Done done) {
            m_list.saveSearch({name, query}, context, std::move(done));
        },
        window()));
}

void Sidebar::fill()
{
    const QSignalBlocker quiet(m_rows);
    m_rows->clear();
    const auto add = [this](RowKind kind, const QString& name, const QString& query, const QString& meaning) {
        auto* item = new QTreeWidgetItem(m_rows, {name});
        item->setData(0, kindRole, int(kind));
        item->setData(0, queryRole, query);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        if (kind == RowKind::Heading) {
            item->setFlags(Qt::NoItemFlags);
            item->setFont(0, Theme::smaller(font()));
            item->setForeground(0, Theme::colors().muted);
            item->setTextAlignment(0, Qt::AlignLeft | Qt::AlignBottom);
            item->setSizeHint(0, {1, 2 * fontMetrics().height() + 4});
        } else {
            item->setToolTip(0, displaytext::toolTip(meaning));
        }
    };
    for (const WorkQueue& queue : workQueues()) {
        if (queue.query == verdictQuery) {
            add(RowKind::Heading, u"Work queues"_s, {}, {});
        }
        add(queue.isRare ? RowKind::RareQueue : RowKind::Queue, queue.name, queue.query, queue.meaning);
    }
    if (!m_list.savedSearches().isEmpty()) {
        add(RowKind::Heading, u"Saved searches"_s, {}, {});
    }
    for (const SavedSearch& search : m_list.savedSearches()) {
        add(RowKind::Saved, search.name, search.query, search.name + u'\n' + search.query);
    }
    showCounts();
}

void Sidebar::showCounts()
{
    for (int row = 0; row < m_rows->topLevelItemCount(); ++row) {
        QTreeWidgetItem& item = *m_rows->topLevelItem(row);
        if (kindOf(item) == RowKind::Heading) {
            continue;
        }
        const bool isInbox = kindOf(item) == RowKind::Queue && queryOf(item) == inboxQuery;
        const std::optional<qsizetype> count = m_counts.countOf(isInbox ? unreadQuery : queryOf(item));
        const bool callsOut = isInbox && count > 0;
        item.setText(1, count ? QString::number(*count) : QString());
        item.setForeground(1, callsOut ? Theme::colors().accent : Theme::colors().muted);
        for (const int column : {0, 1}) {
            item.setFont(column, callsOut ? Theme::bolder(font()) : font());
        }
    }
    showChoice();
}

void Sidebar::showChoice()
{
    const QSignalBlocker quiet(m_rows);
    const QString query = m_list.query().trimmed();
    QTreeWidgetItem* chosen = nullptr;
    for (int row = 0; row < m_rows->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_rows->topLevelItem(row);
        const bool matches = kindOf(*item) != RowKind::Heading && queryOf(*item) == query;
        chosen = matches && (!chosen || item == m_rows->currentItem()) ? item : chosen;
        const bool hides = kindOf(*item) == RowKind::RareQueue && !matches && m_counts.countOf(queryOf(*item)) <= 0;
        if (item->isHidden() != hides) {
            item->setHidden(hides);
        }
    }
    if (chosen) {
        m_rows->setCurrentItem(chosen);
    } else {
        m_rows->clearSelection();
    }
    m_save->setVisible(!chosen);
    m_remove->setEnabled(chosen && kindOf(*chosen) == RowKind::Saved);
}

void Sidebar::run(const QTreeWidgetItem* item)
{
    if (item && kindOf(*item) != RowKind::Heading) {
        m_list.search(queryOf(*item));
    }
}

} // namespace faultline
