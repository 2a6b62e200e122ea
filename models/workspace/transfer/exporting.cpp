#include "models/workspace/transfer/exporting.h"

#include "models/formats/offtarget/rowexport.h"
#include "models/formats/textfile.h"
#include "models/store/archive.h"
#include "models/store/records.h"
#include "models/store/sources.h"
#include "models/workspace/snapshots.h"

namespace faultline {

Result<QString> exportWorkspace(Database& database, const QString& path)
{
    const Archive archive = Archive::of(database);
    return writeFileBytes(path, archive.toJson()).transform([&] {
        return u"Exported %1 to %2."_s.arg(counted(archive.findings.size(), u"finding"), path);
    });
}

Result<QString> exportReruns(Database& database, const QString& path)
{
    QByteArrayList rows;
    qsizetype stale = 0;
    for (const QString& id : records::findingsWithRuns(database)) {
        const Finding finding = snapshots::load(database, id).value_or(Finding());
        const Catalog catalog = sources::catalog(database, sources::find(database, finding.origin));
        // A row cannot record how its run was made, so only runs with the source's program and settings are exported.
        const ImportedFinding& imported = finding.imported;
        const Variant ofSource{.program =
                                   imported.values.program ? imported.values.program->program : imported.program(),
                               .check = imported.values.check,
                               .flags = imported.values.flags,
                               .extras = finding.variant().extras};
        const CurrentRecipe recipe(ofSource, ofSource.program.revision(), finding.runs, finding.machines,
                                   ofSource.check);
        for (const Run& run : finding.runs) {
            if (run.isImported()) {
                continue;
            }
            if (recipe.admits(run)) {
                rows << offtarget::rowOf(run, finding, catalog);
            } else {
                ++stale;
            }
        }
    }
    const QString leftOut =
        stale == 0
            ? QString()
            : u" Left out: %1 of another program than the source's, or with other flags, limits or set-up."_s.arg(
                  counted(stale, u"run"));
    if (rows.isEmpty()) {
        return fail(u"There are no reruns to export."_s + leftOut);
    }
    return offtarget::writeRowFile(path, rows.join()).transform([&] {
        return u"Exported %1 to %2.%3"_s.arg(counted(rows.size(), u"run"), path, leftOut);
    });
}

} // namespace faultline
