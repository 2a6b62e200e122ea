#include "models/remote/jobscript.h"

#include "models/remote/shell.h"

#include <QResource>
#include <QUuid>

namespace faultline {
namespace {

constexpr int versionSeconds = 60;
// The probe does not take the finding's limits, which may be tight on purpose.
constexpr int probeSeconds = 300;

QString resourceText(const QString& name)
{
    return QString::fromUtf8(QResource(u":/jobs/"_s + name).uncompressedData());
}

QString probeName(const Facts& facts)
{
    const QString stem = facts.model == Model::OpenAcc ? u"probe-acc"_s : u"probe-omp"_s;
    if (facts.language == Language::Fortran) {
        return stem + u".f90"_s;
    }
    return stem + (facts.language == Language::C ? u".c"_s : u".cpp"_s);
}

/// The commands for one finding with one toolchain on one target.
struct Recipe {
    const Finding& finding;
    const Install& install;
    const MachineTarget& target;

    QString compiler(Language language) const
    {
        const QStringList parts{install.compilers[language], install.flagsFor(finding.facts.model).value_or(QString()),
                                target.flags.value(install.toolchain.family), finding.values.flags};
        QStringList words;
        std::ranges::transform(parts, std::back_inserter(words), shell::words);
        words.removeAll(QString());
        return words.join(u' ');
    }

    QStringList environment() const
    {
        QMap<QString, QString> variables = target.env;
        const QString offload = u"OMP_TARGET_OFFLOAD"_s;
        if (target.device && !variables.contains(offload) && !target.unset.contains(offload)) {
            variables[offload] = u"mandatory"_s;
        }
        QStringList lines;
        if (!target.unset.isEmpty()) {
            lines << u"unset "_s + target.unset.join(u' ');
        }
        for (const auto& [name, value] : variables.asKeyValueRange()) {
            lines << u"export %1=%2"_s.arg(name, shell::expanding(value));
        }
        return lines;
    }

    QString version() const
    {
        return install.versionCommand.isEmpty()
                   ? shell::words(install.compilers[finding.facts.language]) + u" --version"_s
                   : u"bash -c "_s + shell::literal(install.versionCommand);
    }

    QStringList build() const
    {
        QStringList commands;
        QStringList objects;
        QString source;
        for (const SourceFile& file : finding.facts.files) {
            if (const std::optional<Language> language = compiledLanguage(file.name)) {
                // A compiler reads a leading - as an option, and a leading @ as a file of options.
                const bool misread = file.name.startsWith(u'-') || file.name.startsWith(u'@');
                source = shell::literal(misread ? u"./"_s + file.name : file.name);
                objects << u"%1.o"_s.arg(objects.size() + 1);
                commands << u"%1 -c %2 -o %3"_s.arg(compiler(*language), source, objects.last());
            }
        }
        const QString link = u"%1 %2 -o repro"_s.arg(compiler(finding.facts.language),
                                                     objects.size() == 1 ? source : objects.join(u' '));
        return objects.size() == 1 ? QStringList{link} : commands << link;
    }

    /// As a person would type them.
    QString commands() const
    {
        QStringList lines = QStringList{install.setup} << environment() << build() << u"./repro"_s;
        lines.removeAll(QString());
        return lines.join(u'\n');
    }

    QStringList steps(const QString& folder, const QString& sources) const
    {
        const Check& check = finding.values.check;
        const auto step = [](QStringView name, int seconds, const QString& command) {
            return u"step %1 %2 %3"_s.arg(name, QString::number(seconds), command);
        };
        QStringList lines;
        if (!install.setup.isEmpty()) {
            lines << u"set_up "_s + shell::literal(install.setup);
        }
        lines << environment() << u"build_in %1 %2"_s.arg(folder, sources)
              << step(u"version", versionSeconds, version()) + u" || return 0"_s;
        if (target.device) {
            const QString compile =
                u"%1 ../%2 -o ../probe"_s.arg(compiler(finding.facts.language), probeName(finding.facts));
            lines << step(u"probe-compile", probeSeconds, compile) + u" || return 0"_s
                  << step(u"probe-run", probeSeconds, u"../probe"_s);
        }
        for (const QString& command : build()) {
            lines << step(u"compile", check.compileSeconds, command) + u" || return 0"_s;
        }
        return lines << u"[ -x repro ] || return 0"_s
                     << step(u"run", check.runSeconds, u"./repro"_s) + u" || return 0"_s;
    }
};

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

    const QString probe = probeName(finding.facts);
    if (recipe.target.device) {
        appendOnce(plan.files, SourceFile{probe, resourceText(QString(probe).replace(u".cpp"_s, u".c"_s))});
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
                         .created = QDateTime::currentDateTimeUtc()}};
    const QString envs = environments == Environments::Gate ? u"abd"_s : u"a"_s;

    QString functions;
    for (qsizetype index = 0; index < requests.size(); ++index) {
        const Finding& finding = *requests[index].finding;
        const QString sources = u"sources-%1"_s.arg(index + 1);
        for (const SourceFile& file : finding.facts.files) {
            plan.files << SourceFile{sources + u'/' + file.name, file.text};
        }
        const QList<Place> possible = machine.placesFor(finding.facts.files, finding.facts.model);
        for (const Place& place : requests[index].places) {
            if (!possible.contains(place)) {
                return fail(u"%1 cannot run %2 on %3."_s.arg(machine.name, finding.id(), place.label()));
            }
            const Recipe recipe{finding, *machine.installFor(place), *machine.targetNamed(place.target)};
            for (const QChar env : envs) {
                functions += addRun(plan, recipe, env, sources);
            }
        }
    }
    if (plan.job.runs.isEmpty()) {
        return fail(u"Choose at least one cell to run."_s);
    }

    const QString harness = resourceText(u"harness.sh"_s).section(u'\n', 1);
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
    return {
        u"%1 has no toolchain that can build %2: that needs a compiler for each of its files (%3) and flags for %4."_s
            .arg(machine.name, finding.id(), labelOf(finding.facts.language), labelOf(finding.facts.model))};
}

} // namespace faultline
