#include "app/windowmemory.h"

#include "models/domain/base/result.h"

#include <QFileInfo>
#include <QUrl>

namespace faultline::memory {
namespace {

constexpr qsizetype mostRecent = 10;

QString keyFor(const QString& group, const QString& workspace)
{
    return group + u'/' + QString::fromLatin1(QUrl::toPercentEncoding(QFileInfo(workspace).absoluteFilePath()));
}

} // namespace

QSettings settings()
{
    return QSettings(u"faultline"_s, u"window"_s);
}

Selected selectionIn(const QString& workspace)
{
    return {settings().value(keyFor(u"search"_s, workspace)).toString(),
            settings().value(keyFor(u"selection"_s, workspace)).toString()};
}

void setSelectionIn(const QString& workspace, const Selected& selected)
{
    settings().setValue(keyFor(u"search"_s, workspace), selected.query);
    settings().setValue(keyFor(u"selection"_s, workspace), selected.id);
}

QString lastWorkspace()
{
    const QString path = recentWorkspaces().value(0);
    return QFileInfo(path).isFile() ? path : QString();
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
