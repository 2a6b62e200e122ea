#include "models/workspace/sharing/sharedfinding.h"

#include "models/domain/offtarget/rowhash.h"
#include "models/formats/sharing/conflictmarkers.h"
#include "models/formats/sharing/programsplice.h"
#include "models/workspace/sharing/sharedfile.h"
#include "models/workspace/sharing/sharedruns.h"

namespace faultline::sharing {
namespace {

void findMarkedEdit(ImportedFinding& imported)
{
    if (const Reproducer program = imported.program(); program.files.value(0).text.contains(editedProgramMark)) {
        imported.values.program = markedEditIn(program);
        // An edit that has been taken back leaves the mark in a file whose rows do hold for it.
        QStringList lines = program.files.first().text.split(u'\n');
        lines.removeIf([](const QString& line) { return line.contains(editedProgramMark); });
        if (imported.checkout) {
            QStringList& hashes = imported.checkout->caseHashes;
            hashes << rowHashesBefore(Additions::Usual, lines.join(u'\n'));
            hashes.removeDuplicates();
        }
    }
}

void applyDefinition(const Definition& definition, const SharedFile& file, ImportedFinding& imported)
{
    imported.foundIn = imported.foundIn.isEmpty() ? definition.foundIn : imported.foundIn;
    imported.observed = definition.observed;
    if (!imported.checkout) {
        const Reproducer program = file.values.program.value_or(Revision()).program;
        imported.files = program.files;
        imported.language = program.language;
        imported.model = program.model;
        imported.values.title = imported.id;
        return;
    }
    imported.model = fromKey<Model>(definition.model).value_or(imported.model);
    const Reproducer renamed{{{definition.name, imported.files.first().text}}, imported.language};
    if (isOneFile(renamed) && validate(renamed)) {
        imported.files.first().name = definition.name;
    }
}

void applyDecisions(const SharedReading& reading, ImportedFinding& imported, SharedLink& link)
{
    const SharedFile& file = reading.file;
    const Variant settings = imported.rowSettings();
    const std::optional<Verdict> ruling = imported.values.verdict;
    for (const Field field : file.fields) {
        // A verdict or a program that was taken back leaves the checkout's own in force.
        if ((field != Field::Verdict || file.values.verdict) && (field != Field::Program || file.values.program)) {
            setSourceValue(field, file.values, imported);
        }
    }
    if (!imported.checkout) {
        return;
    }
    if (imported.rowSettings() != settings) {
        link.caseSettings = settings;
    }
    if (ruling && file.values.verdict && file.values.verdict->value != ruling->value) {
        imported.checkout->mistakes << u"A maintainer has ruled it legal, but the shared verdict says otherwise."_s;
    }
    // The site block names these controls too, for the website.
    imported.controls.removeIf([&](const Control& control) {
        return !control.hasRows && std::ranges::any_of(file.values.controls, [&](const Variant& own) {
            return own.what.simplified() == control.what && own.program.files.value(0).text == control.text;
        });
    });
}

SharedLink linkOf(const SharedReading& reading, const SharedRuns& runs)
{
    SharedLink link{.hash = reading.hash,
                    .key = reading.file.finding.value_or(Definition()).key,
                    .fields = reading.file.fields,
                    .replacedVerdicts = reading.file.replacedVerdicts,
                    .hasMarkers = reading.hasMarkers,
                    .disputed = reading.disputed};
    if (!reading.disputed.isEmpty()) {
        link.rivals << reading.theirs;
    }
    std::ranges::transform(runs.runs, std::back_inserter(link.runs), &Run::id);
    link.withdrawnRuns = runs.withdrawn;
    return link;
}

SharedFindingReading readUnshared(const QString& root, const offtarget::Lists& lists, offtarget::Entry entry)
{
    if (entry.file.isEmpty()) {
        return {{.part = {.digest = entry.digest}}};
    }
    SharedFindingReading read{offtarget::readFinding(root, lists, std::move(entry))};
    if (!read.imported || !read.imported->checkout) {
        return read;
    }
    const CheckoutLink& link = *read.imported->checkout;
    const bool isInCase = hasConflictMarkers(link.caseProgram);
    if (isInCase || hasConflictMarkers(read.imported->files.value(0).text)) {
        read.part.problems
            << u"%1/%2 has conflict markers from git. Settle them in an editor, and refresh. The finding stays as it was last read."_s
                   .arg(root, isInCase ? link.caseFile : link.file);
        read.part.isFinding = true;
        read.imported.reset();
    } else {
        findMarkedEdit(*read.imported);
    }
    return read;
}

} // namespace

SharedFindingReading readWithSharedFiles(const QString& root, const offtarget::Lists& lists, offtarget::Entry entry,
                                         bool isFirst)
{
    if (!entry.hasSharedFile) {
        return readUnshared(root, lists, std::move(entry));
    }
    offtarget::Files files(root);
    const Result<SharedReading> shared = readSharedFile(files, entry.id);
    const Result<SharedRuns> runs =
        shared.and_then([&](const SharedReading&) { return readSharedRuns(files, entry.id); });
    const std::optional<Definition> definition = shared ? shared->file.finding : std::nullopt;
    if (definition && entry.file.isEmpty() && definition->file.startsWith(u"proposed/")) {
        entry.file = definition->file;
        entry.outcome = definition->outcome;
        entry.isProposed = true;
    }
    SharedFindingReading read = readUnshared(root, lists, entry);
    read.part.stamps.insert(files.stamps());
    if (!runs) {
        read.part.isFinding = true;
        read.imported = isFirst ? read.imported : std::nullopt;
        read.part.problems << runs.error().message + (read.imported
                                                          ? u" The finding was read without its shared decisions."_s
                                                          : u" The finding stays as it was last read."_s);
        return read;
    }
    if (definition && definition->file.isEmpty() && entry.file.isEmpty()) {
        read.imported = ImportedFinding{.id = entry.id};
        read.part.isFinding = true;
    }
    if (!read.imported) {
        return read;
    }
    ImportedFinding& imported = *read.imported;
    if (definition) {
        applyDefinition(*definition, shared->file, imported);
        findMarkedEdit(imported);
        read.revision = imported.program().revision();
    }
    SharedLink link = linkOf(*shared, *runs);
    applyDecisions(*shared, imported, link);
    link.takesRuns = definition || imported.values.program;
    imported.shared = link;
    read.runs = runs->runs;
    return read;
}

void setSourceValue(Field field, const FindingFields& from, ImportedFinding& imported)
{
    if (field == Field::Extras && imported.checkout) {
        imported.checkout->extras = from.extras;
    }
    copyField(field, from, imported.values);
}

Reproducer sourceProgramOf(const ImportedFinding& imported)
{
    return imported.values.program ? imported.values.program->program : imported.program();
}

} // namespace faultline::sharing
