#pragma once

#include "models/domain/finding/dependence.h"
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
    QString revision; ///< This is the revision of the program that the verdict is about.

    bool operator==(const Verdict&) const = default;
};

enum class DispositionKind { NotACompilerIssue, OutOfScope, Mixed };
EnumNames<DispositionKind> enumNames(DispositionKind);

struct Disposition {
    DispositionKind kind = DispositionKind::Mixed;
    QString why;

    bool operator==(const Disposition&) const = default;
};

/// Refers to a bug report in a vendor's tracker.
struct Ticket {
    QString reference; ///< This is an id or a URL, such as "PR110270".

    bool operator==(const Ticket&) const = default;
};

/// These two convert between tickets and one line of comma-separated references.
QList<Ticket> parseTickets(const QString& line);
QString ticketsLine(const QList<Ticket>& tickets);

/// A failure that someone has seen on a machine that Faultline cannot reach. It is shown as a reported cell.
struct ReportedFailure {
    CellKey cellKey;
    QString commands; ///< These are shown, and never run.
    QString output;
    QString revision; ///< The report holds only while the finding has this program and these flags.
    QString flags;

    bool operator==(const ReportedFailure&) const = default;
};

/// Holds every part of a finding that the triager can decide. A source supplies the starting values.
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
    QString flags; ///< These are passed to the compiler after the toolchain's own flags.
    QList<Voiding> voidings;
    QList<CellMove> cellMoves;
    std::optional<Revision> program;
    std::optional<Variant> draft; ///< The draft is a trial change to the program or its check. It decides no cell.
    QList<Variant> controls;      ///< These are the controls that the triager added.
    /// These hold draft tickets, and the details of `tickets` that a finding's file cannot store.
    QList<Filing> filings;
    QList<TicketWording> wordings;
    Extras extras; ///< A checkout's finding starts with those of its case. See `ImportedFinding::extras`.
    QList<ReportedFailure> reportedFailures;
    std::optional<Dependence> dependence;
    QStringList tags;
    QString owner;            ///< This is the person who looks after the finding.
    bool starred = false;     ///< A star is a personal bookmark, which is not shared through a repository.
    QStringList distinctFrom; ///< The triager has looked at these findings, and found that they are no duplicates.
    bool removed = false;     ///< The finding is kept only so that its removal can be undone.

    bool operator==(const FindingFields&) const = default;
};

/// Names one member of `FindingFields`. Edits are journalled, and override a source, one field at a time.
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
    Wordings,
    Extras,
    ReportedFailures,
    Dependence,
    Tags,
    Owner,
    Starred,
    DistinctFrom,
    Removed,
};
EnumNames<Field> enumNames(Field);

bool sameField(Field field, const FindingFields& left, const FindingFields& right);
void copyField(Field field, const FindingFields& from, FindingFields& to);
/// Returns a field's value as text for the history.
QString describeField(Field field, const FindingFields& values);
/// Returns true if the field reads the same in both. It ignores line breaks, which a finding's file cannot hold, and a
/// verdict's author and date.
bool readsTheSame(Field field, const FindingFields& left, const FindingFields& right);

/// Holds the triager's value for one field. Only that field of `value` and `base` has meaning.
struct Decision {
    Field field = Field::Title;
    FindingFields value;
    FindingFields base; ///< This is what the source said when the triager decided.
};

/// Holds another workspace's decision on a field that this workspace has decided differently.
struct MergeConflict {
    Decision decision;
    QString origin; ///< This is the file that the decision was merged from.
};

/// Returns `source` with the decisions applied. Citations that the source has gained since a decision are appended.
FindingFields overlay(const FindingFields& source, const QList<Decision>& decisions);

/// Returns true if the source has changed since the decision, so that the triager should see both values.
bool conflicts(const Decision& decision, const FindingFields& source);

} // namespace faultline
