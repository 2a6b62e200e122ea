#pragma once

#include <QEvent>
#include <QWidget>
#include <QWindow>

#include <cstdio>
#include <cstdlib>
#include <functional>

/// Calls `drawn` each time that a frame which paints the widget has gone to the window system.
class Frames : public QObject
{
public:
    Frames(QWidget* widget, std::function<void()> drawn) : m_widget(widget), m_drawn(std::move(drawn))
    {
        widget->window()->winId();
        for (QObject* watched :
             std::initializer_list<QObject*>{widget, widget->window(), widget->window()->windowHandle()}) {
            watched->installEventFilter(this);
        }
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        m_painted |= watched == m_widget && event->type() == QEvent::Paint;
        if (event->type() != QEvent::UpdateRequest && event->type() != QEvent::Expose) {
            return false;
        }
        watched->event(event);
        if (std::exchange(m_painted, false)) {
            m_drawn();
        }
        return true;
    }

private:
    QWidget* m_widget;
    std::function<void()> m_drawn;
    bool m_painted = false;
};

[[noreturn]] inline void sayDrawnAndExit()
{
    std::puts("drawn");
    std::fflush(stdout);
    std::_Exit(0);
}
