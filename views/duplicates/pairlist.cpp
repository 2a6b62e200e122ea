#include "views/duplicates/pairlist.h"

#include "models/domain/base/text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace faultline {
namespace {

constexpr int pairPadding = 8;
constexpr int pairLineGap = 3;

class PairDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const DuplicatePair& pair = static_cast<const PairList*>(parent())->pairs().at(index.row());
        const Colors& colors = Theme::colors();
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, colors.selection);
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                              option.widget->hasFocus() ? colors.accent : colors.faint);
        }
        painter->fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, colors.line);

        QRect line = option.rect.adjusted(widgets::margin, pairPadding, -pairPadding, 0);
        line.setHeight(option.fontMetrics.height());
        const auto write = [&](const QString& text, const QFont& font, const QColor& color) {
            painter->setFont(Theme::unshaped(font));
            painter->setPen(color);
            painter->drawText(line, Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(text, Qt::ElideRight, line.width()));
            line.translate(0, line.height() + pairLineGap);
        };
        write(pair.kept.title, option.font, colors.text);
        write(pair.duplicate.title, option.font, colors.text);
        write(capitalised(pair.likeness.reason()), Theme::smaller(option.font), colors.muted);
        painter->restore();
    }
};

} // namespace

PairList::PairList(QWidget* parent) : TableView(u"duplicatePairs"_s, u"Likely duplicates"_s, parent)
{
    setItemDelegate(new PairDelegate(this));
    setMainColumn(0);
    horizontalHeader()->hide();
    verticalHeader()->setDefaultSectionSize((3 * fontMetrics().height()) + (2 * (pairLineGap + pairPadding)));
    connect(this, &TableView::chosen, this, [this] {
        if (!m_isSetting && row() >= 0) {
            emit picked(row());
        }
    });
}

void PairList::setPairs(const QList<DuplicatePair>& pairs, qsizetype chosenRow)
{
    const QScopedValueRollback setting(m_isSetting, true);
    if (!pairs.isSharedWith(m_pairs)) {
        const int scrolled = verticalScrollBar()->value();
        m_pairs = pairs;
        setTable({.columns = {u"Pair"_s}, .rows = pairs.size(), .at = [pairs](qsizetype index, qsizetype) {
                      const DuplicatePair& pair = pairs[index];
                      return Table::Entry{
                          u"%1 and %2: %3"_s.arg(pair.kept.id, pair.duplicate.id, pair.likeness.reason())};
                  }});
        updateGeometries();
        verticalScrollBar()->setValue(scrolled);
    }
    if (const QModelIndex index = model()->index(int(chosenRow), 0); index != currentIndex()) {
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    }
}

void PairList::keyPressEvent(QKeyEvent* event)
{
    // In a table, Home and End would move along the row.
    if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End) {
        setCurrentIndex(model()->index(event->key() == Qt::Key_Home ? 0 : model()->rowCount() - 1, 0));
    } else {
        TableView::keyPressEvent(event);
    }
}

} // namespace faultline
