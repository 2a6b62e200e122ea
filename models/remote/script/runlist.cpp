#include "models/remote/script/runlist.h"

#include "models/domain/check/annotation.h"
#include "models/domain/finding/proposal.h"
#include "models/domain/finding/sidematrix.h"
#include "models/domain/planning/remainder.h"
#include "models/domain/program/revision.h"
#include "models/remote/schedulers/scheduler.h"
#include "models/remote/script/gateenvironment.h"
#include "models/remote/script/ownsteps.h"
#include "models/remote/script/recipe.h"

namespace faultline {
namespace {

/// Lists the runs, and sorts them into groups that share their set-up.
class RunLister
{
public:
    RunLister(const Machine& machine, const RunOptions& runOptions) : m_machine(machine), m_runOptions(runOptions)
    {
        m_list.warnings = machine.warnings;
        for (const Run& run : runOptions.only) {
            ++m_wanted[roleOf(run)];
        }
        const bool isBatch = schedulerFor(machine)->isBatch();
        const bool gate = runOptions.kind == RunOptions::Kind::Gate;
        if (gate) {
            m_environments << GateEnvironment::OtherFolder << GateEnvironment::Repeat;
        }
        if (gate && isBatch) {
            m_environments << GateEnvironment::OtherNode;
        }
        m_environments << QList<GateEnvironment>(std::max(0, runOptions.repeats - (gate ? 2 : 1)),
                                                 GateEnvironment::Repeat);
        if (gate && !isBatch) {
            warn(u"%1 has no other node to offer, so the confirmation will lack its run on a second node."_s.arg(
                machine.name));
        }
    }

    Result<> add(const Finding& finding, const QList<CellKey>& cellKeys)
    {
        const bool trial = m_runOptions.kind == RunOptions::Kind::Trial;
        if (trial && !finding.values.draft) {
            return fail(u"%1 has no draft to try."_s.arg(finding.id()));
        }
        const Variant variant = trial ? *finding.values.draft : finding.variant();
        if (variant.program.files.isEmpty()) {
            return std::unexpected(cannotBuild(m_machine, finding));
        }
        for (const CellKey& cellKey : cellKeys) {
            if (!m_machine.installFor(cellKey, variant.program)) {
                return fail(u"%1 cannot run %2 on %3."_s.arg(m_machine.name, finding.id(), cellKey.label()));
            }
        }
        noteWorkers(finding);
        const bool sweep = m_runOptions.kind == RunOptions::Kind::Sweep;
        m_isTimed = variant.check.speedLimit().has_value();
        const Purpose purpose = trial ? Purpose::Trial : sweep ? Purpose::Sweep : Purpose::Evidence;
        Result<> added = addVariant(finding, variant, purpose, cellKeys);
        // A speed that is relative to the first control needs that control's times from the same job.
        const bool isRelative = variant.check.speedLimit().value_or(SpeedLimit()).isRelative;
        if (isRelative && finding.controls.isEmpty()) {
            warn(u"%1 is timed against a control, and has none. Its cells will stay unknown."_s.arg(finding.id()));
        }
        const bool gate = m_runOptions.kind == RunOptions::Kind::Gate;
        for (const Control& control : gate ? finding.controls : finding.controls.mid(0, isRelative ? 1 : 0)) {
            if (!control.variant) {
                warn(u"The control “%2” of %1 has no program that fits its pass and fail rules, and is not run."_s.arg(
                    finding.id(), control.what));
            } else if (added) {
                added = addVariant(finding, *control.variant, Purpose::Control, cellKeys);
            }
        }
        return added;
    }

    bool addAttempt(const Finding& finding, const reduction::Attempt& attempt)
    {
        const qsizetype before = m_list.entries.size();
        return addVariant(finding, attempt.variant, attempt.purpose, {attempt.cellKey}) &&
               m_list.entries.size() > before;
    }

    Result<> addProgram(const NamedProgram& program)
    {
        Finding named;
        named.imported.id = program.name;
        m_isOfFinding = false;
        return addVariant(named, program.variant, Purpose::Evidence, {program.cellKey});
    }

