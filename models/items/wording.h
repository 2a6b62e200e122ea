#pragma once

#include "models/domain/finding.h"

/// Values in words, the same in the window and on the command line.
namespace faultline::wording {

/// "behaves incorrectly", "unknown: not run".
QString state(const Cell& cell, std::optional<Kind> kind);

/// What the state rests on: "reported by the page, confirmed by 2 runs". Empty where there is nothing to say.
QString basis(const Cell& cell);

/// "passes", "void: cancelled", "passes (retired)".
QString outcome(const Run& run, const Finding& finding);

/// "Fortran · OpenMP · wrong answer".
QString tags(const Finding& finding);

QString legality(const ImportedLegality& legality);
QString environment(const QString& env);
QString time(const QDateTime& time);

/// Qt renders a tooltip that looks like HTML. This one shows as it is.
QString toolTip(const QString& text);

} // namespace faultline::wording
