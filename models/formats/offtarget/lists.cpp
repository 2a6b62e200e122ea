#include "models/formats/offtarget/lists.h"

#include "models/formats/limits.h"
#include "models/formats/offtarget/catalogfiles.h"
#include "models/formats/offtarget/filecitations.h"
#include "models/formats/offtarget/review.h"
#include "models/formats/yaml.h"

#include <QDir>

namespace faultline::offtarget {
namespace {

struct StoredCase {
    Case value;
    QString problem;
    quint64 digest = 0;
};

QString idOf(const QString& file)
{
    return file.left(file.lastIndexOf(u'.'));
}

/// `key` of the case, or `prefix` + `key` where the case has that.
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
    return settings;
}

/// Empty if every pattern can be read. It asks only whether they parse: an empty `out:` is the checkout's to allow.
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
                .controlWhat = json::text(entry, "control_what")};
    if (!stored.control.isEmpty()) {
        stored.controlSettings = settingsOf(entry, "control_");
    }
    return stored;
}

/// By finding: the case whose id is the finding's last segment, else its first.
Result<> addCases(Files& files, const QString& relative, QHash<QString, StoredCase>& cases, QStringList& problems)
{
    const QString path = files.pathOf(relative);
    const Result<QByteArray> bytes = files.read(relative, limits::listBytes);
    const Result<json::Value> list = bytes.and_then([&](const QByteArray& text) { return json::parse(path, text); });
    if (!list || !list->is_array()) {
        return list ? fail(u"%1:1: not a list of cases."_s.arg(path)) : fail(list);
    }
    for (const json::Value& entry : *list) {
        const QString finding = idOf(json::text(entry, "finding"));
        StoredCase stored{caseOf(entry), {}, qHash(std::string_view(entry.dump()))};
        const QString name = stored.value.name;
        const QString fault =
            name.isEmpty() || finding.isEmpty()
                ? u"A case needs an id and a finding."_s
                : faultOf(stored.value.check) +
                      (stored.value.controlSettings ? faultOf(stored.value.controlSettings->check) : QString());
        if (!fault.isEmpty()) {
            const qsizetype at =
                bytes->indexOf('"' + (name.isEmpty() ? json::text(entry, "finding") : name).toUtf8() + '"');
            stored.problem = u"%1:%2: case “%3”: %4"_s.arg(
                path, QString::number(bytes->first(std::max<qsizetype>(0, at)).count('\n') + 1), name, fault);
        }
        const QString stem = finding.section(u'/', -1);
        if (finding.isEmpty()) {
            problems << stored.problem;
        } else if (!cases.contains(finding) || (name == stem && cases[finding].value.name != stem)) {
            cases[finding] = stored;
        }
    }
    return {};
}

Entry entryOf(const Yaml& item)
{
    Entry entry{.id = idOf(item[u"file"].text),
                .file = item[u"file"].text,
                .indexLine = item.line,
                .toolchains = item[u"toolchains"].texts(),
                .outcome = item[u"outcome"].text,
                .expected = item[u"expected"].text};
    for (const QString& construct : item[u"constructs"].texts()) {
        appendOnce(entry.constructs, construct.mid(construct.indexOf(u':') + 1));
    }
    entry.digest = qHashMulti(0, entry.file, entry.toolchains, entry.outcome, entry.expected, entry.constructs);
    return entry;
}

