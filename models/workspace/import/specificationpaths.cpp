#include "models/workspace/import/specificationpaths.h"

#include <QFileInfo>
#include <QSettings>
#include <QStandardPaths>

namespace faultline::specificationpaths {
namespace {

QSettings storedPaths()
{
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/faultline/specifications.ini"_s,
            QSettings::IniFormat};
}

} // namespace

void remember(const Specification::Contents& specification)
{
    storedPaths().setValue(specification.name + u' ' + specification.version, specification.path);
}

QMap<QString, QString> existing()
{
    const QSettings stored = storedPaths();
    QMap<QString, QString> paths;
    for (const QString& label : stored.childKeys()) {
        if (const QString path = stored.value(label).toString(); QFileInfo(path).isFile()) {
            paths[label] = path;
        }
    }
    return paths;
}

} // namespace faultline::specificationpaths
