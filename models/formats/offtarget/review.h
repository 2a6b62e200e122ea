#pragma once

#include "models/domain/finding/importedfinding.h"
#include "models/formats/offtarget/lists.h"

namespace faultline::offtarget {

/// A checkout does not say which scheme it follows, so this asks its first records.
LegalityScheme legalitySchemeIn(Files& files);

/// What a finding's review record says.
struct Review {
    ImportedLegality legality;     ///< Its stored verdict, unless it is missing or is about another program.
    std::optional<Verdict> ruling; ///< A maintainer's, which is stale if the record is about another program.
    QList<Citation> passages;      ///< Those that the ruling cites.
    QStringList problems;
};

/// Two names for the program in the finding's own file.
struct ReviewedProgram {
    QString hash; ///< As a record's `program_sha`.
    QString revision;
};

Result<Review> reviewOf(Files& files, const QString& id, const ReviewedProgram& program, LegalityScheme scheme);

} // namespace faultline::offtarget
