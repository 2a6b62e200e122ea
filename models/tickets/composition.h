#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/machine/machine.h"
#include "models/tickets/bundle/bundle.h"
#include "models/tickets/text/template.h"

namespace faultline::tickets {

/// Everything needed to write a ticket about one finding for one vendor.
struct Request {
    FindingPtr finding;
    QList<FindingPtr> sameDefect;
    Tracker tracker = Tracker::Gcc;
    QString templateText;
    QList<Machine> machines;
    QString user;
    bool keepsPrivate = false;
};

/// A ticket that is ready to review, with its attachments and the reasons not to send it yet.
struct Composition {
    QString title;
    QString body;
    Template::Link link;
    QList<Shortfall> shortfalls;
    QStringList removed;
    Bundle bundle;
    CellKey cellKey;     ///< The ticket is about this cell.
    QString tellingLine; ///< This is the message that best describes the failure. It may be empty.

    QString whole() const { return title + u"\n\n"_s + body; }
};

/// Writes a ticket. The error either says that there is nothing to report, or starts with "template: ".
Result<Composition> compose(const Request& request);

} // namespace faultline::tickets
