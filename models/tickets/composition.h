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
    QList<CellKey> cellKeys; ///< To be run.
};

struct Request {
    FindingPtr finding;
    QList<FindingPtr> sameDefect;
    Vendor vendor = Vendor::Gcc;
    QString templateText;
    QList<Machine> machines;
    QString user;
    bool keepsPrivate = false;
};

struct Composition {
    QString title;
    QString body;
    Template::Link link;
    QList<Shortfall> shortfalls;
    QStringList removed;
    QList<SourceFile> bundle; ///< By their paths in it: sources, controls, logs and run.sh.

    QString whole() const { return title + u"\n\n"_s + body; }
};

/// An error is either that there is nothing to report, or starts with "template: ".
Result<Composition> compose(const Request& request);

} // namespace faultline::tickets
