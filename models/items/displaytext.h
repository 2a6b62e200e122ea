#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/finding/summary.h"

/// Turns values into text, so that the window and the command line use the same words.
namespace faultline::displaytext {

/// Returns a text such as "behaves incorrectly" or "unknown: not run".
QString state(const Cell& cell, std::optional<Kind> kind);

/// Returns `state`, followed by a count such as "(3 of 5)" if only some runs show the symptom.
QString stateWithCount(const Cell& cell, std::optional<Kind> kind);
/// Returns what the state rests on, such as "reported by the page, confirmed by 2 runs". The text is empty if there is
/// nothing to say.
QString basis(const Cell& cell);

/// Returns a text such as "passes", "void: cancelled" or "passes (voided)".
QString outcome(const Run& run, const Finding& finding);

/// Returns a text such as "void: cancelled".
QString voidRun(const Run& run);
/// Returns a text such as "Fortran · OpenMP · wrong answer".
QString tags(const Finding& finding);

/// Returns the status in the short form that the list shows.
QString status(const Summary& summary);
/// Returns what puts the finding early in a queue, such as "wrong answer · in 12 projects".
QString priority(const Summary& summary);
/// Returns the label of a filter's value, such as "OpenMP" for model:omp.
QString facet(const Facet& facet);
/// Returns a sentence for each thing that makes the cell less certain than it looks, and for the user's overrule.
QStringList cautions(const Cell& cell);
/// Returns a text such as "wrong page; it is at OpenMP 5.0 §2.17.7 p.234 l.27".
QString check(const CitationCheck& check);

QString legality(const ImportedLegality& legality);
QString time(const QDateTime& time);
/// Returns the run's start in the user's time zone. An imported run keeps the time that its result row gives.
QString started(const Run& run);

/// Escapes the text so that it shows literally. Otherwise Qt would render a tooltip that looks like HTML.
QString toolTip(const QString& text);

/// Cuts the text to this length, and marks the cut with an ellipsis.
QString shortened(const QString& text, qsizetype length);

} // namespace faultline::displaytext
