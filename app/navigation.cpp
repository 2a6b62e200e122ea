#include "app/navigation.h"

#include "app/pages.h"
#include "models/state/wiring/windowstate.h"

#include <QScopedValueRollback>

namespace faultline {

Navigation::Navigation(WindowState& state, Pages& pages) : m_state(state), m_pages(pages)
{
    connect(&state.current, &CurrentFinding::changed, this, &Navigation::noteStop);
    connect(&state.list, &FindingList::listed, this, &Navigation::noteStop);
    connect(&state.list, &FindingList::settled, this, &Navigation::noteStop);
    // Going to a finding from another page shows Triage first, which is no stop of its own.
    connect(&pages, &Pages::shown, this, &Navigation::noteStop, Qt::QueuedConnection);
    connect(&state.workspace, &OpenWorkspace::switched, this, [this] {
        m_stops.clear();
        m_at = -1;
        emit changed();
    });
}

void Navigation::noteStop()
{
    constexpr qsizetype mostStops = 200;
    const bool isOnTriage = m_pages.isOnTriage();
    if (m_isTravelling || (isOnTriage && !m_state.current.showsSelection())) {
        return;
    }
    const Stop stop{m_pages.current(),
                    isOnTriage ? Selected{m_state.list.query(), m_state.current.selectedId()} : Selected()};
    if (m_at >= 0 && m_stops[m_at] == stop) {
        return;
    }
    m_stops = m_stops.first(m_at + 1) << stop;
    if (m_stops.size() > mostStops) {
        m_stops.removeFirst();
    }
    m_at = m_stops.size() - 1;
    emit changed();
}

qsizetype Navigation::nextStop(int direction) const
{
    for (qsizetype index = m_at + direction; index >= 0 && index < m_stops.size(); index += direction) {
        if (m_stops[index].page != Pages::Triage || m_state.list.contains(m_stops[index].selected.id)) {
            return index;
        }
    }
    return -1;
}

void Navigation::go(int direction)
{
    const qsizetype index = nextStop(direction);
    if (index < 0) {
        return;
    }
    const QScopedValueRollback travelling(m_isTravelling, true);
    m_at = index;
    const Stop stop = m_stops[index];
    m_pages.show(stop.page);
    if (stop.page == Pages::Triage) {
        m_state.current.select(stop.selected.id);
        if (m_state.list.query() != stop.selected.query) {
            m_state.list.restore(stop.selected.query);
        }
    }
    emit changed();
}

} // namespace faultline
