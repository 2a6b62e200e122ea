#include "views/commands/palette.h"

#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QTreeWidget>

namespace faultline {
namespace {

constexpr qsizetype mostEntriesShown = 100;

/// Ranks how well the entry matches, where lower is better. Returns nothing unless every word occurs in it.
std::optional<int> rankOf(const Palette::Entry& entry, const QStringList& words)
{
    int rank = 0;
    for (const QString& word : words) {
        if (!(u' ' + entry.name).contains(u' ' + word, Qt::CaseInsensitive)) {
            if (!(entry.name + u' ' + entry.location).contains(word, Qt::CaseInsensitive)) {
                return std::nullopt;
            }
            rank += 2;
        }
    }
    return rank + (entry.name.startsWith(words.value(0), Qt::CaseInsensitive) ? 0 : 1);
}

} // namespace

Palette::Palette(QList<Entry> entries, QWidget* parent)
    : QDialog(parent),
      m_entries(std::move(entries)),
      m_field(widgets::lineField(u"command"_s, u"A command, or a finding's title or id"_s)),
      m_list(new QTreeWidget)
{
    setWindowTitle(u"Commands"_s);
    m_field->setAccessibleName(u"Command"_s);
    m_field->installEventFilter(this);
    m_list->setObjectName(u"commands"_s);
    m_list->setAccessibleName(u"Matching commands"_s);
    m_list->setProperty("role", u"field"_s);
    m_list->setColumnCount(3);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    const int line = fontMetrics().height();
    m_list->setColumnWidth(1, line * 12);
    m_list->setColumnWidth(2, line * 7);
    widgets::adviseWhenEmpty(m_list, u"Nothing matches. Try fewer words."_s);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_field);
    layout->addWidget(m_list);
    resize(line * 46, line * 26);

    connect(m_field, &QLineEdit::textChanged, this, &Palette::showMatches);
    connect(m_field, &QLineEdit::returnPressed, this, &Palette::choose);
    connect(m_list, &QTreeWidget::itemClicked, this, &Palette::choose);
    showMatches();
}

bool Palette::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        QCoreApplication::sendEvent(m_list, event);
        return true;
    }
    return QDialog::eventFilter(watched, event);
}

void Palette::showMatches()
{
    const QStringList words = m_field->text().split(u' ', Qt::SkipEmptyParts);
    QList<std::pair<int, int>> ranked;
    for (int index = 0; index < m_entries.size(); ++index) {
        if (const std::optional<int> rank = rankOf(m_entries[index], words)) {
            ranked.emplaceBack(*rank, index);
        }
    }
    std::ranges::sort(ranked);
    m_list->clear();
    for (const int index : ranked | std::views::values | std::views::take(mostEntriesShown)) {
        const Entry& entry = m_entries[index];
        auto* item = new QTreeWidgetItem(m_list, {entry.name, entry.location, entry.keys});
        item->setData(0, Qt::UserRole, index);
        item->setForeground(1, Theme::colors().muted);
        item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

void Palette::choose()
{
    if (const QTreeWidgetItem* item = m_list->currentItem()) {
        const std::function<void()> act = m_entries[item->data(0, Qt::UserRole).toInt()].act;
        accept();
        act();
    }
}

} // namespace faultline
