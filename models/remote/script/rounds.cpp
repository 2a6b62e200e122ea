#include "models/remote/script/rounds.h"

#include "models/domain/base/sha256.h"
#include "models/remote/connection/setup.h"
#include "models/remote/script/compilercall.h"
#include "models/remote/script/jobscript.h"
#include "models/remote/script/reduction.h"

namespace faultline {
namespace {

/// Has each check of a compiler done once for each set-up. Modules are loaded in every round.
void keepSteps(RunList::Group& group)
{
    QString surroundings;
    for (QString& line : group.steps) {
        if (line.startsWith(u"step ")) {
            line =
                u"kept_step %1 %2"_s.arg(sha256HexOf((surroundings + line).toUtf8()).left(24), line.section(u' ', 1));
        } else {
            surroundings += line + u'\n';
        }
    }
}

} // namespace

QString allocationScript(const Job& job, std::chrono::seconds idleTime)
{
    return u"#!/bin/bash\nfaultline_job=%1\nfaultline_idle_seconds=%2\n\n"_s.arg(job.id).arg(idleTime.count()) +
           jobResource(u"serve.sh"_s);
}

RoundPlan planRound(const Machine& machine, const Finding& finding, const QList<reduction::Attempt>& attempts,
                    reduction::Tester::SetUp setUp)
{
    QList<bool> isListed;
    RunList list = listAttempts(machine, finding, attempts, isListed);
    if (setUp == reduction::Tester::SetUp::Remembered) {
        std::ranges::for_each(list.groups, keepSteps);
    }
    RoundPlan round{planWhole(machine, list, jobResource(u"keptsteps.sh"_s) + u'\n')};

    QList<qsizetype> nextOfGroup(list.groups.size() + 1);
    for (const RunList::Entry& entry : std::as_const(list.entries)) {
        ++nextOfGroup[entry.group + 1];
    }
    std::partial_sum(nextOfGroup.begin(), nextOfGroup.end(), nextOfGroup.begin());
    for (qsizetype entry = 0; const bool isMade : std::as_const(isListed)) {
        round.runIds << (isMade ? round.plan.job.runs[nextOfGroup[list.entries[entry++].group]++].run.id : QString());
    }
    return round;
}

Result<JobPlan> planCViseRound(const Machine& machine, const reduction::HandOver& handOver, int seconds)
{
    return reductionKit(u"the bug"_s, machine, handOver).transform([&](const QList<SourceFile>& kit) {
        JobPlan plan{.job = newJobOn(machine), .files = kit};
        for (SourceFile& file : plan.files) {
            file.name.prepend(u"kit/"_s);
        }
        QStringList names;
        std::ranges::transform(handOver.variant.program.files, std::back_inserter(names), argumentFor);
        plan.script = u"#!/bin/bash\nfaultline_files=(%1)\nfaultline_seconds=%2\n\n"_s.arg(names.join(u' '),
                                                                                           QString::number(seconds)) +
                      jobResource(u"cvise.sh"_s) + u'\n' + harnessOf(machine, plan.job) + workersOf(machine) +
                      u"run_one run_cvise\n"_s;
        return plan;
    });
}

} // namespace faultline
