#pragma once

#include "models/domain/finding/vendor.h"
#include "models/domain/matrix/matrix.h"
#include "models/domain/program/reproducer.h"
#include "models/domain/spec/citation.h"

namespace faultline {

enum class Legality { Legal, Illegal, Unspecified, Disputed };
EnumNames<Legality> enumNames(Legality);

struct Verdict {
    Legality value = Legality::Legal;
    QString why;
    QString author;
    QDateTime date;
    QString revision; ///< The program that was ruled on.

    bool operator==(const Verdict&) const = default;
};

enum class DispositionKind { NotACompilerIssue, OutOfScope, Mixed };
EnumNames<DispositionKind> enumNames(DispositionKind);

struct Disposition {
    DispositionKind kind = DispositionKind::Mixed;
    QString why;

    bool operator==(const Disposition&) const = default;
};

/// A report to a vendor.
struct Ticket {
    QString reference; ///< An id or an address, such as "PR110270".

    bool operator==(const Ticket&) const = default;
};

/// From and to one line, with commas between the references.
QList<Ticket> parseTickets(const QString& line);
QString ticketsLine(const QList<Ticket>& tickets);

/// Every part of a finding that the triager can decide. A source supplies the starting values.
struct FindingFields {
    QString title;
    QString summary;
    QString notes;
    QString workaround;
    QString sameAs;
    std::optional<Verdict> verdict;
    std::optional<Disposition> disposition;
    QList<Citation> citations;
    QList<Ticket> tickets;
    Check check;
    QString flags; ///< Passed to the compiler after the toolchain's own.
    QList<Voiding> voidings;
    QList<CellMove> cellMoves;
    std::optional<Revision> program;
    std::optional<Variant> draft; ///< A change to the program or its check that is being tried, and decides no cell.
    QList<Variant> controls;      ///< The triager's own.
    QList<Filing> filings;        ///< More about `tickets`, for which a finding's file has no place, and drafts.
    QList<TicketWording> wordings;

    bool operator==(const FindingFields&) const = default;
};

/// One member of `FindingFields`: the unit in which edits are journalled and laid over a source.
enum class Field {
    Title,
    Summary,
    Notes,
    Workaround,
    SameAs,
    Verdict,
    Disposition,
    Citations,
    Tickets,
    Check,
    Flags,
    Voidings,
    CellMoves,
    Program,
    Draft,
    Controls,
    Filings,
    Wordings
};
EnumNames<Field> enumNames(Field);

bool sameField(Field field, const FindingFields& left, const FindingFields& right);
void copyField(Field field, const FindingFields& from, FindingFields& to);
/// A field's value as text for the history.
QString describeField(Field field, const FindingFields& values);
/// Whether two values read the same. It sets aside line breaks, which a finding's file cannot hold, and who ruled when.
bool readsTheSame(Field field, const FindingFields& left, const FindingFields& right);

/// The triager's value for one field. Only that field of `value` and `base` has meaning.
struct Decision {
    Field field = Field::Title;
    FindingFields value;
    FindingFields base; ///< What the source said when the triager decided.
};

/// Another workspace's decision on a field that this one has decided otherwise.
struct MergeConflict {
    Decision decision;
    QString origin; ///< The file that it was merged from.
};

/// `source` with the decisions laid over it. Citations that the source gained since a decision are appended.
FindingFields overlay(const FindingFields& source, const QList<Decision>& decisions);

/// Whether the source has changed under the decision, so that the triager should see both values.
bool conflicts(const Decision& decision, const FindingFields& source);

} // namespace faultline
