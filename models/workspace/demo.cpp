#include "models/workspace/demo.h"

#include <QDir>
#include <QResource>

namespace faultline::demo {

QString path()
{
    return QFileInfo(Workspace::defaultPath()).dir().filePath(u"demo.faultline"_s);
}

Result<> fill(Workspace& workspace)
{
    return workspace.list().and_then([&](const QList<Summary>& present) -> Result<> {
        if (!present.isEmpty()) {
            return {};
        }
        const OtherWorkspace recorded{u"the demo"_s,
                                      Archive::fromJson(QResource(u":/demo/demo.json"_s).uncompressedData())};
        return workspace.import({.workspaces = {recorded}}).transform([](const ImportOutcome&) {});
    });
}

Result<QString> writeProject()
{
    const QDir folder(QFileInfo(path()).dir().filePath(u"demo-project"_s));
    folder.mkpath(u"."_s);
    for (const QFileInfo& file : QDir(u":/demo/project"_s).entryInfoList()) {
        const QString copy = folder.filePath(file.fileName());
        if (!QFile::exists(copy) && !(QFile::copy(file.filePath(), copy) &&
                                      QFile::setPermissions(copy, QFile::ReadOwner | QFile::WriteOwner))) {
            return fail(u"%1 cannot be written."_s.arg(copy));
        }
    }
    return folder.path();
}

} // namespace faultline::demo
