#include "models/workspace/sharing/sharedruns.h"

#include "models/domain/base/sha256.h"
#include "models/domain/finding/controls.h"
#include "models/formats/limits.h"
#include "models/store/keys/runkeys.h"
#include "models/workspace/sharing/yamlcodec.h"

#include <QDir>

namespace faultline::sharing {
namespace {

/// The colleague may have a machine of the same name that is set up otherwise, which must not make the runs stale.
const QString sharedMachineEnding = u" (shared)"_s;

QString runFolderOf(const QString& id)
{
    return offtarget::paths::shared + offtarget::sharedNameOf(id) + u".runs/"_s;
}

Run withoutSetup(Run run, bool withCommands)
{
    run.finding.clear();
    run.node.clear();
    run.setup.reset();
    run.attachments.clear();
    run.environment = {.gpu = run.environment.gpu};
    if (!run.machine.endsWith(sharedMachineEnding)) {
        run.machine += sharedMachineEnding;
    }
    if (!withCommands) {
        run.commands.clear();
        run.compilerBanner.clear();
    }
    return run;
}

Result<> readRunFile(offtarget::Files& files, const QString& relative, SharedRuns& shared)
{
    const QString path = files.pathOf(relative);
    const Result<Yaml> file = files.read(relative, limits::listBytes).and_then([&](const QByteArray& bytes) {
        return Yaml::parse(path, bytes);
    });
    if (!file) {
        return fail(file);
    }
    YamlDecoder decoder(path);
    const QList<Yaml> items = (*file)[u"runs"].items;
    decoder.require((*file)[u"count"].text == QString::number(items.size()), *file, u"the file is cut short."_s);
    for (const Yaml& item : items) {
        Run& run = shared.runs.emplace_back();
        decoder.decode(item, run);
        decoder.decode(item[u"output"], run.observation.output);
        decoder.require(!run.id.isEmpty() && !run.revision.isEmpty(), item, u"a run needs an id and a revision."_s);
    }
    for (const Yaml& item : (*file)[u"withdrawn"].items) {
        shared.withdrawn << item.text;
    }
    return decoder.outcome();
}

} // namespace

SharedRuns unsharedRunsOf(const Finding& finding)
{
    QList<Run> runs = finding.runs;
    runs.removeIf([&](const Run& run) { return run.isImported() || !finding.isCurrent(run); });
    for (const Control& control : finding.controls) {
        runs << runsOf(control, finding);
    }
    const SharedLink link = finding.imported.shared.value_or(SharedLink());
    const QSet<QString> known(link.runs.begin(), link.runs.end());
    // A run that failed to set up says nothing about the bug, and much about the machine.
    runs.removeIf([&](const Run& run) {
        return run.isImported() || known.contains(run.id) || (run.isVoid() && !isInconclusive(run.voidCause));
    });
    SharedRuns unshared{runs};
    for (const Run& run : finding.runs + finding.sideRuns) {
        if (run.setup && known.contains(run.id) && !link.withdrawnRuns.contains(run.id) &&
            finding.recipe.hasOtherSetup(run)) {
            appendOnce(unshared.withdrawn, run.id);
        }
    }
    return unshared;
}

std::pair<QString, QByteArray> runFileOf(const QString& id, const SharedRuns& shared, bool withCommands)
{
    YamlEncoder encoder;
    Yaml list;
    for (const Run& run : shared.runs) {
        list.items << encoder.encode(withoutSetup(run, withCommands));
        put(list.items.last(), u"output", encoder.encode(run.observation.output));
    }
    const QString withdrawn =
        shared.withdrawn.isEmpty() ? QString() : yamlEntry(u"withdrawn"_s, encoder.encode(shared.withdrawn));
    const QByteArray bytes =
        (withdrawn + yamlEntry(u"runs"_s, list) + yamlEntry(u"count"_s, {QString::number(shared.runs.size())}))
            .toUtf8();
    return {runFolderOf(id) + sha256HexOf(bytes).left(12) + u".yaml"_s, bytes};
}

Result<SharedRuns> readSharedRuns(offtarget::Files& files, const QString& id)
{
    const QString folder = runFolderOf(id);
    SharedRuns shared;
    if (!files.exists(folder)) {
        return shared;
    }
    if (!QDir(files.pathOf(folder)).isReadable()) {
        return fail(u"%1: you have no permission to read this folder."_s.arg(files.pathOf(folder)));
    }
    for (const QString& name : QDir(files.pathOf(folder)).entryList({u"*.yaml"_s}, QDir::Files, QDir::Name)) {
        if (const Result<> read = readRunFile(files, folder + name, shared); !read) {
            return fail(read);
        }
    }
    for (Run& run : shared.runs) {
        run.finding = id;
    }
    return shared;
}

} // namespace faultline::sharing
