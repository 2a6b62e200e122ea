#include "views/record/milestonebar.h"

#include "models/items/displaytext.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QPainter>

namespace faultline {

/// One arrow-shaped part of the bar. It is filled, and has a tick, once its milestone is reached.
class MilestoneBar::Segment : public QAbstractButton
{
public:
    explicit Segment(Milestone milestone)
    {
        setObjectName(keyOf(milestone) + u"Milestone"_s);
        setText(labelOf(milestone));
        setFocusPolicy(Qt::NoFocus); // Every step has a key of its own.
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }

    void showState(const Milestones::State& state)
    {
        if (property("reached") != state.isReached) {
            setProperty("reached", state.isReached);
            update();
        }
        setAccessibleDescription(state.remark);
        setToolTip(displaytext::toolTip(state.remark));
    }

    QSize sizeHint() const override
    {
        const QFontMetrics metrics(Theme::smaller(font()));
        return {metrics.horizontalAdvance(text()) + tickWidth + (2 * tip) + 5, metrics.height() + 8};
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const Colors& colors = Theme::colors();
        const bool isReached = property("reached").toBool();
        const QRectF box = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
        const qreal middle = box.center().y();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QColor fill = isReached ? colors.line : colors.base;
        painter.setPen(underMouse() ? colors.muted : colors.line);
        painter.setBrush(fill);
        painter.drawPolygon(QPolygonF({box.topLeft(),
                                       {box.right() - tip, box.top()},
                                       {box.right(), middle},
                                       {box.right() - tip, box.bottom()},
                                       box.bottomLeft(),
                                       {box.left() + tip, middle}}));
        painter.setPen(QPen(isReached ? colors.text : colors.muted, 1.4));
        if (isReached) {
            const qreal left = tip + 4;
            painter.drawPolyline(QPolygonF({{left, middle}, {left + 2.5, middle + 3}, {left + 7, middle - 3.5}}));
        }
        painter.setFont(Theme::unshaped(Theme::smaller(font())));
        painter.drawText(rect().adjusted(isReached ? tickWidth + 2 : 0, 0, 0, 0), Qt::AlignCenter, text());
    }

private:
    static constexpr int tip = 5;
    static constexpr int tickWidth = 10;
};

MilestoneBar::MilestoneBar(QWidget* parent)
    : QWidget(parent), m_advice(widgets::hint({})), m_next(widgets::button(u"nextStep"_s, {}, u"primary"_s))
{
    m_advice->setObjectName(u"nextStepAdvice"_s);
    m_advice->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_advice->setFixedHeight(2 * m_advice->fontMetrics().lineSpacing());
    m_advice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (const EnumName<Milestone>& word : enumNames(Milestone{})) {
        m_segments << new Segment(word.value);
        row->addWidget(m_segments.last());
        connect(m_segments.last(), &QAbstractButton::clicked, this,
                [this, milestone = word.value] { emit stepRequested(m_milestones.at(milestone).step); });
    }
    row->addSpacing(widgets::gap);
    row->addWidget(m_advice, 1);
    row->addSpacing(widgets::gap);
    row->addWidget(m_next);
    connect(m_next, &QPushButton::clicked, this, &MilestoneBar::takeNextStep);
}

void MilestoneBar::showMilestones(const Milestones& milestones)
{
    m_milestones = milestones;
    for (const Milestones::State& state : milestones.states) {
        m_segments[qsizetype(state.milestone)]->showState(state);
    }
    m_advice->setText(milestones.advice);
    m_advice->setToolTip(displaytext::toolTip(milestones.advice));
    if (milestones.next) {
        m_next->setText(u"Next: "_s + labelOf(*milestones.next));
        m_next->setToolTip(displaytext::toolTip(milestones.advice + u" (Ctrl+Shift+Enter)"_s));
    }
    m_next->setVisible(milestones.next.has_value());
}

void MilestoneBar::takeNextStep()
{
    if (m_milestones.next) {
        emit stepRequested(*m_milestones.next);
    }
}

} // namespace faultline
