#include "models/remote/jobscript.h"

#include "models/domain/proposal.h"
#include "models/remote/recipe.h"
#include <QUuid>

namespace faultline {
namespace {

QString addRun(JobPlan& plan, const Recipe& recipe, const QString& env, const QString& sources)
{
    const Finding& finding = recipe.finding;
    const QString number = QString::number(plan.job.runs.size() + 1);
    const Run run{.id = plan.job.id + u'-' + number,
                  .finding = finding.id(),
                  .revision = finding.revision,
                  .flags = finding.values.flags,
                  .place = {recipe.install.toolchain, recipe.target.name},
                  .env = env,
                  .machine = plan.job.machine,
                  .job = plan.job.id,
                  .commands = recipe.commands()};
    plan.job.runs << PlannedRun{run, finding.values.check, recipe.target.device};

    for (const SourceFile& probe : recipe.probes()) {
        appendOnce(plan.files, probe);
    }
    if (const QStringList missing = missingFromCommands(finding.commands, run.place, run.commands);
        !missing.isEmpty()) {
        appendOnce(plan.warnings,
                   u"The page shows %1 failing on %2 with %3, which this script lacks. The bug may need that."_s.arg(
                       run.place.toolchain.family, run.place.target, missing.join(u' ')));
    }
    const QString folder = (env == u"b" ? u"a-differently-named-build-directory-"_s : u"build-"_s) + number;
    const QString title = u"%1 on %2, environment %3"_s.arg(finding.id(), run.place.label(), env).simplified();
    return u"# %1\nrun_%2() {\n    %3\n}\n\n"_s.arg(title, number, recipe.steps(folder, sources).join(u"\n    "_s));
}

} // namespace

Result<JobPlan> planJob(const Machine& machine, const QList<RerunRequest>& requests, Environments environments)
{
    const QString id = QUuid::createUuid().toString(QUuid::Id128).right(12);
    JobPlan plan{.job = {.id = id,
                         .machine = machine.name,
                         .folder = (machine.workdir.isEmpty() ? u"."_s : machine.workdir) + u"/job-"_s + id,
                         .created = QDateTime::currentDateTimeUtc()},
                 .warnings = machine.warnings};
    const QString envs = environments == Environments::Gate ? u"abd"_s : u"a"_s;

    QString functions;
    for (qsizetype index = 0; index < requests.size(); ++index) {
        const Finding& finding = *requests[index].finding;
        if (finding.facts.files.isEmpty()) {
            return std::unexpected(cannotBuild(machine, finding));
        }
        const QString sources = u"sources-%1"_s.arg(index + 1);
        for (const SourceFile& file : finding.facts.files) {
            plan.files << SourceFile{sources + u'/' + file.name, file.text};
        }
        for (const Place& place : requests[index].places) {
            const Install* install = machine.installFor(place, finding.facts.files, finding.facts.model);
            if (!install) {
                return fail(u"%1 cannot run %2 on %3."_s.arg(machine.name, finding.id(), place.label()));
            }
            const Recipe recipe{finding, *install, *machine.targetNamed(place.target)};
            for (const QChar env : envs) {
                functions += addRun(plan, recipe, env, sources);
            }
        }
    }
    if (plan.job.runs.isEmpty()) {
        return fail(u"Choose at least one cell to run."_s);
    }

    const QString harness = jobResource(u"harness.sh"_s).section(u'\n', 1);
    plan.script =
        u"#!/bin/bash\n# %1 on %2, in %3\n\n"_s.arg(counted(plan.job.runs.size(), u"run"), machine.label().simplified(),
                                                    plan.job.folder.simplified()) +
        functions + u"# The rest is the same in every job.\n"_s +
        u"faultline_job=%1\nfaultline_max_output=%2\n"_s.arg(id).arg(maxStepOutput) + harness +
        u"\nrun_all %1\n"_s.arg(plan.job.runs.size());
    return plan;
}

Error cannotBuild(const Machine& machine, const Finding& finding)
{
    if (finding.facts.files.isEmpty()) {
        return {u"%1 came from a list without programs. Import its page or its checkout first."_s.arg(finding.id())};
    }
    return {
        u"%1 has no toolchain that can build %2: that needs a compiler for each of its files (%3) and flags for %4."_s
            .arg(machine.name, finding.id(), labelOf(finding.facts.language), labelOf(finding.facts.model))};
}

} // namespace faultline