    Result<RunList> finish()
    {
        if (m_list.entries.isEmpty()) {
            return fail(
                (m_list.warnings.filter(u" is left out: "_s) << u"Choose at least one cell to run."_s).join(u' '));
        }
        return m_list;
    }

private:
    void noteWorkers(const Finding& finding)
    {
        for (const Run& run : finding.runs) {
            if (run.machine == m_machine.name && run.environment.workers > 0 && run.started >= m_lastTime) {
                m_lastTime = run.started;
                m_list.workersLastTime = run.environment.workers;
            }
        }
    }

    void warn(const QString& text) { appendOnce(m_list.warnings, text); }

    Result<> addVariant(const Finding& finding, const Variant& variant, Purpose purpose, const QList<CellKey>& cellKeys)
    {
        const Reproducer& program = variant.program;
        if (const Result<> valid = validate(program); !valid) {
            return fail(u"%1: %2"_s.arg(finding.id(), valid.error().message));
        }
        for (const BuildFolder& folder : variant.extras.buildFolders) {
            if (!folder.path.startsWith(u'/')) {
                return fail(u"%1: its build folder “%2” is not an absolute path."_s.arg(finding.id(), folder.path));
            }
        }
        m_list.programs << program;
        Run run{.finding = finding.id(),
                .revision = m_isOfFinding ? program.revision() : QString(),
                .flags = variant.flags,
                .machine = m_machine.name,
                .sourceHash = sourceHashOf(program.files),
                .purpose = purpose};
        const QStringList settings = purpose == Purpose::Sweep ? m_runOptions.settings : QStringList{QString()};
        for (const CellKey& cellKey : cellKeys) {
            const Install* install = m_machine.installFor(cellKey, program);
            if (!install) {
                warn(u"%1 cannot build the control “%2” of %3."_s.arg(cellKey.toolchain.label(), variant.what,
                                                                      finding.id()));
                continue;
            }
            for (const QString& setting : settings) {
                const Recipe recipe{variant, m_machine, *install, *m_machine.targetNamed(cellKey.target), setting};
                if (recipe.lacksOffloadOption()) {
                    warn(u"%1 is left out: %2 is only built, and no flag makes this compiler build for that device."_s
                             .arg(cellKey.label(), finding.id()));
                    continue;
                }
                run.cellKey = cellKey;
                run.observation.lastStep = recipe.lastStep();
                run.commands = recipe.commands();
                run.setup = m_machine.setupFor(cellKey, program);
                run.variant = purpose == Purpose::Sweep ? setting : variant.id;
                addRuns(finding, run, recipe);
            }
            // The flags of a failure that the user has entered were taken over then, and its commands may be any
            // script.
            const bool wasEntered = !finding.values.reportedFailures.isEmpty();
            if (const QStringList missing = missingFromCommands(
                    wasEntered ? finding.imported.commands : finding.commands, cellKey, run.commands);
                !missing.isEmpty() && purpose == Purpose::Evidence) {
                warn(u"The page shows %1 failing on %2 with %3, which this script lacks. The bug may need that."_s.arg(
                    cellKey.toolchain.family, cellKey.target, missing.join(u' ')));
            }
        }
        return {};
    }

