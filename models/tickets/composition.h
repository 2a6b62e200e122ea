#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/machine/machine.h"
#include "models/tickets/template.h"

namespace faultline::tickets {

/// A reason not to send the ticket yet.
struct Shortfall {
    enum class Remedy { Rule, Cite, Gate, Rerun, Control, Check, Tickets, AddByHand };
    QString text;
    Remedy remedy = Remedy::AddByHand;
    QList<CellKey> cellKeys; ///< Running these cells would remove the shortfall.
};

/// Everything needed to write a ticket about one finding for one vendor.
struct Request {
    FindingPtr finding;
    QList<FindingPtr> sameDefect;
    Vendor vendor = Vendor::Gcc;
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
    QList<SourceFile> bundle; ///< These are the sources, controls, logs and run.sh, named by their paths in the bundle.

    QString whole() const { return title + u"\n\n"_s + body; }
};

/// Writes a ticket. The error either says that there is nothing to report, or starts with "template: ".
Result<Composition> compose(const Request& request);

} // namespace faultline::tickets
