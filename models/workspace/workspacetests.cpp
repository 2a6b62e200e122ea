// This file implements the members of `Workspace` for the tests that Faultline runs, and for rulings on buckets.

#include "models/store/keys/codec.h"
#include "models/store/suiterecords.h"
#include "models/store/suiteruns.h"
#include "models/workspace/workspace.h"

namespace faultline {
namespace {

/// Returns the stored ruling on each of these buckets, which is empty for a bucket that has none.
QList<BucketRuling> presentRulings(Database& database, const QList<BucketRuling>& wanted)
{
    QHash<QString, BucketRuling> stored;
    for (const BucketRuling& ruling : suiterecords::rulings(database)) {
        stored[ruling.signature] = ruling;
    }
    QList<BucketRuling> present;
    for (const BucketRuling& ruling : wanted) {
        present << stored.value(ruling.signature, {ruling.signature});
    }
    return present;
}

} // namespace

std::optional<Variant> Workspace::programIn(const TestLog& log)
{
    try {
        return log.variant.isEmpty() ? std::nullopt : std::optional(decode<Variant>(log.variant));
    } catch (const StoreError&) {
        return std::nullopt;
    }
}

Result<> Workspace::addTestResults(const SuiteLaunch& launch, const QString& machine, const QList<TestFindings>& runs)
{
    return writeOnly({.suiteResults = true}, [&]() -> Result<> {
        suiteruns::add(m_database, launch, machine, runs);
        return {};
    });
}

Result<QList<BucketRuling>> Workspace::ruleOnBuckets(QList<BucketRuling> rulings)
{
    return writeOnly({.suiteResults = true}, [&]() -> Result<QList<BucketRuling>> {
        QList<BucketRuling> before = presentRulings(m_database, rulings);
        for (BucketRuling& ruling : rulings) {
            if (!ruling.finding.isEmpty() && !summaries::of(m_database, ruling.finding)) {
                return fail(u"This workspace has no finding “%1”."_s.arg(ruling.finding));
            }
            ruling.author = author();
            ruling.date = QDateTime::currentDateTimeUtc();
            suiterecords::rule(m_database, ruling);
        }
        return before;
    });
}

Result<> Workspace::restoreBucketRulings(const QList<BucketRuling>& rulings, const QList<BucketRuling>& expected)
{
    return writeOnly({.suiteResults = true}, [&]() -> Result<> {
        const auto decisionOf = [](const BucketRuling& ruling) { return std::pair(ruling.finding, ruling.why); };
        if (!std::ranges::equal(presentRulings(m_database, expected), expected, {}, decisionOf, decisionOf)) {
            return fail(u"That cannot be undone, because one of those buckets has been decided otherwise since."_s);
        }
        for (const BucketRuling& ruling : rulings) {
            suiterecords::rule(m_database, ruling);
        }
        return {};
    });
}

} // namespace faultline
