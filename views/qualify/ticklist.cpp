#include "views/qualify/ticklist.h"

#include "models/items/displaytext.h"

namespace faultline {

TickList::TickList(const QString& name, const QString& accessibleName)
{
    setObjectName(name);
    setAccessibleName(accessibleName);
    setProperty("role", u"field"_s);
    setSpacing(2);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void TickList::add(const QString& text, bool ticked)
{
    addItem(text);
    setLabel(count() - 1, text);
    setTicked(count() - 1, ticked);
}

void TickList::setTicked(int row, bool ticked)
{
    const QSignalBlocker quiet(this);
    item(row)->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
}

void TickList::setLabel(int row, const QString& text)
{
    const QSignalBlocker quiet(this);
    item(row)->setText(text);
    item(row)->setToolTip(displaytext::toolTip(text));
}

} // namespace faultline
