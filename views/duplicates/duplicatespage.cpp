#include "views/duplicates/duplicatespage.h"

#include "models/domain/base/text.h"
#include "models/domain/duplicates/mergeadvice.h"
#include "models/items/displaytext.h"
#include "models/state/duplicates/duplicatereview.h"
#include "views/common/banner.h"
#include "views/common/widgets.h"
#include "views/duplicates/elidedlabel.h"
#include "views/duplicates/pairlist.h"
#include "views/duplicates/pairview.h"

#include <QShortcut>

namespace faultline {
namespace {

QFrame* ruledLine()
{
    auto* line = new QFrame;
    line->setProperty("role", u"bar"_s);
    line->setFixedHeight(1);
    return line;
}

} // namespace

DuplicatesPage::DuplicatesPage(DuplicateReview& review, QWidget* parent)
    : QWidget(parent),
      m_review(review),
      m_empty(new QWidget),
      m_list(new PairList),
      m_count(widgets::label(u"pairCount"_s, u"muted"_s)),
      m_reason(new ElidedLabel(u"pairReason"_s)),
      m_bar(makeBar()),
      m_warnings(new Banner(u"pairWarnings"_s, Tone::Warning)),
      m_pair(new PairView)
{
    QPushButton* triage = widgets::button(u"leaveDuplicates"_s, u"Go to the findings"_s, u"primary"_s);
    m_empty->setObjectName(u"noDuplicates"_s);
    widgets::fillEmptyPage(
        m_empty, u"No likely duplicates"_s,
        u"This page pairs findings that have the same program, title or message, or that use the same constructs.\n"
        "Pairs that you have merged or told apart do not come back. Look again after your next import."_s,
        {triage});
    m_empty->setFocusProxy(triage);

    auto* left = new QWidget;
    QVBoxLayout* listColumn = widgets::stack(left);
    listColumn->addWidget(m_list, 1);
    listColumn->addWidget(ruledLine());
    listColumn->addWidget(widgets::bar({m_count}));
    auto* right = new QWidget;
    QVBoxLayout* pairColumn = widgets::stack(right);
    pairColumn->addWidget(m_bar);
    pairColumn->addWidget(ruledLine());
    pairColumn->addWidget(m_warnings);
    pairColumn->addWidget(m_pair, 1);
    pairColumn->addStretch();
    m_body = widgets::splitter(Qt::Horizontal, {left, right}, {330, 1110});
    QVBoxLayout* layout = widgets::stack(this);
    layout->addWidget(m_empty);
    layout->addWidget(m_body);

    addKey(Qt::Key_M, [this] { m_review.markAsDuplicate(); });
    addKey(Qt::Key_N, [this] { m_review.markAsDistinct(); });
    addKey(Qt::Key_S, [this] { m_review.swapSides(); });
    addKey(Qt::Key_1, [this] { open(Side::Kept); });
    addKey(Qt::Key_2, [this] { open(Side::Duplicate); });
    connect(triage, &QPushButton::clicked, this, &DuplicatesPage::triageRequested);
    connect(m_list, &PairList::picked, this, [this](int row) { m_review.choose(row); });
    connect(m_pair, &PairView::keptRequested, this, [this] { open(Side::Kept); });
    connect(m_pair, &PairView::duplicateRequested, this, [this] { open(Side::Duplicate); });
    connect(&review, &DuplicateReview::listChanged, this, &DuplicatesPage::showList);
    connect(&review, &DuplicateReview::sidesChanged, this, &DuplicatesPage::showSides);
    showList();
    showSides();
}

QWidget* DuplicatesPage::makeBar()
{
    QPushButton* swap = widgets::button(u"swapPair"_s, u"Swap Sides (S)"_s);
    QPushButton* dismiss = widgets::button(u"dismissPair"_s, u"Not a Duplicate (N)"_s);
    QPushButton* merge = widgets::button(u"mergePair"_s, u"Mark as Duplicate (M)"_s, u"primary"_s);
    swap->setToolTip(u"Keeps the other finding instead."_s);
    dismiss->setToolTip(u"Never suggests these two again. Ctrl+Z undoes it."_s);
    merge->setToolTip(
        u"Marks the right finding as a duplicate of the left one. Nothing is deleted, and Ctrl+Z undoes it."_s);
    for (QPushButton* button : {swap, dismiss, merge}) {
        button->setFocusPolicy(Qt::TabFocus); // After a click, the arrow keys still move through the list.
    }
    connect(swap, &QPushButton::clicked, &m_review, &DuplicateReview::swapSides);
    connect(dismiss, &QPushButton::clicked, &m_review, &DuplicateReview::markAsDistinct);
    connect(merge, &QPushButton::clicked, &m_review, &DuplicateReview::markAsDuplicate);
    QWidget* bar = widgets::bar({m_reason, swap, dismiss, merge});
    bar->layout()->setContentsMargins(widgets::margin, 6, widgets::gap, 6);
    static_cast<QBoxLayout*>(bar->layout())->setStretchFactor(m_reason, 1);
    return bar;
}

void DuplicatesPage::addKey(Qt::Key key, const std::function<void()>& act)
{
    auto* shortcut = new QShortcut(key, this);
    shortcut->setAutoRepeat(false);
    connect(shortcut, &QShortcut::activated, this, act);
}

bool DuplicatesPage::event(QEvent* event)
{
    // The keys for the next and the previous finding lead to the next and the previous pair here.
    if (event->type() == QEvent::ShortcutOverride) {
        const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
        if (keys == (Qt::ALT | Qt::Key_Down) || keys == (Qt::ALT | Qt::Key_Up)) {
            m_list->setFocus(); // The list then gets the key, and moves as for a plain arrow.
            event->accept();
            return true;
        }
    }
    return QWidget::event(event);
}

void DuplicatesPage::showEvent(QShowEvent*)
{
    m_review.setOnScreen(true);
}

void DuplicatesPage::hideEvent(QHideEvent*)
{
    m_review.setOnScreen(false);
}

void DuplicatesPage::showList()
{
    const QList<DuplicatePair>& pairs = m_review.pairs();
    m_list->setPairs(pairs, m_review.chosenRow());
    m_count->setText(m_review.hasSearched() ? counted(pairs.size(), u"pair") + u", likeliest first"_s
                                            : u"Looking for duplicates…"_s);
    const bool hasNone = m_review.hasSearched() && pairs.isEmpty();
    const bool movesFocus = isVisible() && hasNone != m_body->isHidden();
    m_body->setHidden(hasNone);
    m_empty->setVisible(hasNone);
    setFocusProxy(hasNone ? m_empty : m_list);
    if (movesFocus) {
        setFocus();
    }
}

void DuplicatesPage::showSides()
{
    const std::optional<DuplicateReview::Sides>& sides = m_review.sides();
    m_bar->setEnabled(sides.has_value());
    m_pair->setVisible(sides.has_value());
    if (!sides) {
        m_reason->clear();
        m_warnings->setText({});
        return;
    }
    m_reason->setText(capitalised(sides->likeness.reason()));
    m_reason->setToolTip(displaytext::toolTip(m_reason->text()));
    m_warnings->setText(mergeWarnings(*sides->keptFinding, *sides->duplicateFinding).join(u' '));
    m_pair->setFindings(*sides->keptFinding, *sides->duplicateFinding);
}

void DuplicatesPage::open(Side side)
{
    if (const std::optional<DuplicateReview::Sides>& sides = m_review.sides()) {
        emit findingRequested((side == Side::Kept ? sides->keptFinding : sides->duplicateFinding)->id());
    }
}

} // namespace faultline
