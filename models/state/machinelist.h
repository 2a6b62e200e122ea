#pragma once

#include "models/domain/machine/machine.h"
#include "models/state/reply.h"

#include <QDateTime>
#include <QObject>

namespace faultline {

class Notifier;
class WorkspaceThread;

/// Holds the machines of the user's machines file, and reads the file again when it changes.
class MachineList : public QObject
{
    Q_OBJECT

public:
    MachineList(WorkspaceThread& thread, Notifier& notifier);

    const QList<Machine>& all() const { return m_machines; }
    /// Reads the file now. If that fails, there are no machines.
    void load(QObject* context, Reply<> reply);
    /// Reads the file if it has changed, or has never been read.
    void loadIfChanged();

signals:
    void changed();

private:
    WorkspaceThread& m_thread;
    Notifier& m_notifier;
    QList<Machine> m_machines;
    std::optional<QDateTime> m_fileDate; ///< The file had this date when it was last read.
};

} // namespace faultline
