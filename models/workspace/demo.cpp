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

} // namespace faultline::demo
