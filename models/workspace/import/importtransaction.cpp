#include "models/workspace/import/importtransaction.h"

#include "models/domain/base/pipeline.h"
#include "models/store/journal.h"
#include "models/store/keys/codec.h"
#include "models/store/records.h"
#include "models/workspace/import/reverts.h"

namespace faultline {
namespace {

constexpr qsizetype casesInBatch = 32;
const QString newSource = u"a new source"_s;
const QString leaving = u"gone from a source"_s;

QStringList changesBetween(const ImportedFinding& before, const ImportedFinding& after)
{
    QStringList changes;
    for (const EnumName<Field>& field : enumNames(Field{})) {
        if (!sameField(field.value, before.values, after.values)) {
            changes << field.label.toString();
        }
    }
    for (const auto& [differs, what] : {std::pair(before.files != after.files && changes.isEmpty(), u"file"_s),
                                        {before.legality != after.legality, u"legality"_s},
                                        {before.controls != after.controls, u"controls"_s}}) {
        if (differs) {
            changes << what;
        }
    }
    return changes.isEmpty() && before != after ? QStringList{u"details"_s} : changes;
}

QStringList changesBetween(const Summary& before, const Summary& after)
{
    QStringList changes;
    if (before.status != after.status) {
        changes << u"%1 → %2"_s.arg(before.status.label(), after.status.label());
    }
    if (before.tiles.size() != after.tiles.size()) {
        changes << u"rows or columns of the matrix"_s;
    } else if (before.tiles != after.tiles) {
        qsizetype cells = 0;
        for (qsizetype index = 0; index < after.tiles.size(); ++index) {
            cells += before.tiles[index] == after.tiles[index] ? 0 : 1;
        }
        changes << counted(cells, u"cell");
    }
    return changes;
}

struct CaseWork {
    CompressedRows read;
    QByteArray stored;
};

/// Returns the rows that were read, with those stored rows that come from other files than `files`.
QByteArray withRowsOfOtherFiles(const CaseWork& work, const QByteArrayList& files)
{
    RowTable rows;
    const RowTable read = RowTable::unpacked(work.read.expanded()).value_or(RowTable());
    for (const RowTable::Row& row : read.rows()) {
        rows.add(read.view(row));
    }
    const RowTable stored = work.stored.isEmpty() ? RowTable() : records::unpackStoredRows(work.stored);
    for (const RowTable::Row& row : stored.rows()) {
        if (!files.contains(stored.text(row[RowText::File]))) {
            rows.add(stored.view(row));
        }
    }
    return rows.rows().isEmpty() ? QByteArray() : rows.packed();
}

/// Returns nothing if the case's rows stay as they are.
std::optional<CompressedRows> repacked(const CaseWork& work, const std::optional<QByteArrayList>& files)
{
    if (!files && work.stored.isEmpty()) {
        return work.read.bytes.isEmpty() ? std::nullopt : std::optional(work.read);
    }
    // Another version of zstd may compress the same rows differently, so they are compared expanded.
    const QByteArray packed = files ? withRowsOfOtherFiles(work, *files) : work.read.expanded();
    return packed == work.stored ? std::nullopt : std::optional(CompressedRows::of(packed));
}

} // namespace

ImportTransaction::Update ImportTransaction::Update::of(ImportedFinding imported, const QString& revision,
                                                        const QByteArray& before)
{
    if (before.isEmpty()) {
        return {sources::Encoded::of(imported, revision), {newSource}};
    }
    const auto old = decodeUtf8<ImportedFinding>(before);
    const bool sameProgram = old.program() == imported.program() || old.program().revision() == revision;
    // Rows name the file as it was when they ran, and a new title or citation does not make them old.
    if (old.checkout && imported.checkout && sameProgram) {
        for (const QString& hash : old.checkout->caseHashes) {
            appendOnce(imported.checkout->caseHashes, hash);
        }
    }
    QStringList changes = changesBetween(old, imported);
    if (!sameProgram) {
        changes.removeAll(u"file"_s);
        changes << u"program"_s;
    }
    return {sources::Encoded::of(imported, revision), changes};
}

ImportTransaction::Update ImportTransaction::Update::of(const sources::Encoded& imported, const QByteArray& before)
{
    if (before.isEmpty()) {
        return {imported, {newSource}};
    }
    if (before == imported.body) {
        return {imported, {}};
    }
    return of(imported.decoded(), imported.revision, before);
}

void ImportTransaction::rememberValues(const QString& id)
{
    if (!m_everDecided) {
        const QStringList ids = journal::findingsEverDecided(m_database);
        m_everDecided.emplace(ids.begin(), ids.end());
    }
    if (m_everDecided->contains(id) && !m_valuesBefore.contains(id)) {
        if (const std::optional<records::Record> stored = records::fetch(m_database, id)) {
            m_valuesBefore[id] = stored->decodeImported().values;
        }
    }
}

void ImportTransaction::putFinding(const sources::Source& source, const Update& update)
{
    rememberValues(update.imported.id);
    if (!update.changes.isEmpty()) {
        m_news.remember(update.imported.id);
    }
    sources::putFinding(m_database, source, update.imported);
    for (const QString& path : sources::supersedeOthers(m_database, source, update.imported.id)) {
        m_report.warnings << u"%1 is no longer refreshed: %2 has the same findings, and takes its place."_s.arg(
            path, source.origin.path);
    }
    touch(update.imported.id, {});
    m_changes[update.imported.id] << update.changes;
}

void ImportTransaction::acceptProgram(const ImportedFinding& imported)
{
    if (const auto before = m_valuesBefore.find(imported.id); before != m_valuesBefore.end()) {
        before->program = imported.values.program;
    }
}

void ImportTransaction::keepOnly(const sources::Source& source, const QSet<QString>& ids)
{
    for (const QString& id : sources::findingsOf(m_database, source.id)) {
        if (!ids.contains(id)) {
            sources::markGone(m_database, source.id, id);
            touch(id, leaving);
        }
    }
}

void ImportTransaction::replaceRows(const sources::Source& source, const RowsByCase& rows,
                                    const std::optional<QStringList>& files, Progress::Span span)
{
    const std::optional<QByteArrayList> names = files.transform([](const QStringList& list) {
        QByteArrayList bytes;
        std::ranges::transform(list, std::back_inserter(bytes), [](const QString& file) { return file.toUtf8(); });
        return bytes;
    });
    QStringList cases = rows.keys() + sources::casesOf(m_database, source.id);
    cases.removeDuplicates();
    pipeline(
        cases.size(), casesInBatch,
        [&](qsizetype index) {
            return CaseWork{rows.value(cases.at(index)), sources::rows(m_database, source.id, cases.at(index))};
        },
        [&](const CaseWork& work) { return repacked(work, names); },
        [&](qsizetype index, const std::optional<CompressedRows>& changed) {
            if (changed) {
                setRows(source, cases.at(index), *changed);
            }
            m_progress.reach(span, index, cases.size());
            return !m_progress.isCancelled();
        });
}

void ImportTransaction::setRows(const sources::Source& source, const QString& caseName, const CompressedRows& rows)
{
    sources::setRows(m_database, source.id, caseName, rows);
    for (const QString& id : sources::findingsWithCase(m_database, caseName)) {
        touch(id, u"runs"_s);
    }
}

void ImportTransaction::touch(const QString& id, const QString& change)
{
    m_cacheEntries.remove(id);
    if (!m_changes.contains(id)) {
        m_touched << id;
    }
    QStringList& changes = m_changes[id];
    if (!change.isEmpty()) {
        appendOnce(changes, change);
    }
}

void ImportTransaction::offerCacheEntries(const snapshots::CacheEntries& entries)
{
    for (const auto& [id, entry] : entries.asKeyValueRange()) {
        if (records::restsOnOneSource(m_database, id)) {
            m_cacheEntries.insert(id, entry);
        }
    }
}

void ImportTransaction::dropAgreedDecisions()
{
    for (const QString& id : journal::findingsWithDecisions(m_database)) {
        if (!m_changes.contains(id)) {
            continue;
        }
        const Finding finding = snapshots::load(m_database, id).value_or(Finding());
        for (const Decision& decision : finding.decisions) {
            if (sameField(decision.field, finding.values, finding.imported.values) &&
                sameField(decision.field, finding.values, finding.undecided)) {
                journal::dropDecision(m_database, id, decision);
            }
        }
    }
}

void ImportTransaction::finish(Progress::Span span)
{
    for (const auto& [id, before] : m_valuesBefore.asKeyValueRange()) {
        if (!m_changes.value(id).isEmpty()) {
            m_report.warnings << restoreRevertedEdits(m_database, id, before);
        }
    }
    dropAgreedDecisions();
    snapshots::resummarise(
        m_database, m_touched, m_progress, span,
        [this](const snapshots::Difference& difference) {
            const auto& [id, before, after, items] = difference;
            const QStringList changes =
                m_changes.value(id) + (before && after ? changesBetween(*before, *after) : QStringList());
            if (!after || (changes.contains(leaving) && after->facets.contains({FacetKind::Is, u"gone"_s}))) {
                m_report.left << (before ? QStringList{id} : QStringList());
            } else if (!before) {
                m_report.added << id;
            } else if (changes.isEmpty()) {
                m_report.unchanged << id;
            } else {
                const Facet conflict{FacetKind::Is, u"conflict"_s};
                m_report.conflicts += int(after->has(conflict) && !before->has(conflict));
                m_report.updated << id;
                m_report.changes[id] = changes;
                m_news.noteChange(difference);
            }
        },
        m_cacheEntries);
    m_unchanged.removeIf([this](const QString& id) { return m_changes.contains(id); });
    m_report.unchanged << m_unchanged;
    // The findings of a source that is imported for the first time are not news to whoever chose to import it.
    if (m_report.isNews()) {
        m_news.noteWhole(m_report.added, u"added"_s);
        m_news.noteWhole(m_report.left, u"gone from its source"_s);
    }
}

} // namespace faultline
