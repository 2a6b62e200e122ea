#include "app/windowmemory.h"

#include "models/domain/base/result.h"

#include <QFileInfo>
#include <QUrl>

namespace faultline::memory {
namespace {

constexpr qsizetype mostRecent = 10;

QString selectionKey(const QString& workspace)
{
    return u"selection/"_s + QString::fromLatin1(QUrl::toPercentEncoding(QFileInfo(workspace).absoluteFilePath()));
}

} // namespace

QSettings settings()
{
    return QSettings(u"faultline"_s, u"window"_s);
}

QString selectionIn(const QString& workspace)
{
    return settings().value(selectionKey(workspace)).toString();
}

void setSelectionIn(const QString& workspace, const QString& id)
{
    settings().setValue(selectionKey(workspace), id);
}

QStringList recentWorkspaces()
{
    return settings().value("recent").toStringList();
}

void addRecentWorkspace(const QString& path)
{
    const QStringList before = recentWorkspaces();
    QStringList paths = QStringList{QFileInfo(path).absoluteFilePath()} + before;
    paths.removeDuplicates();
    if (paths != before) {
        settings().setValue("recent", paths.mid(0, mostRecent));
    }
}

void clearRecentWorkspaces()
{
    settings().remove("recent");
}

} // namespace faultline::memory
