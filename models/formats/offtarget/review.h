#pragma once

#include "models/domain/facts.h"
#include "models/formats/offtarget/lists.h"

namespace faultline::offtarget {

/// A checkout does not say which scheme it follows, so this asks its first records.
LegalityScheme legalitySchemeIn(Files& files);

/// The stored verdict of a finding's review record, unless the record is missing or is about another program.
Result<ImportedLegality> legalityOf(Files& files, const QString& id, const QString& programHash, LegalityScheme scheme);

} // namespace faultline::offtarget
