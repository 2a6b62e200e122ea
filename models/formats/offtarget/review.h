#pragma once

#include "models/domain/finding/importedfinding.h"
#include "models/formats/offtarget/lists.h"

namespace faultline::offtarget {

/// Infers the checkout's legality scheme from its first review records, since a checkout does not state it.
LegalityScheme legalitySchemeIn(Files& files);

/// Holds what a finding's review record says.
struct Review {
    /// This is the record's verdict, unless the record is missing or is about another program.
    ImportedLegality legality;
    /// This is a maintainer's ruling. It is stale if the record is about another program.
    std::optional<Verdict> ruling;
    QList<Citation> passages; ///< These are the passages that the ruling cites.
    QStringList problems;
};

/// Identifies the program in the finding's own file in two ways.
struct ReviewedProgram {
    QString hash; ///< This has the form of a record's `program_sha`.
    QString revision;
};

Result<Review> reviewOf(Files& files, const QString& id, const ReviewedProgram& program, LegalityScheme scheme);

} // namespace faultline::offtarget