    void addRuns(const Finding& finding, Run run, const Recipe& recipe)
    {
        const Sharing sharing = sharingOf(finding, recipe.variant, recipe.setting, recipe.usesGpu());
        const QStringList shared = recipe.sharedSteps();
        const QString what = run.purpose == Purpose::Evidence
                                 ? QString()
                                 : u" (%1 %2%3)"_s.arg(labelOf(run.purpose), recipe.variant.what, recipe.setting);
        const std::optional<OwnStepsDuty> duty = dutyOf(recipe.variant.program);
        const QStringList steps = recipe.runSteps(sharing);
        const Workload workload = workloadOfRun(finding, run.cellKey.toolchain, sharing, recipe.usesDevice());
        QString bond;
        if (!recipe.variant.extras.buildFolders.isEmpty()) {
            bond = u"a build folder"_s;
        } else if (m_isTimed || m_runOptions.kind == RunOptions::Kind::Gate) {
            bond = run.finding + u'\n' + run.cellKey.label();
        }
        QList<GateEnvironment> environments = m_environments;
        while (m_isTimed && environments.size() < fewestTimedRuns) {
            environments << GateEnvironment::Repeat;
        }
        for (const GateEnvironment environment : std::as_const(environments)) {
            run.env = keyOf(environment);
            if (!m_runOptions.only.isEmpty() && m_wanted[roleOf(run)]-- <= 0) {
                continue;
            }
            run.conditions = conditionsOf(recipe.variant, run.cellKey.toolchain, run.env);
            const QString& folder = run.conditions->buildFolder;
            if (!recipe.variant.extras.buildFolders.isEmpty()) {
                run.commands = recipe.commands(folder);
            }
            if (!folder.isEmpty()) {
                warn(u"%1 needs the build folder %2. The job makes it, which fails if it exists, and removes it."_s.arg(
                    run.finding, folder));
            }
            const bool onOtherNode = environment == GateEnvironment::OtherNode;
            qsizetype& index = m_groupOf[{shared, onOtherNode}];
            if (index == 0) {
                m_list.groups << RunList::Group{run.cellKey.label(), shared, recipe.probes(), onOtherNode,
                                                workloadOfSetUp(run.cellKey.toolchain, recipe.usesDevice())};
                index = m_list.groups.size();
            }
            m_list.entries << RunList::Entry{
                {run, recipe.variant.check, recipe.target.device, duty},
                u"%1%2 on %3, %4"_s.arg(run.finding, what, run.cellKey.label(), environmentName(run.env)),
                steps,
                index - 1,
                m_list.programs.size() - 1,
                sharing,
                bond,
                workload};
        }
    }

    const Machine& m_machine;
    const RunOptions& m_runOptions;
    QList<GateEnvironment> m_environments{GateEnvironment::Baseline};
    RunList m_list;
    QHash<std::pair<QStringList, bool>, qsizetype> m_groupOf; ///< The numbers of the groups, which start at 1.
    QHash<QString, int> m_wanted;                             ///< This counts the roles in `RunOptions::only`.
    QDateTime m_lastTime;
    bool m_isOfFinding = true; ///< Only a finding's run needs its revision, which takes long to compute.
    bool m_isTimed = false;    ///< The finding that is being added has a `slow:` symptom.
};

} // namespace

Result<RunList> listRuns(const Machine& machine, const QList<RerunRequest>& requests, const RunOptions& runOptions)
{
    if (runOptions.repeats < 1 || runOptions.repeats > mostRepeats) {
        return fail(u"The number of repeats is a whole number from 1 to %1."_s.arg(mostRepeats));
    }
    if (runOptions.kind == RunOptions::Kind::Sweep && runOptions.settings.isEmpty()) {
        return fail(u"A sweep needs at least one setting, such as -O0 or HSA_XNACK=1."_s);
    }
    RunLister lister(machine, runOptions);
    for (const RerunRequest& request : requests) {
        if (const Result<> added = lister.add(*request.finding, request.cellKeys); !added) {
            return fail(added);
        }
    }
    return lister.finish();
}

RunList listAttempts(const Machine& machine, const Finding& finding, const QList<reduction::Attempt>& attempts,
                     QList<bool>& isListed)
{
    const RunOptions plain;
    RunLister lister(machine, plain);
    for (const reduction::Attempt& attempt : attempts) {
        isListed << lister.addAttempt(finding, attempt);
    }
    return lister.finish().value_or(RunList());
}

Result<RunList> listPrograms(const Machine& machine, const QList<NamedProgram>& programs)
{
    const RunOptions plain;
    RunLister lister(machine, plain);
    for (const NamedProgram& program : programs) {
        if (const Result<> added = lister.addProgram(program); !added) {
            return fail(added);
        }
    }
    return lister.finish();
}

Error cannotBuild(const Machine& machine, const Finding& finding)
{
    if (finding.program.files.isEmpty()) {
        return {u"%1 has no program. Import its page or its checkout, or give it one under Edit."_s.arg(finding.id())};
    }
    if (machine.ssh.isEmpty() && machine.installs.isEmpty()) {
        return {
            u"%1 has no compiler. Install gfortran, gcc or clang, or load a module that puts one on PATH, and start "
            "Faultline again; or add a toolchain on the Machines page."_s.arg(machine.name)};
    }
    return {
        u"%1 has no toolchain that can build %2: that needs a compiler for each of its files (%3) and flags for %4."_s
            .arg(machine.name, finding.id(), labelOf(finding.program.language), labelOf(finding.program.model))};
}

} // namespace faultline
