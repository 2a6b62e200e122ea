#include "models/state/tickets/ticketdraft.h"

#include "models/domain/finding/followup.h"
#include "models/state/currentfinding.h"
#include "models/state/machinelist.h"
#include "models/workspace/ticketing.h"
#include "models/workspace/workspacethread.h"

namespace faultline {

TicketDraft::TicketDraft(WorkspaceThread& thread, const CurrentFinding& current, const MachineList& machines)
    : m_thread(thread), m_current(current), m_machines(machines)
{
    const auto named = vendorsNamedIn(current.finding()->values.title);
    std::optional<Tracker> failing;
    for (const EnumName<Tracker>& word : enumNames(Tracker{})) {
        if (failsFor(word.value) && (!failing || named.contains(ownerOf(word.value)))) {
            failing = word.value;
        }
    }
    setVendor(failing.value_or(m_vendor));
    connect(&current, &CurrentFinding::changed, this, &TicketDraft::compose);
}

QString TicketDraft::findingId() const
{
    return m_current.selectedId();
}

bool TicketDraft::failsFor(Tracker vendor) const
{
    return m_current.finding() && !newestFailures(m_current.finding()->matrix, ownerOf(vendor)).isEmpty();
}

void TicketDraft::setVendor(Tracker vendor)
{
    m_vendor = vendor;
    compose();
}

void TicketDraft::setKeepsPrivate(bool keeps)
{
    m_keepsPrivate = keeps;
    compose();
}

void TicketDraft::compose()
{
    m_thread.read([id = findingId(), chosen = m_vendor, machines = m_machines.all(), keeps = m_keepsPrivate](
                      Workspace& workspace) { return composeTicket(workspace, id, chosen, machines, keeps); },
                  this,
                  [this](const Result<tickets::Composition>& result) {
                      m_ticket = result.value_or(tickets::Composition());
                      emit composed(result ? QString() : result.error().message);
                  });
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
                  [this, path](const Result<>& saved) {
                      emit statusChanged(saved ? u"Saved %1."_s.arg(path) : saved.error().message);
                  });
}

void TicketDraft::makeOwnTemplate()
{
    m_thread.work([chosen = m_vendor] { return copyTemplate(chosen); }, this,
                  [this, path = templatePath(m_vendor)](const Result<>& copied) {
                      emit statusChanged(copied ? u"Edit %1, then choose the tracker again."_s.arg(path)
                                                : copied.error().message);
                  });
}

} // namespace faultline
