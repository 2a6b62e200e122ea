#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/finding/summary.h"

/// Values in words, the same in the window and on the command line.
namespace faultline::displaytext {

/// "behaves incorrectly", "unknown: not run".
QString state(const Cell& cell, std::optional<Kind> kind);

/// The same, with "(3 of 5)" where only some runs show the symptom.
QString stateWithCount(const Cell& cell, std::optional<Kind> kind);
/// What the state rests on: "reported by the page, confirmed by 2 runs". Empty where there is nothing to say.
QString basis(const Cell& cell);

/// "passes", "void: cancelled", "passes (voided)".
QString outcome(const Run& run, const Finding& finding);

/// "Fortran · OpenMP · wrong answer".
/// "void: cancelled".
QString voidRun(const Run& run);
/// Returns a text such as "Fortran · OpenMP · wrong answer".
QString tags(const Finding& finding);

/// A status as short as the list needs it.
QString status(const Summary& summary);
/// A filter's value: "OpenMP" for model:omp.
QString facet(const Facet& facet);
/// A sentence for each thing that makes the cell less certain than it looks, and for the triager's overrule.
QStringList cautions(const Cell& cell);
/// "wrong page; it is at OpenMP 5.0 §2.17.7 p.234 l.27".
QString check(const CitationCheck& check);

QString legality(const ImportedLegality& legality);
QString time(const QDateTime& time);
/// On the user's clock, or for a result row, as the row has it.
QString started(const Run& run);

/// Qt renders a tooltip that looks like HTML. This one shows as it is.
QString toolTip(const QString& text);

/// Cuts the text to this length, and marks the cut with an ellipsis.
QString shortened(const QString& text, qsizetype length);

} // namespace faultline::displaytext
