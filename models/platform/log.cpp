#include "models/platform/log.h"

#include <QDateTime>
#include <QLoggingCategory>

#include <mutex>

namespace faultline::logging {
namespace {

using namespace Qt::StringLiterals;

constexpr qsizetype linesKept = 500;
constexpr qsizetype longestLine = 500;
constexpr QChar nameMark = u'\x1F'; ///< This mark encloses a private name.

Q_LOGGING_CATEGORY(sshLog, "faultline.ssh", QtWarningMsg)
Q_LOGGING_CATEGORY(jobsLog, "faultline.jobs", QtWarningMsg)
Q_LOGGING_CATEGORY(importsLog, "faultline.imports", QtWarningMsg)
Q_LOGGING_CATEGORY(storeLog, "faultline.store", QtWarningMsg)
Q_LOGGING_CATEGORY(trackersLog, "faultline.trackers", QtWarningMsg)

const QLoggingCategory& qtCategory(Category category)
{
    switch (category) {
    case Category::Ssh: return sshLog();
    case Category::Jobs: return jobsLog();
    case Category::Imports: return importsLog();
    case Category::Trackers: return trackersLog();
    case Category::Store: break;
    }
    return storeLog();
}

struct Recent {
    std::mutex lock;
    QStringList lines;
    QStringList names; ///< The position of a private name here gives its alias.
};

Recent& recent()
{
    static Recent kept;
    return kept;
}

} // namespace

void record(Category category, const QString& text)
{
    const QLoggingCategory& destination = qtCategory(category);
    qCInfo(destination).noquote() << QString(text).remove(nameMark).simplified();

    const std::scoped_lock locked(recent().lock);
    QStringList& names = recent().names;
    QStringList parts = text.split(nameMark);
    for (qsizetype index = 1; index < parts.size(); index += 2) {
        if (!names.contains(parts[index])) {
            names << parts[index];
        }
        parts[index] = u"<name %1>"_s.arg(names.indexOf(parts[index]) + 1);
    }
    QStringList& lines = recent().lines;
    lines << u"%1 %2: %3"_s.arg(QDateTime::currentDateTimeUtc().toString(u"HH:mm:ss.zzz"),
                                QLatin1StringView(destination.categoryName()),
                                parts.join(QString()).simplified().left(longestLine));
    if (lines.size() > linesKept) {
        lines.removeFirst();
    }
}

QString hidden(const QString& name)
{
    return nameMark + QString(name).remove(nameMark) + nameMark;
}

QStringList recentLines()
{
    const std::scoped_lock locked(recent().lock);
    return recent().lines;
}

} // namespace faultline::logging
