#pragma once

#include "models/domain/machine/machine.h"
#include "models/tickets/bundle/bundle.h"
#include "models/tickets/text/template.h"

namespace faultline::tickets {

/// The choices with which a ticket is written.
struct Options {
    Tracker tracker = Tracker::Gcc;
    CellChoice cell;            ///< If this is empty, the cell that the triager has chosen for this tracker is used.
    bool keepsNames = false;    ///< User names, hosts and private paths stay in.
    bool keepsComments = false; ///< The files keep their header and closing comments.
};

/// Everything needed to write a ticket about one finding.
struct Request {
    FindingPtr finding;
    QList<FindingPtr> sameDefect;
    Options options;
    QString templateText;
    QList<Machine> machines;
    QString user;
};

/// The title or one paragraph of a ticket.
struct Section {
    QString name;
    QString label;     ///< This is what the window calls it.
    QString generated; ///< This is Faultline's own text, which is empty if it has nothing to say.
    QString blank;     ///< A section that Faultline has left empty starts from this text when it is edited.
    QString text;      ///< This is what the ticket says, with the triager's edit if there is one.
    bool isEdited = false;
    /// If this is set, the facts have changed since the edit, and Faultline's text was this at the time.
    std::optional<QString> outdatedBasis;

    bool operator==(const Section&) const = default;
};

inline const QString titleSection = u"title"_s;

/// A box of the tracker's form, with what goes into it.
struct FormField {
    QString label;
    QString text;
};

/// A ticket that is ready to review, with its attachments and the reasons not to send it yet.
struct Composition {
    Tracker tracker = Tracker::Gcc;
    CellKey cellKey;            ///< The ticket is about this cell.
    QList<CellKey> cellChoices; ///< It could be about any of these, which include `cellKey`.
    QString title;
    QString body;
    bool isMarkdown = false;
    QList<Section> sections; ///< The title comes first.
    QList<FormField> fields;
    Template::Link link;
    QString tellingLine;         ///< This is the message that best describes the failure. It may be empty.
    QStringList constructs;      ///< The program uses these directives and clauses.
    QList<Shortfall> shortfalls; ///< Those that forbid sending come first.
    QStringList removed;
    Bundle bundle;

    QString whole() const { return title + u"\n\n"_s + body; }
};

} // namespace faultline::tickets
