#pragma once

#include "models/domain/finding/finding.h"
#include "models/domain/machine/job.h"
#include "models/domain/reduction/tester.h"

// A reduction has one allocation, in which it runs many small jobs, one after another. Each is called a round.
namespace faultline {

/// An allocation is given back when it has had no round for this long.
constexpr std::chrono::seconds usualIdleTime{120};

/// Returns the script of an allocation. Its log says "ID serving ;" once it takes rounds, and "ID over ;" at its end.
QString allocationScript(const Job& job, std::chrono::seconds idleTime);

struct RoundPlan {
    JobPlan plan;
    /// This has the id of each attempt's run, or an empty string if the machine cannot make the attempt.
    QStringList runIds;
};

RoundPlan planRound(const Machine& machine, const Finding& finding, const QList<reduction::Attempt>& attempts,
                    reduction::Tester::SetUp setUp);

/// A C-Vise round leaves this archive in the allocation's folder.
inline const QString cviseArchive = QStringLiteral("cvise.tar.gz");

Result<JobPlan> planCViseRound(const Machine& machine, const reduction::HandOver& handOver, int seconds);

} // namespace faultline
