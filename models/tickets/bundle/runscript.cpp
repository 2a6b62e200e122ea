#include "models/tickets/bundle/runscript.h"

#include "models/domain/base/shell.h"
#include "models/domain/base/text.h"
#include "models/domain/check/bashcondition.h"
#include "models/tickets/bundle/neededvariables.h"

#include <QResource>

namespace faultline::tickets {
namespace {

/// Returns a file of the resources without its first line, which is for shellcheck.
QString scriptPart(const QString& path)
{
    return QString::fromUtf8(QResource(path).uncompressedData()).section(u'\n', 1) + u'\n';
}

QString functionOf(const QString& name, const QStringList& statements)
{
    return u"%1() {\n    %2\n}\n\n"_s.arg(name, statements.isEmpty() ? u":"_s : statements.join(u"\n    "_s));
}

/// Returns the variables that are asked for at the start, and those that may yet come from the set-up's modules.
std::pair<QStringList, QStringList> needsOf(const RunScript& script)
{
    const QStringList& setup = script.steps.setup;
    const auto firstLoad = std::ranges::find_if(setup, loadsModules);
    const QStringList used = unsetVariablesIn(QStringList(setup.begin(), firstLoad) << script.steps.folder);
    QStringList early;
    QStringList late;
    for (const QString& name : script.needs) {
        (used.contains(name) || firstLoad == setup.end() ? early : late) << name;
    }
    return {early, late};
}

QStringList setUpOf(const RunScript& script)
{
    QStringList lines = script.steps.setup;
    if (const QStringList late = needsOf(script).second; !late.isEmpty()) {
        lines << u"need "_s + late.join(u' ');
    }
    if (const QString compiler = script.steps.compiler(); !compiler.isEmpty()) {
        lines << u"show_version "_s + compiler;
    }
    return lines << u"proceed # This comes last, so that the build and the run have all that is declared above."_s;
}

/// The build and the run have a shell each, so the run repeats what the build did to its own.
QStringList runOf(const CommandSteps& steps)
{
    static const QRegularExpression lasting(uR"(\A(?:(?:cd|export|unset|module|source|ulimit) |\w+=\S*\z))"_s);
    return steps.build.filter(lasting) + steps.run;
}

QString settingsOf(const RunScript& script)
{
    QStringList names;
    for (const QString& name : script.files) {
        appendOnce(names, shell::literal(name.section(u'/', 0, 0)));
    }
    const Judgement& judgement = script.judgement;
    QString text = u"export LC_ALL=%1\nbug_files=(%2)\nbuild_seconds=%3 run_seconds=%4 bug_tries=${TRIES:-%5}\n"_s.arg(
        judgement.locale, names.join(u' '), QString::number(script.buildSeconds), QString::number(script.runSeconds),
        QString::number(judgement.tries));
    text += u"needs=(%1) "_s.arg(needsOf(script).first.join(u' '));
    text +=
        u"repeats_build=%1 fixed_folder=%2\n"_s.arg(judgement.repeatsBuild && judgement.tries > 1 ? u"yes"_s : u"''"_s,
                                                    script.steps.folder.isEmpty() ? u"''"_s : script.steps.folder);
    if (!judgement.measure.isEmpty()) {
        const SpeedLimit limit = judgement.limit.value_or(SpeedLimit());
        text += u"too_slow='%1' speed_bound=%2 times_control=%3\n"_s.arg(
            limit.largerIsSlower ? u">"_s : u"<"_s, judgement.limit ? QString::number(limit.bound, 'g', 12) : u"''"_s,
            shell::literal(limit.isRelative ? script.baseline : QString()));
    }
    return text + u'\n';
}

QString judgingOf(const Judgement& judgement)
{
    QStringList symptoms = judgement.symptoms;
    if (symptoms.size() > 1) {
        std::ranges::for_each(symptoms, [](QString& symptom) { symptom = u"{ %1; }"_s.arg(symptom); });
    }
    QStringList showing{symptoms.isEmpty() ? u"false"_s : symptoms.join(u" ||\n        "_s)};
    if (!judgement.unusable.isEmpty()) {
        showing = QStringList{u"# A runtime that cannot start is not this bug."_s,
                              u"[[ $stage == RUN_OK ]] || ! finds %1 output || return"_s.arg(
                                  shell::literal(judgement.unusable))} +
                  showing;
    }
    return u"# These look at how the last step ended, and at what it printed.\n"_s +
           functionOf(u"is_correct"_s, {judgement.correct}) + functionOf(u"shows_bug"_s, showing) +
           (judgement.measure.isEmpty() ? QString() : functionOf(u"measure"_s, {judgement.measure}));
}

} // namespace

QString RunScript::text() const
{
    static const QRegularExpression module(uR"(\b(?:module|ml) )"_s);
    const bool usesModules = steps.text().contains(module);
    QString script = u"#!/bin/bash\n"_s;
    for (const QString& sentence : heading) {
        script += u"# %1\n"_s.arg(sentence.simplified());
    }
    script += u"# shellcheck disable=SC1090,SC1091,SC2016,SC2086,SC2317\n\n"_s + settingsOf(*this);
    script += functionOf(u"set_up"_s, (usesModules ? QStringList{u"define_module"_s} : QStringList()) + setUpOf(*this));
    script += functionOf(u"build"_s, steps.build);
    script += steps.run.isEmpty() ? QString() : functionOf(u"run"_s, runOf(steps));
    const QString judging = judgingOf(judgement);
    script += judging + u"# Nothing below is particular to this bug.\n\n"_s + bashcondition::functionsFor(judging);
    script += usesModules ? scriptPart(u":/jobs/modules.sh"_s) : QString();
    script += scriptPart(u":/bundle/steps.sh"_s);
    return script +
           scriptPart(judgement.measure.isEmpty() ? u":/bundle/verdict.sh"_s : u":/bundle/timing.sh"_s).chopped(1);
}

int RunScript::mostSeconds() const
{
    constexpr qint64 forSetUp = 300;
    constexpr qint64 week = qint64(7) * 24 * 3600;
    const qint64 once = forSetUp + (qint64(buildSeconds) * (judgement.repeatsBuild ? judgement.tries : 1)) +
                        (qint64(runSeconds) * judgement.tries);
    return int(std::min(week, baseline.isEmpty() ? once : 2 * once));
}

} // namespace faultline::tickets
