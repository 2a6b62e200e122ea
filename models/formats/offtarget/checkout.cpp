#include "models/formats/offtarget/checkout.h"

#include "models/domain/base/parallel.h"
#include "models/formats/offtarget/rowfile.h"

#include <QFileInfo>

namespace faultline::offtarget {
namespace {

Result<> readListChanges(const QString& root, const Manifest& known, CheckoutChanges& changes)
{
    QSet<QString> current;
    for (const auto& [id, part] : known.findings.asKeyValueRange()) {
        if (!known.isFromOlderReader && part.isCurrent(root)) {
            current << id;
        }
    }
    Manifest& manifest = changes.manifest;
    manifest.fuzzFiles = fuzzFilesIn(root);
    if (!known.isFromOlderReader && current.size() == known.findings.size() && known.lists.isCurrent(root) &&
        manifest.fuzzFiles == known.fuzzFiles) {
        manifest.lists = known.lists;
        manifest.findings = known.findings;
        return {};
    }

    Files files(root);
    const bool isTeamFolder = !isCheckout(root) && (known.lists.stamps.isEmpty() || known.isOfTeamFolder());
    Result<Lists> lists = isTeamFolder ? readTeamLists(files) : readLists(files, manifest.fuzzFiles);
    if (!lists) {
        return fail(lists);
    }
    manifest.lists = {.stamps = files.stamps(), .problems = lists->problems};
    lists->entries.removeIf([&](const Entry& entry) {
        const Manifest::Part part = known.findings.value(entry.id);
        manifest.findings[entry.id] = part;
        return current.contains(entry.id) && part.digest == entry.digest;
    });
    changes.lists = std::move(*lists);
    return {};
}

Manifest::Part readRows(const QString& root, const QString& relative, RowSink& sink, const Progress& progress)
{
    Files files(root);
    const Result<QString> path = files.locate(relative);
    const RowFileReading reading =
        path ? readRowFile(*path, relative, sink, progress) : RowFileReading{.problems = {path.error().message}};
    return {.stamps = files.stamps(), .problems = reading.problems};
}

} // namespace

bool isCheckout(const QString& folder)
{
    return QFileInfo::exists(folder + u'/' + paths::index) || QFileInfo::exists(folder + u'/' + paths::toolchains);
}

bool isRepository(const QString& folder)
{
    return isCheckout(folder) || QFileInfo(folder + u'/' + paths::shared).isDir();
}

Result<CheckoutChanges> readChanges(const QString& root, const Manifest& known, Progress& progress, Progress::Span span)
{
    if (const Result<> listable = checkFoldersIn(root); !listable) {
        return fail(listable);
    }
    CheckoutChanges changes;
    QStringList toRead;
    for (const QString& file : rowFilesIn(root)) {
        changes.manifest.rowFiles[file] = known.rowFiles.value(file);
        if (known.isFromOlderReader || !changes.manifest.rowFiles[file].isCurrent(root)) {
            toRead << file;
        }
    }
    changes.rowFiles = toRead;
    std::ranges::copy_if(known.rowFiles.keys(), std::back_inserter(changes.rowFiles),
                         [&](const QString& file) { return !changes.manifest.rowFiles.contains(file); });

    // The largest files are read first, so that no thread is left with a long one at the end.
    std::ranges::stable_sort(toRead, std::greater(),
                             [&](const QString& file) { return QFileInfo(root + u'/' + file).size(); });
    RowSink sink;
    std::vector<Manifest::Part> parts(toRead.size());
    Result<> listed;
    std::atomic<bool> hasFailed = false;
    std::atomic<qsizetype> done = 0;
    forEachInParallel(
        toRead.size(),
        [&](qsizetype index) {
            if (!hasFailed) {
                parts[index] = readRows(root, toRead.at(index), sink, progress);
                progress.reach(span, ++done, toRead.size());
            }
        },
        [&] {
            listed = readListChanges(root, known, changes);
            hasFailed = !listed;
        });
    if (!listed) {
        return fail(listed);
    }
    for (qsizetype index = 0; index < toRead.size(); ++index) {
        changes.manifest.rowFiles[toRead.at(index)] = parts[index];
    }
    changes.rows = sink.takeCompressed();
    return changes;
}

} // namespace faultline::offtarget
