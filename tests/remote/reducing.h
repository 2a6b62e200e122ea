#pragma once

#include "models/jobs/reduce/reduction.h"
#include "tests/remote/rig.h"

namespace faultline::test {

const Check crashInLoop{"out:check=pass", {"compile:in expand_oacc_for"}};

/// Returns the demo's program of a thousand lines, which crashes gfortran.
inline QList<SourceFile> largeSolver()
{
    return {{"solver.f90", readFile(SOURCE_DIR "/resources/demo/programs/large-solver.f90")}};
}

template <class Condition>
void await(Condition condition)
{
    if (!QTest::qWaitFor(condition, 2 * patienceMs)) {
        abandon("gave up waiting for a reduction");
    }
}

/// Returns a reduction of the rig's finding, or the one that its workspace has left off.
inline std::unique_ptr<Reduction> reductionIn(Rig& rig, const ReductionOptions& options = {})
{
    await([&] { return !rig.workspaceThread.path().isEmpty(); });
    const FindingPtr finding = rig.finding();
    const Job planned{.reduction =
                          must(reduction::planReduction(*finding, rig.machine.cellsFor(finding->program), options))};
    const Job job = resumableAmong(must(rig.workspace.openReductions()), *finding, rig.machine.name).value_or(planned);
    return std::make_unique<Reduction>(rig.workspaceThread, rig.jobs.queueFor(rig.machine), finding, job);
}

inline Result<Reduction::Report> resultOf(const Reduction& reduction)
{
    await([&] { return reduction.result().has_value(); });
    return must(reduction.result());
}

inline Result<Reduction::Report> reduce(Rig& rig, const ReductionOptions& options = {})
{
    const std::unique_ptr<Reduction> reduction = reductionIn(rig, options);
    reduction->start();
    return resultOf(*reduction);
}

inline QString draftIn(Rig& rig)
{
    return must(rig.finding()->values.draft).program.files.value(0).text;
}

} // namespace faultline::test
