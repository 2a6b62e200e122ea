#pragma once

#include "models/domain/report/findingfacts.h"
#include "models/domain/report/reportpage.h"

/// These functions make the sections of a release report that list findings and tests. Each list has the worst failures
/// first. A finding has a row of its own, and tests that fail with one message share a row.
namespace faultline::sections {

ReportPage::Section regressions(const Comparison& comparison);
/// Lists what is fixed. Findings whose workaround or ticket can go come first.
ReportPage::Section fixes(const Comparison& comparison, const FindingFacts& facts);
/// Lists whatever fails in the newer toolchain and is no regression.
ReportPage::Section remainingFailures(const Comparison& comparison);
/// Lists the findings that are ruled illegal or set aside.
ReportPage::Section apart(const Comparison& comparison);

} // namespace faultline::sections
