#pragma once

#include <QMenu>

namespace faultline {

/// Implements a menu whose entries change. It is refreshed before it opens, and before the command palette lists it.
class LiveMenu : public QMenu
{
    Q_OBJECT

public:
    LiveMenu(const QString& title, QWidget* parent) : QMenu(title, parent)
    {
        connect(this, &QMenu::aboutToShow, this, &LiveMenu::refresh);
    }

    void refresh() { emit refreshing(); }

signals:
    void refreshing();
};

} // namespace faultline
