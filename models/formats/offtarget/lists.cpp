#include "models/formats/offtarget/lists.h"

#include "models/formats/limits.h"
#include "models/formats/offtarget/catalogfiles.h"
#include "models/formats/offtarget/filecitations.h"
#include "models/formats/offtarget/review.h"
#include "models/formats/yaml.h"

#include <QDir>

namespace faultline::offtarget {
namespace {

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

/// The exposure only orders a queue, so a damaged file does not stop the import.
void addExposure(Files& files, Lists& lists)
{
    if (!files.exists(paths::exposure)) {
        return;
    }
    const Result<json::Value> file =
        files.read(paths::exposure, limits::listBytes).and_then([&](const QByteArray& bytes) {
            return json::parse(files.pathOf(paths::exposure), bytes);
        });
    if (!file) {
        lists.problems << file.error().message;
        return;
    }
    for (Entry& entry : lists.entries) {
        const json::Value& measured = json::at(json::at(*file, "findings"), entry.file.toStdString());
        if (json::at(measured, "measurable") == true) {
            entry.exposure = std::max(0, json::text(measured, "repos").toInt());
            entry.digest = qHashMulti(entry.digest, entry.exposure);
        }
    }
}

/// Lists the folder once. Its stamp changes when a file comes or goes, so no finding has to look for its own file.
void addSharedFiles(Files& files, Lists& lists)
{
    if (!files.exists(paths::shared)) {
        return;
    }
    const QStringList ids = sharedIdsIn(files.pathOf({}).chopped(1), lists.problems);
    QSet<QString> unlisted(ids.begin(), ids.end());
    for (Entry& entry : lists.entries) {
        entry.hasSharedFile = unlisted.remove(entry.id);
        entry.digest = entry.hasSharedFile ? qHashMulti(entry.digest, paths::shared) : entry.digest;
    }
    const quint64 ofCatalog =
        qHashMulti(0, files.stamps().value(paths::toolchains), files.stamps().value(paths::machines));
    for (const QString& id : ids) {
        if (unlisted.contains(id)) {
            lists.entries << Entry{.id = id, .hasSharedFile = true, .digest = ofCatalog};
        }
    }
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

    const Result<QHash<QString, QList<Case>>> cases =
        addEntries(files, fuzzFiles, lists).and_then([&] { return addCitations(files, lists); }).and_then([&] {
            return readCases(files, lists.problems);
        });
    if (!cases) {
        return fail(cases);
    }
    for (Entry& entry : lists.entries) {
        const QList<Case> own = cases->value(entry.id);
        if (!own.isEmpty()) {
            entry.storedCase = own.first();
            entry.furtherCases = own.sliced(1);
            entry.problem = entry.problem.isEmpty() ? own.first().problem : entry.problem;
        }
        for (const Case& stored : own) {
            entry.digest = qHashMulti(entry.digest, stored.digest, stored.problem);
        }
        entry.digest = qHashMulti(entry.digest, shared, entry.problem);
    }
    addExposure(files, lists);
    addSharedFiles(files, lists);
    return lists;
}

Lists readTeamLists(Files& files)
{
    Lists lists;
    addSharedFiles(files, lists);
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
