#include "models/remote/script/jobscript.h"

#include "models/domain/base/shell.h"
#include "models/remote/connection/setup.h"
#include "models/remote/schedulers/scheduler.h"
#include "models/remote/script/gateenvironment.h"
#include "models/remote/script/spreading.h"

#include <QThread>
#include <QUuid>

namespace faultline {
namespace {

QString bashFunction(const QString& title, const QString& name, const QStringList& lines)
{
    return u"# %1\n%2() {\n    %3\n}\n\n"_s.arg(title.simplified(), name, lines.join(u"\n    "_s));
}

/// Returns how many workers a job will have, if that can be known before it starts.
std::optional<int> workersOn(const Machine& machine, const RunList& list)
{
    if (!machine.usesAllCores()) {
        return machine.parallel.value_or(1);
    }
    if (machine.scheduler == SchedulerKind::Direct) {
        return QThread::idealThreadCount();
    }
    return schedulerFor(machine)->coresAskedFor().or_else([&] { return list.workersLastTime; });
}

/// Writes the script and collects the files of one job.
class ScriptWriter
{
public:
    ScriptWriter(const Machine& machine, const RunList& list) : m_machine(machine), m_list(list) {}

    JobPlan write(const JobShare& share, QString functions = {})
    {
        m_plan = {.job = newJobOn(m_machine)};
        QMap<std::pair<bool, qsizetype>, JobShare> groups; // Those for the gate's other node come last.
        for (const RunList::Entry* entry : share) {
            groups[{m_list.groups[entry->group].onOtherNode, entry->group}] << entry;
            ++m_builds[entry->program];
        }
        countContents(groups.keys());
        qsizetype firstJobGroups = 0;
        for (qsizetype number = 0; const auto& [key, members] : groups.asKeyValueRange()) {
            functions += writeGroup(m_list.groups[key.second], members, ++number);
            firstJobGroups = key.first ? firstJobGroups : number;
        }

        const std::shared_ptr<const Scheduler> scheduler = schedulerFor(m_machine);
        const Job& job = m_plan.job;
        QString head = u"#!/bin/bash\n# %1 on %2, in %3\n"_s.arg(
            counted(job.runs.size(), u"run"), m_machine.label().simplified(), job.folder.simplified());
        if (scheduler->isBatch()) {
            head += u"# Submitted with: %1\n"_s.arg(scheduler->submit({}).simplified());
        }
        QString ending = u"run_groups 1 %1 finished\n"_s.arg(firstJobGroups);
        if (firstJobGroups < groups.size()) {
            head += u"# And when that has ended: %1\n"_s.arg(scheduler->submit(u"ITS_NODE"_s).simplified());
            ending =
                u"if [[ ${1-} == other-node ]]; then run_groups %1 %2 finished; else run_groups 1 %3 paused; fi\n"_s
                    .arg(firstJobGroups + 1)
                    .arg(groups.size())
                    .arg(firstJobGroups);
        }
        m_plan.script = head + u'\n' + functions + harnessOf(m_machine, job) + workersOf(m_machine) + ending;
        return m_plan;
    }

private:
    void countContents(const QList<std::pair<bool, qsizetype>>& groups)
    {
        QList<SourceFile> files;
        for (const auto& [onOtherNode, group] : groups) {
            files << m_list.groups[group].probes;
        }
        for (const qsizetype program : m_builds.keys()) {
            files << m_list.programs[program].files;
        }
        for (const SourceFile& file : std::as_const(files)) {
            ++m_contents[file.bytes()];
        }
    }

    /// Returns true if the run can build where its program is unpacked, which saves a copy. Files with the same content
    /// are unpacked as links to one file, which a run must not be able to change for another.
    bool hasOwnFiles(const RunList::Entry& entry) const
    {
        return m_builds[entry.program] == 1 &&
               std::ranges::all_of(m_list.programs[entry.program].files,
                                   [this](const SourceFile& file) { return m_contents[file.bytes()] == 1; });
    }

