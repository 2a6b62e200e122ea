#pragma once

#include "models/domain/report/coverage.h"
#include "models/domain/report/findingfacts.h"
#include "models/domain/report/reportpage.h"

/// These functions make the sections of a release report that say what its conclusion rests on.
namespace faultline::sections {

/// Has a row for each specification and a column for each language.
ReportPage::Section passRates(const Comparison& comparison);
ReportPage::Section untested(const Comparison& comparison, const Coverage& coverage);
/// Lists the machines, versions and dates behind the results.
ReportPage::Section provenance(const Comparison& comparison, const FindingFacts& facts);

} // namespace faultline::sections
