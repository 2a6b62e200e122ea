#include "models/workspace/sharing/waiting.h"

#include "models/formats/offtarget/findingfile.h"
#include "models/formats/sharing/programsplice.h"
#include "models/store/journal.h"
#include "models/store/records.h"
#include "models/store/sources.h"
#include "models/workspace/sharing/sharedfile.h"
#include "models/workspace/sharing/sharedfinding.h"
#include "models/workspace/sharing/sharedruns.h"
#include "models/workspace/snapshots.h"

#include <QFileInfo>

namespace faultline::sharing {
namespace {

bool holdsField(Field field, const ImportedFinding& imported, const FindingFields& source, const FindingFields& values)
{
    switch (field) {
    case Field::Program: return holdsProgram(imported, values.program);
    // A file keeps neither the order of citations nor, once git has converted them, a control's line ends.
    case Field::Citations:
        return !imported.checkout ? source.citations == values.citations
                                  : std::ranges::is_permutation(source.citations, values.citations);
    case Field::Verdict:
    case Field::Controls: return readsTheSame(field, source, values);
    default: break;
    }
    const bool isInSiteBlock = imported.checkout && !offtarget::siteKeyOf(field).isEmpty();
    return isInSiteBlock ? readsTheSame(field, source, values) : sameField(field, source, values);
}

int countOf(Database& database, const QString& id, const QSet<QString>& followed)
{
    const std::optional<records::Record> record = records::fetch(database, id);
    if (!record || record->finding.origin.kind != SourceKind::Checkout || record->finding.origin.gone ||
        !followed.contains(record->finding.origin.path)) {
        return 0;
    }
    const ImportedFinding imported = record->decodeImported();
    int count = int(waitingFields(imported, record->finding.decisions).size());
    if (imported.shared && imported.shared->takesRuns && !record->finding.runs.isEmpty()) {
        count += unsharedRunsOf(snapshots::load(database, id).value_or(Finding())).isEmpty() ? 0 : 1;
    }
    return imported.shared && imported.shared->hasMarkers ? std::max(count, 1) : count;
}

} // namespace

bool holdsProgram(const ImportedFinding& imported, const std::optional<Revision>& edited)
{
    return edited ? isSameEdit(edited->program, sourceProgramOf(imported)) : !imported.values.program;
}

QList<Field> waitingFields(const ImportedFinding& imported, const QList<Decision>& decisions)
{
    FindingFields source = imported.values;
    source.extras = imported.extras();
    const FindingFields values = overlay(source, decisions);
    QList<Field> fields;
    for (const Decision& decision : decisions) {
        if (isShared(decision.field) && !holdsField(decision.field, imported, source, values)) {
            fields << decision.field;
        }
    }
    return fields;
}

QStringList findingsThatMayWait(Database& database)
{
    QStringList ids = journal::findingsWithDecisions(database);
    if (std::ranges::any_of(sources::all(database), [](const sources::Source& source) {
            return source.origin.kind == SourceKind::Checkout &&
                   QFileInfo::exists(source.origin.path + u'/' + offtarget::paths::shared);
        })) {
        ids << sources::findingsWithLiveSharedFiles(database);
    }
    ids.sort();
    ids.removeDuplicates();
    return ids;
}

QHash<QString, int> countWaiting(Database& database, const std::optional<QStringList>& ids)
{
    const QStringList paths = sources::followedPaths(database);
    const QSet<QString> followed(paths.begin(), paths.end());
    QHash<QString, int> counts;
    if (followed.isEmpty()) {
        return counts;
    }
    for (const QString& id : ids ? *ids : findingsThatMayWait(database)) {
        counts[id] = countOf(database, id, followed);
    }
    return counts;
}

} // namespace faultline::sharing
