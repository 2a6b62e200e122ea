// This file implements what `FindingWriter` does for any finding. findingsplice.cpp has what concerns only the files
// of a checkout.
#include "models/workspace/transfer/findingwriter.h"

#include "models/domain/base/sha256.h"
#include "models/formats/limits.h"
#include "models/formats/offtarget/checkoutfinding.h"
#include "models/formats/offtarget/splice.h"
#include "models/formats/sharing/conflictmarkers.h"
#include "models/formats/sharing/programsplice.h"
#include "models/workspace/import/sharedimport.h"
#include "models/workspace/sharing/sharedruns.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace faultline {
namespace {

/// Returns a few words of a control's description, for the name of its file or folder.
QString slugOf(const Variant& control)
{
    static const QRegularExpression between(u"[^a-z0-9]+"_s);
    QStringList words = control.what.toLower().split(between, Qt::SkipEmptyParts).mid(0, 4);
    return (words << sha256HexOf(control.id.toUtf8()).left(6)).join(u'-').right(60);
}

/// Returns all the finding's values as the repository is to have them when the finding is added.
FindingFields valuesToAdd(const Finding& finding)
{
    FindingFields values = finding.values;
    values.controls.clear();
    for (const Control& control : finding.controls) {
        if (control.variant && !std::ranges::contains(finding.values.controls, control.variant->id, &Variant::id)) {
            values.controls << *control.variant;
        }
    }
    values.controls << finding.values.controls;
    values.citations.removeIf([](const Citation& citation) { return !citation.borrowedFrom.isEmpty(); });
    values.program = values.program.value_or(Revision{.program = finding.program});
    return values;
}

} // namespace

Result<> checkWritablePath(const QString& root, const QString& relative)
{
    constexpr qsizetype longestName = 240;
    QString path = root;
    for (const QString& name : relative.split(u'/')) {
        path += u'/' + name;
        if (name.isEmpty() || name == u"." || name == u".." || name.toLower() == u".git" ||
            name.contains(QChar::Null) || name.toUtf8().size() > longestName) {
            return fail(u"“%1” cannot be a file in %2."_s.arg(relative, root));
        }
        if (const QFileInfo entry(path); entry.isSymLink() && !entry.canonicalFilePath().startsWith(root + u'/')) {
            return fail(u"%1 is a link that leads out of %2."_s.arg(path, root));
        }
    }
    return {};
}

FindingWriter::FindingWriter(WriteBackTarget& target, const Finding& finding)
    : m_target(target),
      m_finding(finding),
      m_values(finding.values),
      m_citations(target.citations),
      m_index(target.index)
{
}

Result<> FindingWriter::readFiles()
{
    const auto changed = [&](const QString& relative) {
        return fail(
            u"%1 has changed since it was read, and is left as it is. Refresh the checkout, then write back again."_s
                .arg(m_target.files.pathOf(relative)));
    };
    const ImportedFinding& imported = m_finding.imported;
    if (imported.checkout) {
        m_path = imported.checkout->file;
        const Result<QByteArray> bytes = m_target.files.read(m_path);
        if (!bytes || offtarget::fileHashOf(*bytes) != imported.checkout->fileHash) {
            return bytes ? changed(m_path) : fail(bytes);
        }
        m_file.emplace(*bytes, imported.language);
    }
    const Result<sharing::SharedReading> shared = sharing::readSharedFile(m_target.files, imported.id);
    if (!shared) {
        return fail(shared.error().message + u" Mend or delete the file, refresh, and write back again."_s);
    }
    if (shared->hash != imported.shared.value_or(SharedLink()).hash) {
        return changed(offtarget::sharedFileOf(imported.id));
    }
    m_shared = *shared;
    return {};
}