Result<> addEntries(Files& files, const QStringList& fuzzFiles, Lists& lists)
{
    const QString path = files.pathOf(paths::index);
    const Result<Yaml> index = files.read(paths::index, limits::listBytes).and_then([&](const QByteArray& bytes) {
        return Yaml::parse(path, bytes);
    });
    if (!index || !index->keys.contains(u"findings") || !(*index)[u"findings"].text.isEmpty()) {
        return index ? fail(u"%1:1: the file has no list of findings."_s.arg(path)) : fail(index);
    }
    QSet<QString> ids;
    for (const Yaml& item : (*index)[u"findings"].items) {
        Entry entry = entryOf(item);
        const QString where = u"%1:%2: "_s.arg(path, QString::number(item.line));
        if (entry.id.isEmpty() || ids.contains(entry.id)) {
            lists.problems << where + (entry.id.isEmpty() ? u"an entry needs a file."_s
                                                          : u"%1 is listed a second time."_s.arg(entry.id));
            continue;
        }
        if (entry.outcome.isEmpty() || !item.keys.contains(u"toolchains")) {
            entry.problem = where + u"the entry of %1 needs toolchains and an outcome."_s.arg(entry.file);
        }
        static const QStringList outcomes =
            u"ice rejected timeout crash run_error wrong_answer fell_back_to_host"_s.split(u' ');
        if (entry.problem.isEmpty() && !outcomes.contains(entry.outcome)) {
            lists.problems << where + u"the outcome “%1” is none of %2."_s.arg(entry.outcome, outcomes.join(u", "_s));
        }
        ids << entry.id;
        lists.entries << entry;
    }
    for (const QString& file : fuzzFiles) {
        if (!ids.contains(idOf(file))) {
            lists.entries << Entry{.id = idOf(file), .file = file};
        }
    }
    return {};
}

Result<> addCitations(Files& files, Lists& lists)
{
    if (!files.exists(paths::citations)) {
        return {};
    }
    const Result<json::Value> cache =
        files.read(paths::citations, limits::listBytes).and_then([&](const QByteArray& bytes) {
            return json::parse(files.pathOf(paths::citations), bytes);
        });
    if (!cache) {
        return fail(cache);
    }
    for (Entry& entry : lists.entries) {
        const json::Value& verified = json::at(*cache, entry.file.toStdString());
        if (!verified.is_array()) {
            continue;
        }
        QList<Citation>& citations = entry.citations.emplace();
        for (const json::Value& item : verified) {
            for (const Citation& citation : citationsOfEntry(item)) {
                appendOnce(citations, citation);
            }
        }
        entry.digest = qHashMulti(entry.digest, std::string_view(verified.dump()));
    }
    return {};
}

} // namespace

Result<Lists> readLists(Files& files, const QStringList& fuzzFiles)
{
    Result<Catalog> catalog = readCatalog(files);
    if (!catalog) {
        return fail(catalog);
    }
    Lists lists{.catalog = std::move(*catalog), .scheme = legalitySchemeIn(files)};
    const quint64 shared = qHashMulti(0, int(lists.scheme), files.read(paths::toolchains).value_or(QByteArray()),
                                      files.read(paths::machines).value_or(QByteArray()));

    QHash<QString, StoredCase> cases;
    Result<> read = addEntries(files, fuzzFiles, lists).and_then([&] { return addCitations(files, lists); });
    for (const QString& relative : {paths::checks + u"cases.json"_s, paths::checks + u"cases-site.json"_s}) {
        read = read && files.exists(relative) ? addCases(files, relative, cases, lists.problems) : read;
    }
    if (!read) {
        return fail(read);
    }
    for (Entry& entry : lists.entries) {
        if (const auto stored = cases.constFind(entry.id); stored != cases.cend()) {
            entry.storedCase = stored->value;
            entry.problem = entry.problem.isEmpty() ? stored->problem : entry.problem;
            entry.digest = qHashMulti(entry.digest, stored->digest);
        }
        entry.digest = qHashMulti(entry.digest, shared, entry.problem);
    }
    return lists;
}

Case derivedCase(const Entry& entry)
{
    static const QHash<QString, QString> symptoms = {{u"rejected"_s, u"compile:."_s},
                                                     {u"ice"_s, u"compile:."_s},
                                                     {u"crash"_s, u"crash:"_s},
                                                     {u"run_error"_s, u"crash:"_s},
                                                     {u"timeout"_s, u"runhang"_s}};
    return {.name = u"site-"_s + pageNameOf(entry.id),
            .check = {.expect = entry.expected.isEmpty() ? u"ok"_s : u"out:"_s + entry.expected,
                      .symptoms = {symptoms.value(entry.outcome, u"wrong"_s)}},
            .affected = entry.toolchains,
            .model = entry.id.section(u'/', -1).split(u'-').contains(u"acc") ? Model::OpenAcc : Model::OpenMp,
            .flags = u"-O2"_s};
}

} // namespace faultline::offtarget
