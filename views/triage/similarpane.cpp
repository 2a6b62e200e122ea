#include "views/triage/similarpane.h"

#include "models/items/displaytext.h"
#include "models/state/currentfinding.h"
#include "models/state/editor.h"
#include "models/state/triage/similarfindings.h"
#include "views/common/widgets.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace faultline {
namespace {

constexpr int idRole = Qt::UserRole;

QString reasonOf(const LikelyDuplicate& candidate)
{
    QStringList parts;
    if (candidate.sameSignature) {
        parts << u"the same message"_s;
    }
    if (!candidate.sharedConstructs.isEmpty()) {
        parts << u"also uses "_s + candidate.sharedConstructs.join(u", "_s);
    }
    return parts.join(u"; "_s);
}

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
    m_note->setText(
        u"No finding outside this defect fails in the same family with the same message, or with most of the same constructs."_s);
    m_list->setObjectName(u"similar"_s);
    m_list->setAccessibleName(u"Likely duplicates"_s);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setRootIsDecorated(false);
    m_list->setHeaderHidden(true);
    QPushButton* compare = widgets::button(u"compareSimilar"_s, u"Compare programs"_s);
    QPushButton* join = widgets::button(u"joinSimilar"_s, u"Make it this finding's root"_s);
    QPushButton* open = widgets::button(u"openSimilar"_s, u"Go to it"_s, u"link"_s);
    m_buttons->setLayout(widgets::row({compare, join, nullptr, open}));
    m_buttons->layout()->setContentsMargins(widgets::gap, 4, widgets::gap, 4);

    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_note, 1);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_buttons);
    showLikely();
    connect(compare, &QPushButton::clicked, this, [this] { emit comparisonRequested(chosenId()); });
    connect(m_list, &QTreeWidget::itemActivated, compare, &QPushButton::click);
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
    for (const LikelyDuplicate& candidate : likely) {
        const Summary& other = candidate.summary;
        const QString text = u"%1\n%2 · %3"_s.arg(other.title, other.id, reasonOf(candidate));
        auto* item = new QTreeWidgetItem(m_list, {text});
        item->setData(0, idRole, other.id);
        item->setToolTip(0, displaytext::toolTip(text));
        if (other.id == chosen || !m_list->currentItem()) {
            m_list->setCurrentItem(item);
        }
    }
    m_note->setVisible(m_similar.likely() && likely.isEmpty());
    m_list->setVisible(!likely.isEmpty());
    m_buttons->setVisible(!likely.isEmpty());
    emit countChanged(likely.size());
}

QString SimilarPane::chosenId() const
{
    return m_list->currentItem() ? m_list->currentItem()->data(0, idRole).toString() : QString();
}

} // namespace faultline
