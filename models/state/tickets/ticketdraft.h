#pragma once

#include "models/tickets/ticket.h"

#include <QObject>

namespace faultline {

class CurrentFinding;
class MachineList;
class WorkspaceThread;

/// Composes the current finding's ticket for one tracker, again whenever the finding changes.
class TicketDraft : public QObject
{
    Q_OBJECT

public:
    /// A finding must be on display. It starts on the `likeliestTracker`.
    TicketDraft(WorkspaceThread& thread, const CurrentFinding& current, const MachineList& machines);

    QString findingId() const;
    bool hasCellsFor(Tracker tracker) const;
    Tracker tracker() const { return m_options.tracker; }
    void setTracker(Tracker tracker);
    void setKeepsNames(bool keeps);
    void setKeepsComments(bool keeps);
    /// Returns the ticket, which is empty if it could not be composed.
    const tickets::Composition& ticket() const { return m_ticket; }
    /// Composes the ticket from what is stored now, and calls `next` if there is one.
    void compose(const std::function<void()>& next = {});
    /// Returns the finding's draft filing at this tracker, which holds the text that last left Faultline.
    std::optional<Filing> storedDraft() const;

    void saveText(const QString& path);
    void saveArchive(const QString& path);
    /// Gives the user a copy of the tracker's built-in template to edit.
    void makeOwnTemplate();

signals:
    /// `error` says why there is no ticket, and is empty if there is one.
    void composed(const QString& error);
    /// The ticket has been saved, alone or in its bundle. `draft` holds its text.
    void written(const faultline::Filing& draft);
    /// A file has been written, or could not be.
    void statusChanged(const QString& message);

private:
    using Writer = Result<> (*)(const tickets::Composition&, const QString& path, const QString& workspacePath);

    void save(const QString& path, Writer write);

    WorkspaceThread& m_thread;
    const CurrentFinding& m_current;
    const MachineList& m_machines;
    tickets::Options m_options;
    tickets::Composition m_ticket;
};

} // namespace faultline
