#include "models/workspace/transfer/reporting.h"

#include "models/formats/report.h"
#include "models/formats/textfile.h"
#include "models/workspace/import/inputs.h"
#include "models/workspace/workspace.h"

#include <QFileInfo>

namespace faultline {

Result<> writeReport(const Table& table, const QString& path, const QString& workspacePath,
                     const PictureMaker& makePicture)
{
    constexpr qsizetype mostRowsInPicture = 500;
    const QString ending = QFileInfo(path).suffix().toLower();
    if (const Result<> free = checkExportPath(path, workspacePath); !free) {
        return free;
    }
    if (ending == u"md" || ending == u"html" || ending == u"csv") {
        return writeFileBytes(path, (ending == u"md"    ? report::markdown(table)
                                     : ending == u"csv" ? report::csv(table)
                                                        : report::html(table))
                                        .toUtf8());
    }
    if (ending != u"png" || !makePicture) {
        return fail(u"%1: a report's name ends in .md, .html or .csv, or in the window also .png."_s.arg(path));
    }
    const QByteArray picture = table.rows > mostRowsInPicture ? QByteArray() : makePicture(report::html(table));
    if (picture.isEmpty()) {
        return fail(
            u"A picture holds up to %1 rows, and this has %2. Filter it, or export HTML."_s.arg(mostRowsInPicture)
                .arg(table.rows));
    }
    return writeFileBytes(path, picture);
}

Result<FindingFacts> readFindingFacts(Workspace& workspace, const Comparison& comparison)
{
    constexpr int mostFindings = 500;
    FindingFacts facts;
    for (const Comparison::Row& row : comparison.rows) {
        if (row.test >= 0 || row.isApart || (facts.read >= mostFindings && row.change != Change::Fixed)) {
            continue;
        }
        const Result<FindingPtr> finding = workspace.finding(comparison.idOf(row));
        if (!finding) {
            return fail(finding);
        }
        facts.add(**finding, comparison, row);
    }
    return facts;
}

} // namespace faultline