    /// Returns the folder of the entry's source files, which are added to the job the first time.
    QString sourcesOf(const RunList::Entry& entry, const QString& buildFolder = {})
    {
        QString& folder = m_sourceFolders[entry.program];
        if (folder.isEmpty()) {
            folder = buildFolder.isEmpty() ? u"sources-%1"_s.arg(m_sourceFolders.size()) : buildFolder;
            const Reproducer& program = m_list.programs[entry.program];
            for (const SourceFile& file : program.files) {
                m_plan.files << file;
                m_plan.files.last().name.prepend(folder + u'/');
            }
            if (!program.commands().isEmpty()) {
                m_plan.ownCommands[program.commands()] = entry.planned.run.finding;
            }
        }
        return folder;
    }

    QString writeGroup(const RunList::Group& group, const JobShare& members, qsizetype number)
    {
        for (const SourceFile& probe : group.probes) {
            if (!m_probes.contains(probe.name)) {
                m_probes << probe.name;
                m_plan.files << probe;
            }
        }
        QList<PlannedRun>& runs = m_plan.job.runs;
        const QString range = u"begin_group %1 %2"_s.arg(runs.size() + 1).arg(runs.size() + members.size());
        QString text = bashFunction(u"Set-up and checks for "_s + group.title, u"group_%1"_s.arg(number),
                                    QStringList{range} << group.steps << u"run_group"_s);
        for (const RunList::Entry* member : members) {
            runs << member->planned;
            const QString runNumber = QString::number(runs.size());
            Run& run = runs.last().run;
            run.job = m_plan.job.id;
            run.id = m_plan.job.id + u'-' + runNumber;
            const QString folder = run.env == keyOf(GateEnvironment::OtherFolder)
                                       ? u"a-differently-named-build-directory-"_s
                                       : u"build-"_s;
            const QString named = run.conditions.value_or(Conditions()).buildFolder;
            QStringList lines;
            if (member->sharing == Sharing::Nothing) {
                lines << u"claim alone"_s;
            }
            if (!named.isEmpty()) {
                lines << u"build_at %1 %2 || return 0"_s.arg(shell::literal(named), sourcesOf(*member));
            } else if (hasOwnFiles(*member)) {
                lines << u"build_in "_s + sourcesOf(*member, folder + runNumber);
            } else {
                lines << u"build_in %1%2 %3"_s.arg(folder, runNumber, sourcesOf(*member));
            }
            text += bashFunction(member->title, u"run_"_s + runNumber, lines + member->steps);
        }
        return text;
    }

