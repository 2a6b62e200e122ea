#include "models/store/archive.h"

#include "models/store/contents.h"
#include "models/store/newsrecords.h"
#include "models/store/records.h"
#include "models/store/sources.h"
#include "models/store/suiterecords.h"

namespace faultline {
namespace {

Archive::ArchivedFinding archivedFindingOf(Database& database, const QString& id, const QHash<qint64, int>& sourceIndex)
{
    const qint64 row = records::rowOf(database, id);
    Archive::ArchivedFinding archived{.id = id,
                                      .decisions = journal::decisions(database, id),
                                      .mergeConflicts = journal::mergeConflicts(database, id),
                                      .history = journal::entries(database, id),
                                      .news = newsrecords::of(database, id)};
    for (Statement rows = database.query("SELECT source, gone, body FROM fact WHERE finding = ? ORDER BY id", row);
         rows.next();) {
        archived.imported << Archive::ImportedRecord{sourceIndex.value(rows.integer(0)), rows.integer(1) != 0,
                                                     decodeFrom<ImportedFinding>(database, rows.text(2))};
    }
    for (Statement rows = database.query("SELECT hash, files FROM revision WHERE finding = ? ORDER BY hash", row);
         rows.next();) {
        archived.olderPrograms << Archive::Program{rows.text(0), decodeFrom<QList<SourceFile>>(database, rows.text(1))};
    }
    for (const Run& run : records::runs(database, id)) {
        archived.runs << Archive::OwnRun{run, run.observation.output};
    }
    return archived;
}

} // namespace

Archive Archive::of(Database& database)
{
    Archive archive{.searches = records::savedSearches(database),
                    .jobs = records::jobs(database),
                    .suites = suiterecords::reports(database),
                    .buckets = suiterecords::rulings(database)};
    QHash<qint64, int> sourceIndex;
    for (const auto& [id, origin] : sources::all(database)) {
        sourceIndex[id] = int(archive.sources.size());
        archive.sources << Source{origin.kind, origin.path, sources::catalog(database, id)};
        for (const QString& name : sources::casesOf(database, id)) {
            archive.sources.last().cases << CaseRows{name, sources::rows(database, id, name)};
        }
    }
    for (const QString& id : database.texts("SELECT name FROM finding ORDER BY name")) {
        archive.findings << archivedFindingOf(database, id, sourceIndex);
    }
    return archive;
}

void addOlderProgram(Database& database, const QString& finding, const Archive::Program& program)
{
    database.execute("INSERT INTO revision (finding, hash, files) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                     records::rowOf(database, finding), program.revision, encodeIn(database, program.files));
}

} // namespace faultline
