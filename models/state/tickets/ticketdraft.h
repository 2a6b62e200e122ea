#pragma once

#include "models/tickets/composition.h"

#include <QObject>

namespace faultline {

class CurrentFinding;
class MachineList;
class WorkspaceThread;

/// Composes the current finding's ticket for one vendor, again whenever the finding changes.
class TicketDraft : public QObject
{
    Q_OBJECT

public:
    /// A finding must be on display. It starts on a vendor whose compiler fails, preferring one that the title names.
    TicketDraft(WorkspaceThread& thread, const CurrentFinding& current, const MachineList& machines);

    QString findingId() const;
    bool failsFor(Tracker vendor) const;
    Tracker tracker() const { return m_vendor; }
    void setVendor(Tracker vendor);
    /// Says whether names, paths, hosts and header comments stay in the ticket.
    void setKeepsPrivate(bool keeps);
    /// Returns the ticket, which is empty if it could not be composed.
    const tickets::Composition& ticket() const { return m_ticket; }

    void saveText(const QString& path);
    void saveArchive(const QString& path);
    /// Gives the user a copy of the vendor's built-in template to edit.
    void makeOwnTemplate();

signals:
    /// `error` says why there is no ticket, and is empty if there is one.
    void composed(const QString& error);
    /// A file has been written, or could not be.
    void statusChanged(const QString& message);

private:
    using Writer = Result<> (*)(const tickets::Composition&, const QString& path, const QString& workspacePath);

    void compose();
    void save(const QString& path, Writer write);

    WorkspaceThread& m_thread;
    const CurrentFinding& m_current;
    const MachineList& m_machines;
    Tracker m_vendor{};
    bool m_keepsPrivate = false;
    tickets::Composition m_ticket;
};

} // namespace faultline
