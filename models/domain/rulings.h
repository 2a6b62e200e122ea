#pragma once

#include "models/domain/citation.h"
#include "models/domain/matrix.h"

namespace faultline {

enum class Legality { Legal, Illegal, Unspecified, Disputed };
Words<Legality> wordsOf(Legality);

struct Verdict {
    Legality value = Legality::Legal;
    QString why;
    QString author;
    QDateTime date;
    QString revision; ///< The program that was ruled on.

    bool operator==(const Verdict&) const = default;
};

enum class DispositionKind { NotACompilerIssue, OutOfScope, Mixed };
Words<DispositionKind> wordsOf(DispositionKind);

struct Disposition {
    DispositionKind kind = DispositionKind::Mixed;
    QString why;

    bool operator==(const Disposition&) const = default;
};

/// Every part of a finding that the triager can decide. A source supplies the starting values.
struct Editable {
    QString title;
    QString notes;
    QString workaround;
    QString sameAs;
    std::optional<Verdict> verdict;
    std::optional<Disposition> disposition;
    QList<Citation> citations;
    Check check;
    QString flags; ///< Passed to the compiler after the toolchain's own.
    QList<Retirement> retirements;

    bool operator==(const Editable&) const = default;
};

/// One member of `Editable`: the unit in which edits are journalled and laid over a source.
enum class Field { Title, Notes, Workaround, SameAs, Verdict, Disposition, Citations, Check, Flags, Retirements };
Words<Field> wordsOf(Field);

bool sameField(Field field, const Editable& left, const Editable& right);
void copyField(Field field, const Editable& from, Editable& to);
/// A field's value as text for the history.
QString describeField(Field field, const Editable& values);

/// The triager's value for one field. Only that field of `value` and `base` has meaning.
struct Decision {
    Field field = Field::Title;
    Editable value;
    Editable base; ///< What the source said when the triager decided.
};

/// `source` with the decisions laid over it. Citations that the source gained since a decision are appended.
Editable overlay(const Editable& source, const QList<Decision>& decisions);

/// Whether the source has changed under the decision, so that the triager should see both values.
bool conflicts(const Decision& decision, const Editable& source);

} // namespace faultline
