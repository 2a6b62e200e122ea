#include "views/tickets/checklistpane.h"

#include "views/common/theme.h"
#include "views/common/widgets.h"

namespace faultline {
namespace {

QString actionFor(tickets::Shortfall::Remedy remedy)
{
    using enum tickets::Shortfall::Remedy;
    static const QMap<tickets::Shortfall::Remedy, QString> actions{
        {Rule, u"Verdict"_s},    {Cite, u"Citations"_s},   {Gate, u"Confirm…"_s},   {Rerun, u"Rerun"_s},
        {Control, u"Program"_s}, {Check, u"Rules"_s},      {Tickets, u"Tickets"_s}, {AddByHand, u"Edit"_s},
        {TestBundle, u"Test"_s}, {Machine, u"Machines"_s}, {Review, u"Review"_s}};
    return actions[remedy];
}

} // namespace

ChecklistPane::ChecklistPane(QWidget* parent) : QWidget(parent)
{
    setObjectName(u"readiness"_s);
    widgets::stack(this);
}

void ChecklistPane::showShortfalls(const QList<tickets::Shortfall>& shortfalls, bool hasTicket)
{
    if (m_groups && !shortfalls.isEmpty() && shortfalls == m_shown) {
        return;
    }
    m_shown = shortfalls;
    delete m_groups;
    m_groups = new QWidget;
    QVBoxLayout* layout = widgets::stack(m_groups);
    layout->setSpacing(widgets::gap);
    const qsizetype forbidding = std::ranges::count(shortfalls, true, &tickets::Shortfall::forbids);
    for (const QList<tickets::Shortfall>& group : {shortfalls.first(forbidding), shortfalls.sliced(forbidding)}) {
        if (!group.isEmpty()) {
            layout->addWidget(makeGroup(group));
        }
    }
    if (shortfalls.isEmpty() && hasTicket) {
        layout->addWidget(widgets::hint(u"Nothing is missing."_s));
    }
    layout->addStretch(1);
    this->layout()->addWidget(m_groups);
}

QWidget* ChecklistPane::makeGroup(const QList<tickets::Shortfall>& shortfalls)
{
    const bool forbids = shortfalls.first().forbids;
    auto* group = new QFrame;
    group->setObjectName(forbids ? u"forbidding"_s : u"missing"_s);
    auto* grid = new QGridLayout(group);
    grid->setColumnStretch(0, 1);
    grid->setContentsMargins(forbids ? QMargins(widgets::gap, widgets::gap, 0, widgets::gap) : QMargins());
    if (forbids) {
        group->setProperty("role", u"banner"_s);
        group->setProperty("tone", keyOf(Tone::Failure));
        grid->addWidget(widgets::heading(u"Do not send it yet"_s), 0, 0);
    }
    for (int row = 1; const tickets::Shortfall& shortfall : shortfalls) {
        QLabel* text = widgets::paragraph({});
        text->setText(shortfall.text);
        QPushButton* mend =
            widgets::button(u"mend "_s + actionFor(shortfall.remedy), actionFor(shortfall.remedy), u"link"_s);
        mend->setAccessibleDescription(shortfall.text);
        grid->addWidget(text, row, 0);
        grid->addWidget(mend, row++, 1, Qt::AlignTop);
        connect(mend, &QPushButton::clicked, this, [this, shortfall] { emit remedyRequested(shortfall); });
    }
    return group;
}

} // namespace faultline
