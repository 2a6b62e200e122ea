#pragma once

#include <QEvent>
#include <QTimer>
#include <QWidget>

#include <cstdio>
#include <cstdlib>

/// Prints a line and ends the process, once the first frame that paints the widget has gone to the window system.
class FirstFrame : public QObject
{
public:
    explicit FirstFrame(QWidget* widget) { widget->installEventFilter(this); }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::Paint) {
            QTimer::singleShot(0, this, [] {
                std::puts("drawn");
                std::fflush(stdout);
                std::_Exit(0);
            });
        }
        return false;
    }
};
