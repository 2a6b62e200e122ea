#pragma once

#include "models/tickets/composition.h"
#include "models/workspace/edit/filingedits.h"
#include "models/workspace/workspace.h"

namespace faultline {

/// Returns the path of the file that, if it exists, overrides the vendor's built-in template.
QString templatePath(Tracker vendor);

Result<tickets::Composition> composeTicket(Workspace& workspace, const QString& id, Tracker vendor,
                                           const QList<Machine>& machines, bool keepsPrivate);
Result<> saveTicket(const tickets::Composition& ticket, const QString& path, const QString& workspacePath);
Result<> saveBundle(const tickets::Composition& ticket, const QString& path, const QString& workspacePath);
/// Writes the built-in template to `templatePath`, unless a file is there.
Result<> copyTemplate(Tracker vendor);

namespace edits {
/// Sets the triager's text for a vendor's ticket. `part` selects the title or the description.
Edit setWording(Tracker vendor, QString TicketWording::* part, const QString& text);
} // namespace edits

} // namespace faultline