    const Machine& m_machine;
    const RunList& m_list;
    JobPlan m_plan;
    QHash<qsizetype, QString> m_sourceFolders;
    QStringList m_probes;
    QHash<qsizetype, int> m_builds;    ///< This counts the job's runs of each program.
    QHash<QByteArray, int> m_contents; ///< This counts the job's files that have each content.
};

} // namespace

Job newJobOn(const Machine& machine)
{
    const QString id = QUuid::createUuid().toString(QUuid::Id128).right(12);
    return {.id = id,
            .machine = machine.name,
            .folder = (machine.workdir.isEmpty() ? u"."_s : machine.workdir) + u"/job-"_s + id,
            .created = QDateTime::currentDateTimeUtc()};
}

QString harnessOf(const Machine& machine, const Job& job)
{
    return u"# The rest is the same in every job.\nfaultline_job=%1\nfaultline_max_output=%2\nfaultline_most_memory=%3\n\n"_s
               .arg(job.id, QString::number(maxStepOutput),
                    machine.memoryMib ? QString::number(*machine.memoryMib) : QString()) +
           jobResource(u"modules.sh"_s) + u'\n' + jobResource(u"harness.sh"_s) + u'\n' + jobResource(u"memory.sh"_s) +
           u'\n';
}

QString workersOf(const Machine& machine)
{
    const std::shared_ptr<const Scheduler> scheduler = schedulerFor(machine);
    return u"faultline_workers=%1\nfaultline_most_workers=%2\nfaultline_cores=%3\nfaultline_node=%4\n\n"_s.arg(
               machine.usesAllCores() ? QString() : QString::number(machine.parallel.value_or(1)),
               QString::number(mostWorkers), scheduler->coresGiven(), scheduler->nodeName()) +
           jobResource(u"gpus.sh"_s) + u'\n' + jobResource(u"tasks.sh"_s) + u'\n' + jobResource(u"workers.sh"_s) +
           u'\n';
}

JobPlan planWhole(const Machine& machine, const RunList& list, const QString& functions)
{
    JobShare all;
    for (const RunList::Entry& entry : list.entries) {
        all << &entry;
    }
    return ScriptWriter(machine, list).write(all, functions);
}

Result<QList<JobPlan>> planJobs(const Machine& machine, const QList<RerunRequest>& requests,
                                const RunOptions& runOptions)
{
    return listRuns(machine, requests, runOptions).and_then([&](const RunList& list) {
        return planJobs(machine, list, runOptions.jobs);
    });
}

Result<QList<JobPlan>> planJobs(const Machine& machine, const RunList& list, int jobsWanted)
{
    if (jobsWanted < 0 || jobsWanted > mostJobs) {
        return fail(u"The number of jobs is a whole number from 1 to %1."_s.arg(mostJobs));
    }
    const std::shared_ptr<const Scheduler> scheduler = schedulerFor(machine);
    const std::optional<std::chrono::seconds> limit = scheduler->timeLimit();
    const std::optional<int> knownWorkers = workersOn(machine, list);
    const int workers = knownWorkers.value_or(assumedWorkers);
    const int jobs = scheduler->isBatch() ? jobsWanted : 1;

    QList<JobPlan> plans;
    for (const JobShare& share :
         jobs == 0 && limit ? spreadToFit(list, *limit, workers) : spread(list, std::max(1, jobs), workers)) {
        JobPlan& plan = plans.emplace_back(ScriptWriter(machine, list).write(share, list.functions));
        const Workload workload = workloadOf(list, share);
        plan.expectedTime = std::chrono::ceil<std::chrono::seconds>(workload.timeWith(workers));
        plan.isGuess = workload.isGuess;
        plan.workers = knownWorkers;
        plan.job.batch = plans.first().job.id;
    }
    QStringList& warnings = plans.first().warnings = list.warnings;
    if (const auto longest = std::ranges::max(plans | std::views::transform(&JobPlan::expectedTime));
        limit && longest > *limit) {
        const QString allowed =
            limit->count() % 60 == 0 ? u"%1 min"_s.arg(limit->count() / 60) : u"%1 s"_s.arg(limit->count());
        warnings
            << u"A job on %1 may take more than its time limit of %2. What the limit cuts off can be resubmitted."_s
                   .arg(machine.name, allowed);
    }
    if (jobsWanted > 1 && !scheduler->isBatch() && list.entries.size() > 1) {
        warnings << u"%1 has no batch scheduler, so it gets one job."_s.arg(machine.name);
    }
    return plans;
}

Result<JobPlan> planJob(const Machine& machine, const QList<RerunRequest>& requests, RunOptions runOptions)
{
    runOptions.jobs = 1;
    return planJobs(machine, requests, runOptions).transform([](const QList<JobPlan>& plans) { return plans.first(); });
}

QString outlookOf(const QList<JobPlan>& plans)
{
    QStringList machines;
    for (const JobPlan& plan : plans) {
        appendOnce(machines, plan.job.machine);
    }
    QStringList sentences;
    for (const QString& machine : std::as_const(machines)) {
        qsizetype jobs = 0;
        qsizetype runs = 0;
        bool isGuess = false;
        const JobPlan* longest =
            &*std::ranges::find(plans, machine, [](const JobPlan& plan) { return plan.job.machine; });
        for (const JobPlan& plan : plans) {
            if (plan.job.machine == machine) {
                ++jobs;
                runs += plan.job.runs.size();
                isGuess |= plan.isGuess;
                longest = longest->expectedTime >= plan.expectedTime ? longest : &plan;
            }
        }
        const auto submissions = std::ranges::count_if(plans, [&](const JobPlan& plan) {
            return plan.job.machine == machine && plan.job.runs.last().run.env == keyOf(GateEnvironment::OtherNode);
        });
        const QString pace =
            longest->workers ? u"%1 at a time"_s.arg(*longest->workers) : u"if it gets %1 cores"_s.arg(assumedWorkers);
        sentences << u"%1 in %2 on %3: %4%5, %6%7."_s.arg(
            counted(runs, u"run"), counted(jobs + submissions, u"job"), machine, roughTime(longest->expectedTime),
            jobs > 1 ? u" each"_s : QString(), pace, isGuess ? u" (a guess, since some have never run)"_s : QString());
    }
    return sentences.join(u'\n');
}

} // namespace faultline
