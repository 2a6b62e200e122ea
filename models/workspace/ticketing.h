#pragma once

#include "models/tickets/composition.h"
#include "models/workspace/workspace.h"

namespace faultline {

/// The file that stands in for the vendor's built-in template, if it exists.
QString templatePath(Vendor vendor);

Result<tickets::Composition> composeTicket(Workspace& workspace, const QString& id, Vendor vendor,
                                           const QList<Machine>& machines, bool keepsPrivate);
Result<> saveTicket(const tickets::Composition& ticket, const QString& path, const QString& workspacePath);
Result<> saveBundle(const tickets::Composition& ticket, const QString& path, const QString& workspacePath);
/// Writes the built-in template to `templatePath`, unless a file is there.
Result<> copyTemplate(Vendor vendor);

namespace edits {
/// Adds a ticket, or replaces `before`.
Edit setFiling(const std::optional<Filing>& before, const Filing& filing);
Edit removeFiling(const Filing& filing);
/// `part` is the title or the description.
Edit setWording(Vendor vendor, QString TicketWording::* part, const QString& text);
} // namespace edits

} // namespace faultline