Result<> FindingWriter::update(const QList<Field>& fields)
{
    if (const Result<> read = readFiles(); !read) {
        return read;
    }
    m_takesRuns = m_finding.imported.shared && m_finding.imported.shared->takesRuns;
    m_changesSharedFile = m_shared.hasMarkers;
    if (m_shared.theirs.verdict && m_shared.theirs.verdict != m_values.verdict) {
        m_shared.file.replacedVerdicts << sharing::verdictHashOf(*m_shared.theirs.verdict);
    }
    for (const Field field : std::as_const(m_shared.disputed)) {
        share(field);
    }
    // The program comes first, since it replaces the comments that the other fields go into.
    QList<Field> ordered = fields;
    std::ranges::stable_partition(ordered, [](Field field) { return field == Field::Program; });
    for (const Field field : std::as_const(ordered)) {
        const bool belongsInFile = field == Field::Citations || !offtarget::siteKeyOf(field).isEmpty();
        const bool isInSharedFile = !m_file || m_shared.file.fields.contains(field);
        if (field == Field::Verdict && !m_values.verdict && !m_shared.file.values.verdict) {
            keep(u"removal of the verdict"_s, u"only the checkout's own tools can withdraw a maintainer's ruling"_s);
        } else if (field == Field::Program) {
            m_values.program = m_values.program.value_or(Revision{.program = m_finding.program});
            m_takesRuns = m_takesRuns || m_finding.revision != m_finding.sourceRevision;
            if (!m_file || isInSharedFile || !splice(*m_file, field)) {
                share(field);
            }
        } else if (!m_file || isInSharedFile || !belongsInFile) {
            share(field);
        } else if (const Result<> spliced = splice(*m_file, field); !spliced) {
            keep(u"change to its "_s + labelOf(field), spliced.error().message);
        }
    }
    return finish();
}

Result<> FindingWriter::add(bool proposes)
{
    const ImportedFinding& own = m_finding.imported;
    if (m_target.files.exists(offtarget::sharedFileOf(own.id))) {
        return fail(u"%1 is not added, because %2 is there already."_s.arg(
            own.id, m_target.files.pathOf(offtarget::sharedFileOf(own.id))));
    }
    m_values = valuesToAdd(m_finding);
    m_takesRuns = m_changesSharedFile = true;
    sharing::Definition definition{.key = sharingKeyOf(own), .foundIn = own.foundIn, .observed = own.observed};
    if (const Result<> created = m_target.plan.isTeamFolder ? Result<>() : createFile(proposes, definition); !created) {
        return created;
    }
    m_shared.file.finding = definition;
    for (const EnumName<Field>& word : enumNames(Field{})) {
        const Field field = word.value;
        // The checkout would otherwise supply a check and flags of its own.
        const bool isGiven = field == Field::Check || field == Field::Flags || !sameField(field, m_values, {});
        if (!sharing::isShared(field) || !isGiven || (field == Field::Program && m_file)) {
            continue;
        }
        if (!m_file || !splice(*m_file, field)) {
            share(field);
        }
    }
    return finish();
}

void FindingWriter::share(Field field)
{
    m_shared.file.set(field, m_values);
    m_changesSharedFile = true;
}

/// Returns the path for a control that the website can show, or an empty string for any other.
QString FindingWriter::listedPathOf(const Variant& control)
{
    const bool variesOwnFile = m_file && !m_finding.imported.hasRewrittenProgram() && !m_shared.file.values.program;
    if (!variesOwnFile || !m_shared.file.values.controls.contains(control) || !sharing::isOneFile(control.program) ||
        control.program.language != m_finding.program.language || control.flags != m_values.flags) {
        return {};
    }
    return sharing::controlPrefixOf(m_finding.id()) + slugOf(control) + u'.' +
           control.program.files.first().name.section(u'.', -1);
}

QString FindingWriter::placeOf(const SourceFile& file, const Variant* control)
{
    const QString folder = sharing::programFolderOf(m_finding.id(), m_target.plan.isTeamFolder);
    const QByteArray bytes = file.bytes();
    QString path = folder + u"program/"_s + file.name;
    // A control of several files shares those that it does not change with the program.
    if (control && (control->program.files.size() == 1 || !m_contents.contains(path) || m_contents[path] != bytes)) {
        path = listedPathOf(*control);
        if (path.isEmpty()) {
            path = u"%1controls/%2/%3"_s.arg(folder, slugOf(*control), file.name);
        } else if (m_file) {
            // If the site block cannot name the control, colleagues still get it through the shared file.
            std::ignore = offtarget::addControl(*m_file, path.mid(offtarget::paths::findings.size()), control->what);
        }
    }
    while (m_contents.contains(path) && m_contents[path] != bytes) {
        path.insert(path.lastIndexOf(u'/') + 1, u'_');
    }
    m_contents[path] = bytes;
    return path;
}

