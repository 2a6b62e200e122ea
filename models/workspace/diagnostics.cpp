#include "models/workspace/diagnostics.h"

#include "models/platform/log.h"
#include "models/store/migrations/schema.h"

#include <QCoreApplication>
#include <QSysInfo>

namespace faultline {

QString diagnostics(const QString& windowSystem)
{
    // The rest of a kernel's release may name the site that built it.
    const QString kernel = QSysInfo::kernelVersion().section(QRegularExpression(uR"([^\d.])"_s), 0, 0);
    const QStringList versions{
        u"Faultline %1, workspace format %2"_s.arg(QCoreApplication::applicationVersion()).arg(workspaceFormat),
        u"Qt %1 on %2"_s.arg(QLatin1StringView(qVersion()), windowSystem),
        u"SQLite "_s + sqliteVersion(),
        u"%1, %2 %3, %4"_s.arg(QSysInfo::prettyProductName(), QSysInfo::kernelType(), kernel,
                               QSysInfo::currentCpuArchitecture()),
    };
    return u"%1\n\nRecent log (times are UTC, and private names are replaced):\n%2\n"_s.arg(
        versions.join(u'\n'), logging::recentLines().join(u'\n'));
}

} // namespace faultline
