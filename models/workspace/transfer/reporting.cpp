#include "models/workspace/transfer/reporting.h"

#include "models/formats/report.h"
#include "models/formats/textfile.h"
#include "models/workspace/import/inputs.h"

#include <QFileInfo>

namespace faultline {

Result<> writeReport(const Sheet& sheet, const QString& path, const QString& workspacePath,
                     const Photograph& photograph)
{
    constexpr qsizetype mostRowsInPicture = 500;
    const QString ending = QFileInfo(path).suffix().toLower();
    if (const Result<> free = checkExportPath(path, workspacePath); !free) {
        return free;
    }
    if (ending == u"md" || ending == u"html" || ending == u"csv") {
        return writeFileBytes(path, (ending == u"md"    ? report::markdown(sheet)
                                     : ending == u"csv" ? report::csv(sheet)
                                                        : report::html(sheet))
                                        .toUtf8());
    }
    if (ending != u"png" || !photograph) {
        return fail(u"%1: a report's name ends in .md, .html or .csv, or in the window also .png."_s.arg(path));
    }
    const QByteArray picture = sheet.rows > mostRowsInPicture ? QByteArray() : photograph(report::html(sheet));
    if (picture.isEmpty()) {
        return fail(
            u"A picture holds up to %1 rows, and this has %2. Filter it, or export HTML."_s.arg(mostRowsInPicture)
                .arg(sheet.rows));
    }
    return writeFileBytes(path, picture);
}

} // namespace faultline