void FindingWriter::writeSharedFile()
{
    const QByteArray text = sharing::sharedFileText(
        m_shared.file, [this](const SourceFile& file, const Variant* control) { return placeOf(file, control); });
    m_contents[offtarget::sharedFileOf(m_finding.id())] = text;
}

Result<> FindingWriter::finish()
{
    const sharing::SharedRuns runs = m_takesRuns ? sharing::unsharedRunsOf(m_finding) : sharing::SharedRuns();
    if (!runs.isEmpty()) {
        const auto [path, bytes] = sharing::runFileOf(m_finding.id(), runs, m_target.plan.isTeamFolder);
        m_contents[path] = bytes;
    }
    QList<WriteBack::File> files;
    // Runs are found through the shared file, so a finding that takes them needs one.
    if (m_changesSharedFile || (m_takesRuns && m_shared.hash.isEmpty())) {
        writeSharedFile();
        m_shared.paths.removeDuplicates();
        m_shared.paths.removeIf([&](const QString& path) { return m_contents.contains(path); });
        for (const QString& path : std::as_const(m_shared.paths)) {
            files << WriteBack::File{
                path, m_target.files.read(path, limits::listBytes).value_or(QByteArray()), {}, false, true};
            if (m_file && path.startsWith(offtarget::paths::findings)) {
                std::ignore = offtarget::removeControl(*m_file, path.mid(offtarget::paths::findings.size()));
            }
        }
    }
    if (m_file) {
        m_contents[m_path] = m_file->bytes();
    }
    // Line ends are part of a program's revision, so git must not convert them.
    const QString folder = sharing::programFolderOf(m_finding.id(), m_target.plan.isTeamFolder);
    if (std::ranges::any_of(m_contents.keys(), [&](const QString& path) { return path.startsWith(folder); }) &&
        !m_target.files.exists(folder + u".gitattributes"_s)) {
        m_contents[folder + u".gitattributes"_s] = "* -text\n";
    }
    const bool isAdded = m_finding.origin.kind == SourceKind::Own;
    for (const auto& [path, bytes] : std::as_const(m_contents).asKeyValueRange()) {
        const bool isNew = !m_target.files.exists(path);
        const Result<QByteArray> before = checkWritablePath(m_target.plan.root, path).and_then([&] {
            return isNew ? QByteArray() : m_target.files.read(path, limits::listBytes);
        });
        if (!before) {
            return fail(u"Nothing is written for %1. %2"_s.arg(m_finding.id(), before.error().message));
        }
        if (!isNew && *before == bytes) {
            continue;
        }
        if (isAdded && !isNew) {
            return fail(
                u"%1 is not added, because %2 is there already."_s.arg(m_finding.id(), m_target.files.pathOf(path)));
        }
        if (sharing::hasConflictMarkers(QString::fromUtf8(bytes))) {
            return fail(
                u"Nothing is written for %1, because %2 would have conflict markers."_s.arg(m_finding.id(), path));
        }
        // The shared file comes last, so that it never names a file that was not written.
        files.insert(path == offtarget::sharedFileOf(m_finding.id()) ? files.size() : 0, {path, *before, bytes, isNew});
    }
    m_target.plan.files << files;
    m_target.plan.findings << m_finding.id();
    m_target.plan.advice << m_advice;
    m_target.citations = m_citations;
    m_target.index = m_index;
    return {};
}

void FindingWriter::keep(const QString& what, const QString& why)
{
    m_target.plan.kept << u"%1: the %2 stays in the workspace: %3."_s.arg(m_finding.id(), what, why);
}

} // namespace faultline
