#pragma once

#include "models/tickets/composition.h"
#include "models/workspace/edit/filingedits.h"
#include "models/workspace/workspace.h"

namespace faultline {

/// Returns the path of the file that, if it exists, overrides the tracker's built-in template.
QString templatePath(Tracker tracker);
/// Writes the built-in template to `templatePath`, unless a file is there.
Result<> copyTemplate(Tracker tracker);

Result<tickets::Composition> composeTicket(Workspace& workspace, const QString& id, const tickets::Options& options,
                                           const QList<Machine>& machines);
Result<> saveTicket(const tickets::Composition& ticket, const QString& path, const QString& workspacePath);
Result<> saveBundle(const tickets::Composition& ticket, const QString& path, const QString& workspacePath);

/// Returns a draft filing that keeps the ticket's text as it is now.
Filing draftOf(const tickets::Composition& ticket);

namespace edits {
/// Stores the triager's text for a section of one tracker's ticket. Text that is Faultline's own is no edit.
Edit setSection(Tracker tracker, const tickets::Section& section, const QString& text);
/// Drops the edit, so that the section follows the evidence again.
Edit restoreSection(Tracker tracker, const QString& name);
/// Keeps an edit although the facts under it have changed.
Edit acceptSection(Tracker tracker, const tickets::Section& section);
Edit chooseTicketCell(Tracker tracker, const CellKey& cellKey);
/// Keeps the text that has just left Faultline, until the ticket has an id. It does nothing if a filed ticket has that
/// very text.
Edit noteSent(const Filing& draft);
} // namespace edits

} // namespace faultline
