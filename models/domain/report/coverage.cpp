#include "models/domain/report/coverage.h"

namespace faultline {
namespace {

using Reason = Coverage::Reason;

bool ignoreSameDirective(const SuiteResults& results, const SuiteResults::Attempt* before,
                         const SuiteResults::Attempt* after)
{
    return before && after && after->bucket >= 0 && before->bucket == after->bucket &&
           results.buckets[after->bucket].message.startsWith(noResultMark + ignoredDirectiveReason);
}

Reason reasonForDoubt(const SuiteResults& results, const SuiteResults::Attempt* attempt)
{
    if (!attempt) {
        return Reason::Unclear;
    }
    if (attempt->outcome == TestOutcome::FlakyPass) {
        return Reason::Flaky;
    }
    if (attempt->outcome == TestOutcome::HostFallback) {
        return Reason::OnHost;
    }
    return attempt->bucket >= 0 && results.buckets[attempt->bucket].isDismissed() ? Reason::Dismissed : Reason::Unclear;
}

std::optional<Reason> reasonForGap(const Comparison& comparison, const Comparison::Row& row, const Difference& pair)
{
    if (pair.change != Change::NotComparable) {
        return std::nullopt;
    }
    if (ignoreSameDirective(*comparison.comparisonData.results, comparison.attemptBefore(row, pair),
                            comparison.attemptAfter(row, pair))) {
        return Reason::IgnoredByBoth;
    }
    switch (pair.after.tile) {
    case Tile::NotRun: return Reason::NotRun;
    case Tile::NotApplicable: return Reason::Skipped;
    case Tile::Doubt: return reasonForDoubt(*comparison.comparisonData.results, comparison.attemptAfter(row, pair));
    default: break;
    }
    if (pair.remark == Difference::Remark::SourcesDiffer) {
        return Reason::SourcesDiffer;
    }
    return comparison.pairing.hasOlder() ? std::optional(Reason::NothingBefore) : std::nullopt;
}

void addToCoverage(const Comparison& comparison, const Comparison::Row& row, Coverage& coverage)
{
    QList<Reason> found;
    bool isCompared = false;
    bool failsWithoutPast = false;
    for (const Difference& pair : comparison.differencesOf(row)) {
        const Comparison::Targets& targets = comparison.targets[pair.targets];
        if (const std::optional<Reason> reason = reasonForGap(comparison, row, pair)) {
            appendOnce(found, *reason);
            failsWithoutPast |= *reason == Reason::NothingBefore && pair.after.fails();
            appendOnce(coverage.gaps[*reason].targets, targets.label());
        } else if (pair.change != Change::NotComparable) {
            isCompared = true;
            appendOnce(coverage.targets, targets.label());
            coverage.crossesTargets |= targets.older != targets.newer;
        }
    }
    for (const Reason reason : std::as_const(found)) {
        Coverage::Gap& gap = coverage.gaps[reason];
        gap.count += row.count();
        if (gap.example.isEmpty()) {
            gap.example = comparison.idOf(row);
        }
    }
    if (isCompared) {
        coverage.compared += row.count();
    }
    if (failsWithoutPast) {
        coverage.failingWithoutPast += row.count();
    }
    if (found.size() > found.count(Reason::NothingBefore) + found.count(Reason::IgnoredByBoth)) {
        coverage.unsettled += row.count();
    }
}

} // namespace

Coverage Coverage::of(const Comparison& comparison)
{
    Coverage coverage;
    for (const Comparison::Row& row : comparison.rows) {
        if (!row.isApart) {
            addToCoverage(comparison, row, coverage);
        }
    }
    return coverage;
}

} // namespace faultline
