#include "views/triage/similarpane.h"

#include "models/domain/base/text.h"
#include "models/items/displaytext.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/triage/similarfindings.h"
#include "views/common/glyphs.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace faultline {
namespace {

constexpr int idRole = Qt::UserRole;
constexpr qsizetype mostSimilarListed = 20;
constexpr int similarPadding = 6;
constexpr int similarMatrixWidth = 52;

/// Paints a likely duplicate with its status and its matrix in miniature.
class SimilarDelegate : public QStyledItemDelegate
{
public:
    SimilarDelegate(const SimilarFindings& similar, QObject* parent) : QStyledItemDelegate(parent), m_similar(similar)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {1, (3 * (option.fontMetrics.height() + 1)) + (2 * similarPadding)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto& [summary, likeness] = m_similar.likely().value_or(QList<LikelyDuplicate>()).value(index.row());
        const Colors& colors = Theme::colors();
        painter->save();
        painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected) ? colors.selection : colors.base);
        painter->fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, colors.line);
        const QRect body = option.rect.adjusted(widgets::margin, similarPadding, -widgets::gap, -similarPadding);
        glyphs::paintMiniature(*painter, body.adjusted(body.width() - similarMatrixWidth, 0, 0, 0), summary);

        QRect line(body.topLeft(),
                   QSize(body.width() - similarMatrixWidth - widgets::gap, option.fontMetrics.height() + 1));
        const auto write = [&](const QString& text, const QColor& color, int indent = 0) {
            painter->setPen(color);
            painter->drawText(line.adjusted(indent, 0, 0, 0), Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(text, Qt::ElideRight, line.width() - indent));
        };
        painter->setFont(option.font);
        write(summary.title, colors.text);
        painter->setFont(Theme::smaller(option.font));
        line.translate(0, line.height());
        write(capitalised(likeness.reason()), colors.text);
        line.translate(0, line.height());
        const QString status = displaytext::status(summary);
        write(status, Theme::colorOf(summary.published ? toneOf(summary.status) : Tone::Quiet));
        write((summary.verdict ? u" · "_s + labelOf(*summary.verdict) : QString()) +
                  (summary.has({FacetKind::Ticket, u"yes"_s}) ? u" · Has a ticket · "_s : u" · "_s) + summary.id,
              colors.muted, painter->fontMetrics().horizontalAdvance(status));
        painter->restore();
    }

private:
    const SimilarFindings& m_similar;
};

} // namespace

SimilarPane::SimilarPane(SimilarFindings& similar, CurrentFinding& current, Editor& editor, QWidget* parent)
    : QWidget(parent),
      m_similar(similar),
      m_current(current),
      m_editor(editor),
      m_note(widgets::paragraph(u"similarNote"_s, u"muted"_s)),
      m_list(new QTreeWidget),
      m_buttons(new QWidget)
{
    m_note->setMargin(widgets::margin);
    m_note->setAlignment(Qt::AlignTop);
    m_list->setObjectName(u"similar"_s);
    m_list->setAccessibleName(u"Likely duplicates"_s);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setRootIsDecorated(false);
    m_list->setHeaderHidden(true);
    m_list->setItemDelegate(new SimilarDelegate(similar, m_list));
    QPushButton* join = widgets::button(u"joinSimilar"_s, u"Mark as duplicate"_s);
    join->setToolTip(u"Marks the finding on display as a duplicate of the one that is selected here."_s);
    QPushButton* pair = widgets::button(u"pairSimilar"_s, u"Side by side"_s);
    pair->setToolTip(u"Shows both matrices, messages and programs on the Duplicates page."_s);
    QPushButton* compare = widgets::button(u"compareSimilar"_s, u"Diff"_s, u"link"_s);
    compare->setToolTip(u"Compares the two programs."_s);
    QPushButton* open = widgets::button(u"openSimilar"_s, u"Go to it"_s, u"link"_s);
    m_buttons->setLayout(widgets::row({pair, join, nullptr, compare, open}));
    m_buttons->layout()->setContentsMargins(widgets::gap, 4, widgets::gap, 4);

    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_note);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_buttons);
    showLikely();
    connect(compare, &QPushButton::clicked, this, [this] { emit comparisonRequested(chosenId()); });
    connect(pair, &QPushButton::clicked, this, [this] {
        if (const FindingPtr finding = m_current.finding()) {
            emit pairRequested(finding->id(), chosenId());
        }
    });
    connect(m_list, &QTreeWidget::itemActivated, pair, &QPushButton::click);
    connect(join, &QPushButton::clicked, this, [this] { m_editor.edit(edits::setSameAs(chosenId())); });
    connect(open, &QPushButton::clicked, this, [this] { m_current.reveal(chosenId()); });
    connect(&similar, &SimilarFindings::changed, this, &SimilarPane::showLikely);
}

void SimilarPane::showEvent(QShowEvent*)
{
    m_similar.setOnScreen(true);
}

void SimilarPane::hideEvent(QHideEvent*)
{
    m_similar.setOnScreen(false);
}

void SimilarPane::showLikely()
{
    const QList<LikelyDuplicate> likely = m_similar.likely().value_or(QList<LikelyDuplicate>());
    const QString chosen = chosenId();
    m_list->clear();
    for (const LikelyDuplicate& candidate : likely | std::views::take(mostSimilarListed)) {
        const Summary& other = candidate.summary;
        const QString text = u"%1\n%2 · %3"_s.arg(other.title, other.id, candidate.likeness.reason());
        auto* item = new QTreeWidgetItem(m_list, {text});
        item->setData(0, idRole, other.id);
        item->setToolTip(0, displaytext::toolTip(text));
        if (other.id == chosen || !m_list->currentItem()) {
            m_list->setCurrentItem(item);
        }
    }
    m_note->setText(likely.isEmpty()
                        ? u"No other finding has the same program, title or message, or most of the same constructs."_s
                        : u"These are the likeliest %1 of %2."_s.arg(mostSimilarListed).arg(likely.size()));
    m_note->setVisible(m_similar.likely() && (likely.isEmpty() || likely.size() > mostSimilarListed));
    m_list->setVisible(!likely.isEmpty());
    m_buttons->setVisible(!likely.isEmpty());
    emit countChanged(likely.size());
}

QString SimilarPane::chosenId() const
{
    return m_list->currentItem() ? m_list->currentItem()->data(0, idRole).toString() : QString();
}

} // namespace faultline
