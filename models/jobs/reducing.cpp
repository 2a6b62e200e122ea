#include "models/jobs/reducing.h"

#include "models/formats/textfile.h"
#include "models/remote/script/reduction.h"

#include <QDir>

namespace faultline {

Result<> writeNewFiles(const QList<SourceFile>& files, const QString& folder)
{
    const QDir into(folder);
    for (const SourceFile& file : files) {
        if (into.exists(file.name)) {
            return fail(u"%1 exists. Choose an empty folder."_s.arg(into.filePath(file.name)));
        }
    }
    for (const SourceFile& file : files) {
        const QString path = into.filePath(file.name);
        if (const Result<> written = writeFileBytes(path, file.bytes()); !written) {
            return written;
        }
        if (file.executable) {
            QFile::setPermissions(path, QFile::permissions(path) | QFile::ExeOwner);
        }
    }
    return {};
}

Result<QString> exportReduction(const Finding& finding, const Machine& machine, const CellKey& cellKey,
                                const QString& folder)
{
    return reductionKit(finding, machine, cellKey).and_then([&](QList<SourceFile> kit) {
        kit.first().executable = true;
        return writeNewFiles(kit, folder).transform([&] {
            return u"Wrote %1 and the program. Its first lines say how to start C-Vise on %2."_s.arg(
                QDir(folder).filePath(kit.first().name), machine.name);
        });
    });
}

} // namespace faultline
