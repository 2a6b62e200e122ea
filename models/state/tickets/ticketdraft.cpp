#include "models/state/tickets/ticketdraft.h"

#include "models/state/currentfinding.h"
#include "models/state/machinelist.h"
#include "models/workspace/ticketing.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

TicketDraft::TicketDraft(WorkspaceThread& thread, const CurrentFinding& current, const MachineList& machines)
    : m_thread(thread), m_current(current), m_machines(machines)
{
    setTracker(tickets::likeliestTracker(*current.finding()).value_or(Tracker::Gcc));
    connect(&current, &CurrentFinding::changed, this, [this] { compose(); });
}

QString TicketDraft::findingId() const
{
    return m_current.selectedId();
}

bool TicketDraft::hasCellsFor(Tracker tracker) const
{
    return m_current.finding() && !tickets::reportableCells(*m_current.finding(), tracker).isEmpty();
}

void TicketDraft::setTracker(Tracker tracker)
{
    m_options.tracker = tracker;
    compose();
}

void TicketDraft::setKeepsNames(bool keeps)
{
    m_options.keepsNames = keeps;
    compose();
}

void TicketDraft::setKeepsComments(bool keeps)
{
    m_options.keepsComments = keeps;
    compose();
}

void TicketDraft::compose(const std::function<void()>& next)
{
    m_thread.read([id = findingId(), options = m_options, machines = m_machines.all()](
                      Workspace& workspace) { return composeTicket(workspace, id, options, machines); },
                  this,
                  [this, next](const Result<tickets::Composition>& result) {
                      m_ticket = result.value_or(tickets::Composition());
                      emit composed(result ? QString() : result.error().message);
                      if (result && next) {
                          next();
                      }
                  });
}

std::optional<Filing> TicketDraft::storedDraft() const
{
    for (const Filing& filing : m_current.finding() ? m_current.finding()->values.filings : QList<Filing>()) {
        if (filing.isDraftFor(tracker())) {
            return filing;
        }
    }
    return std::nullopt;
}

void TicketDraft::saveText(const QString& path)
{
    save(path, saveTicket);
}

void TicketDraft::saveArchive(const QString& path)
{
    save(path, saveBundle);
}

void TicketDraft::save(const QString& path, Writer write)
{
    m_thread.read([composition = m_ticket, write,
                   path](Workspace& workspace) { return write(composition, path, workspace.path()); },
                  this,
                  [this, path, draft = draftOf(m_ticket)](const Result<>& saved) {
                      if (saved) {
                          emit written(draft);
                      }
                      emit statusChanged(saved ? u"Saved %1."_s.arg(path) : saved.error().message);
                  });
}

void TicketDraft::makeOwnTemplate()
{
    m_thread.work([chosen = tracker()] { return copyTemplate(chosen); }, this,
                  [this, path = templatePath(tracker())](const Result<>& copied) {
                      emit statusChanged(copied ? u"Edit %1, then choose the tracker again."_s.arg(path)
                                                : copied.error().message);
                  });
}

} // namespace faultline
