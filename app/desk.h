#pragma once

#include "models/state/wiring/windowstate.h"

namespace faultline {

/// Gives the command line the few requests that it makes of a window which it has just opened.
class Desk : public QObject
{
    Q_OBJECT

public:
    explicit Desk(WindowState& state) : m_state(state)
    {
        connect(&state.notifier, &Notifier::failed, this, &Desk::failed);
    }

    const QString& path() const { return m_state.workspace.path(); }
    void importPaths(const QStringList& paths) { m_state.importer.importPaths(paths); }
    void reveal(const QString& id) { m_state.current.reveal(id); }
    void whenFlushed(QObject* context, std::function<void()> handler)
    {
        m_state.workspace.whenFlushed(context, std::move(handler));
    }

signals:
    void failed(const QString& message);

private:
    WindowState& m_state;
};

} // namespace faultline
