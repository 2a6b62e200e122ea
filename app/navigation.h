#pragma once

#include "models/state/openworkspace.h"

#include <QObject>

namespace faultline {

class Pages;
struct WindowState;

/// Remembers the pages, searches and findings that the user has been to, for Back and Forward.
class Navigation : public QObject
{
    Q_OBJECT

public:
    Navigation(WindowState& state, Pages& pages);

    /// `direction` is -1 for back, and 1 for forward.
    bool canGo(int direction) const { return nextStop(direction) >= 0; }
    void go(int direction);

signals:
    void changed();

private:
    struct Stop {
        int page = 0;
        Selected selected;

        bool operator==(const Stop&) const = default;
    };

    void noteStop();
    /// Returns the index of the nearest stop whose finding still exists, or -1.
    qsizetype nextStop(int direction) const;

    WindowState& m_state;
    Pages& m_pages;
    QList<Stop> m_stops;
    qsizetype m_at = -1;
    bool m_isTravelling = false;
};

} // namespace faultline
