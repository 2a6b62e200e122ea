#include "models/formats/offtarget/cases.h"

#include "models/formats/jsoninput.h"
#include "models/formats/limits.h"

#include <QDir>

namespace faultline::offtarget {
namespace {

/// Returns the case's value for `prefix` + `key` if it has one, and otherwise its value for `key`.
const json::Value& setting(const json::Value& entry, std::string_view prefix, std::string_view key)
{
    const json::Value& own = json::at(entry, std::string(prefix).append(key));
    return own.is_null() ? json::at(entry, key) : own;
}

Check checkOf(const json::Value& entry, const std::string& prefix)
{
    Check check{.expect = json::text(setting(entry, prefix, "expect")),
                .symptoms = json::texts(setting(entry, prefix, "symptom"))};
    check.expect = check.expect.isEmpty() ? u"ok"_s : check.expect;
    for (const auto& [key, limit] : {std::pair("compile_s", &check.compileSeconds), {"run_s", &check.runSeconds}}) {
        const double seconds = json::text(setting(entry, prefix, key)).toDouble();
        *limit = seconds >= 1 && seconds < 1e6 ? int(seconds) : *limit;
    }
    return check;
}

/// Returns the build folder of each environment. As in the checkout's runner, an environment without a folder of its
/// own takes the baseline's.
QList<BuildFolder> buildFoldersOf(const json::Value& byEnvironment)
{
    QList<BuildFolder> folders;
    for (const char* env : {"a", "b", "c", "d"}) {
        const QString path = json::text(byEnvironment, json::at(byEnvironment, env).is_null() ? "a" : env);
        if (!path.isEmpty()) {
            folders << BuildFolder{QString::fromLatin1(env), path};
        }
    }
    return folders;
}

Variant settingsOf(const json::Value& entry, const std::string& prefix)
{
    const json::Value& flags = setting(entry, prefix, "flags");
    const json::Value& opt = setting(entry, prefix, "opt");
    Variant settings{.check = checkOf(entry, prefix),
                     .flags = (json::text(flags, "all") + u' ' +
                               (opt.is_null() ? u"-O2"_s : json::text(opt) + json::text(opt, "all")))
                                  .simplified()};
    for (const json::Value* scoped : {&flags, &opt}) {
        for (const auto& [scope, value] : scoped->items()) {
            if (scoped->is_object() && scope != "all") {
                settings.extras.flags << ScopedFlags{QString::fromStdString(scope), json::text(value)};
            }
        }
    }
    for (const auto& [name, value] : setting(entry, prefix, "run_env").items()) {
        settings.extras.variables << u"%1=%2"_s.arg(QString::fromStdString(name), json::text(value));
    }
    settings.extras.buildFolders =
        buildFoldersOf(json::at(json::at(entry, "build_dir"), prefix.empty() ? "repro" : "control"));
    return settings;
}

/// Returns the error of the first pattern that does not parse, or an empty string. It checks only the syntax, since the
/// checkout may allow an empty `out:`.
QString faultOf(const Check& check)
{
    Result<Pattern> parsed = Pattern::parse(check.expect, Pattern::Role::Expectation);
    for (const QString& symptom : check.symptoms) {
        parsed = parsed ? Pattern::parse(symptom, Pattern::Role::Symptom) : parsed;
    }
    return parsed ? QString() : parsed.error().message;
}

Case caseOf(const json::Value& entry)
{
    const auto pathAt = [&](const char* key) {
        const QString path = json::text(entry, key);
        return path.isEmpty() ? path : QDir::cleanPath(paths::checks + path);
    };
    const Variant own = settingsOf(entry, {});
    Case stored{.name = json::text(entry, "id"),
                .check = own.check,
                .affected = json::texts(json::at(entry, "affected")),
                .model = json::text(entry, "model") == u"acc" ? Model::OpenAcc : Model::OpenMp,
                .flags = own.flags,
                .extras = own.extras,
                .fileName = QFileInfo(json::text(entry, "filename")).fileName(),
                .program = pathAt("repro"),
                .control = pathAt("control"),
                .controlWhat = json::text(entry, "control_what"),
                .digest = qHash(std::string_view(entry.dump()))};
    if (!stored.control.isEmpty()) {
        stored.controlSettings = settingsOf(entry, "control_");
    }
    return stored;
}

Result<> addCases(Files& files, const QString& relative, QHash<QString, QList<Case>>& cases, QStringList& problems)
{
    const QString path = files.pathOf(relative);
    const Result<QByteArray> bytes = files.read(relative, limits::listBytes);
    const Result<json::Value> list = bytes.and_then([&](const QByteArray& text) { return json::parse(path, text); });
    if (!list || !list->is_array()) {
        return list ? fail(u"%1:1: not a list of cases."_s.arg(path)) : fail(list);
    }
    for (const json::Value& entry : *list) {
        const QString finding = idOf(json::text(entry, "finding"));
        Case stored = caseOf(entry);
        const QString name = stored.name;
        const QString fault =
            name.isEmpty() || finding.isEmpty()
                ? u"A case needs an id and a finding."_s
                : faultOf(stored.check) + (stored.controlSettings ? faultOf(stored.controlSettings->check) : QString());
        if (!fault.isEmpty()) {
            const qsizetype at =
                bytes->indexOf('"' + (name.isEmpty() ? json::text(entry, "finding") : name).toUtf8() + '"');
            stored.problem = u"%1:%2: case “%3”: %4"_s.arg(
                path, QString::number(bytes->first(std::max<qsizetype>(0, at)).count('\n') + 1), name, fault);
        }
        if (finding.isEmpty()) {
            problems << stored.problem;
        } else if (QList<Case>& known = cases[finding]; !std::ranges::contains(known, name, &Case::name)) {
            known.insert(name == finding.section(u'/', -1) ? 0 : known.size(), stored);
        }
    }
    return {};
}

} // namespace

Result<QHash<QString, QList<Case>>> readCases(Files& files, QStringList& problems)
{
    QHash<QString, QList<Case>> cases;
    for (const QString& relative : {paths::checks + u"cases.json"_s, paths::checks + u"cases-site.json"_s}) {
        if (const Result<> added = files.exists(relative) ? addCases(files, relative, cases, problems) : Result<>();
            !added) {
            return fail(added);
        }
    }
    return cases;
}

} // namespace faultline::offtarget
