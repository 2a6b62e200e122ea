#include "models/workspace/import/sharedimport.h"

#include "models/domain/base/sha256.h"
#include "models/store/contents.h"
#include "models/store/journal.h"
#include "models/store/keys/codec.h"
#include "models/store/records.h"
#include "models/workspace/sharing/sharedfinding.h"
#include "models/workspace/sharing/waiting.h"

namespace faultline {
namespace {

/// Git calls the pulled side "ours" in a rebase and after `git stash pop`. This puts the values that the workspace had
/// before in that place, so that the window shows the pulled ones as theirs.
void putKnownSideFirst(ImportedFinding& imported, const FindingFields& known)
{
    if (!imported.shared || imported.shared->rivals.isEmpty()) {
        return;
    }
    const FindingFields ours = imported.values;
    FindingFields& rival = imported.shared->rivals.first();
    for (const Field field : std::as_const(imported.shared->disputed)) {
        if (readsTheSame(field, rival, known)) {
            sharing::setSourceValue(field, rival, imported);
            copyField(field, ours, rival);
        }
    }
}

std::optional<Decision> decisionOn(Database& database, const QString& id, Field field)
{
    const QList<Decision> decisions = journal::decisions(database, id);
    const auto found = std::ranges::find(decisions, field, &Decision::field);
    return found == decisions.end() ? std::nullopt : std::optional(*found);
}

} // namespace

SharedImport::SharedImport(ImportTransaction& transaction, sources::Source source, const CheckoutReading& reading)
    : m_transaction(transaction), m_database(transaction.database()), m_source(std::move(source)), m_reading(reading)
{
    const QStringList ids = journal::findingsWithDecisions(m_database) + sources::ownFindings(m_database, false) +
                            sources::findingsWithConflictsFrom(m_database, m_source.origin.path + u'/');
    m_watched = {ids.begin(), ids.end()};
}

void SharedImport::putFinding(ImportTransaction::Update update)
{
    const QString id = update.imported.id;
    if (!m_watched.contains(id) && !m_reading.conflicted.contains(id)) {
        m_transaction.putFinding(m_source, update);
    } else {
        const std::optional<records::Record> known = records::fetch(m_database, id);
        const ImportedFinding before = known ? known->decodeImported() : ImportedFinding();
        ImportedFinding imported = update.imported.decoded();
        if (known && m_reading.conflicted.contains(id)) {
            putKnownSideFirst(imported, before.values);
            update.imported = sources::Encoded::of(imported, update.imported.revision);
        }
        m_transaction.putFinding(m_source, update);
        const bool isOwn = known && known->finding.origin.kind == SourceKind::Own;
        if (isOwn && (!imported.shared || imported.shared->key != sharingKeyOf(before))) {
            return; // The repository has another finding with this id, and its runs are not this one's.
        }
        if (isOwn) {
            handOver(imported, before);
        }
        dropWrittenProgram(imported, before);
        raiseConflicts(imported);
    }
    for (const Run& run : m_reading.sharedRuns.value(id)) {
        if (records::addRun(m_database, run)) {
            m_transaction.touch(id, u"runs"_s);
        }
    }
}

void SharedImport::handOver(const ImportedFinding& imported, const ImportedFinding& own)
{
    sources::markGone(m_database, sources::find(m_database, {SourceKind::Own, own.id}), own.id);

    // The repository lists the controls that the finding was made with together with those that were added later.
    const std::optional<Decision> controls = decisionOn(m_database, own.id, Field::Controls);
    if (controls && !own.controls.isEmpty() &&
        std::ranges::all_of(controls->value.controls, [&](const Variant& control) {
            return std::ranges::contains(imported.values.controls, control.id, &Variant::id);
        })) {
        journal::adopt(m_database, own.id, Field::Controls, std::nullopt);
    }
}

/// A file holds an edited program with other comments than the edit has, so the two never become equal.
void SharedImport::dropWrittenProgram(const ImportedFinding& imported, const ImportedFinding& before)
{
    const std::optional<Decision> edit = decisionOn(m_database, imported.id, Field::Program);
    if (!edit || !edit->value.program) {
        return;
    }
    const Reproducer old = sharing::sourceProgramOf(before);
    const QString revision = edit->value.program->program.revision();
    const bool hasArrived = revision == sharing::sourceProgramOf(imported).revision() && revision != old.revision();
    if (hasArrived || sharing::holdsProgram(imported, edit->value.program)) {
        m_transaction.acceptProgram(imported);
        // The old program is spelled out, so that an undo can bring it back.
        journal::dropDecision(m_database, imported.id,
                              {.field = Field::Program,
                               .value = {.program = imported.values.program},
                               .base = {.program = before.values.program.value_or(Revision{.program = old})}});
    }
}

void SharedImport::raiseConflicts(const ImportedFinding& imported)
{
    const QString path = m_source.origin.path + u'/' + offtarget::sharedFileOf(imported.id);
    if (!imported.shared || imported.shared->rivals.isEmpty()) {
        sources::dropConflictsFrom(m_database, imported.id, path);
        return;
    }
    for (const Field field : imported.shared->disputed) {
        Decision theirs{.field = field};
        copyField(field, imported.shared->rivals.first(), theirs.value);
        // If that side is the triager's own edit, it is shown beside the source's value anyway.
        const std::optional<Decision> mine = decisionOn(m_database, imported.id, field);
        if (!mine || !readsTheSame(field, mine->value, theirs.value)) {
            journal::addMergeConflict(m_database, imported.id, {theirs, path});
        }
    }
    m_transaction.touch(imported.id, u"a conflict in git"_s);
}

void SharedImport::takeBackGoneFindings(ImportTransaction& transaction)
{
    Database& database = transaction.database();
    for (const QString& id : sources::ownFindings(database, true)) {
        const std::optional<records::Record> shown = records::fetch(database, id);
        const QByteArray last = sources::lastSharedRecord(database, id);
        if ((shown && !shown->finding.origin.gone) || last.isEmpty()) {
            continue;
        }
        auto own = decodeUtf8<ImportedFinding>(last);
        own.values.extras = own.extras();
        own.files = own.program().files;
        own.checkout.reset();
        own.legality = {};
        own.shared = SharedLink{.key = own.shared.value_or(SharedLink()).key};
        Contents contents(database);
        sources::putFinding(database, sources::enter(database, {SourceKind::Own, id}),
                            sources::Encoded::of(own, own.program().revision(), &contents));
        transaction.touch(id, {});
        transaction.report().warnings
            << u"%1 is no longer in the repository. It stays in this workspace, where it was made."_s.arg(id);
    }
}

QString sharingKeyOf(const ImportedFinding& own)
{
    if (own.shared) {
        return own.shared->key;
    }
    const QStringList parts{own.id, own.values.title, own.program().revision(), own.values.check.patterns(),
                            own.values.flags};
    return sha256HexOf(parts.join(u'\n').toUtf8()).left(16);
}

} // namespace faultline
