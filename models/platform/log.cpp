#include "models/platform/log.h"

#include <QDateTime>
#include <QLoggingCategory>

#include <mutex>

namespace faultline::logging {
namespace {

using namespace Qt::StringLiterals;

constexpr qsizetype linesKept = 500;
constexpr qsizetype longestLine = 500;

Q_LOGGING_CATEGORY(sshLog, "faultline.ssh", QtWarningMsg)
Q_LOGGING_CATEGORY(jobsLog, "faultline.jobs", QtWarningMsg)
Q_LOGGING_CATEGORY(importsLog, "faultline.imports", QtWarningMsg)
Q_LOGGING_CATEGORY(storeLog, "faultline.store", QtWarningMsg)

const QLoggingCategory& qtCategory(Category category)
{
    switch (category) {
    case Category::Ssh: return sshLog();
    case Category::Jobs: return jobsLog();
    case Category::Imports: return importsLog();
    case Category::Store: break;
    }
    return storeLog();
}

struct Recent {
    std::mutex lock;
    QStringList lines;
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
    const QString line = text.simplified().left(longestLine);
    qCInfo(destination).noquote() << line;

    const std::scoped_lock locked(recent().lock);
    QStringList& lines = recent().lines;
    lines << u"%1 %2: %3"_s.arg(QDateTime::currentDateTimeUtc().toString(u"HH:mm:ss.zzz"),
                                QLatin1StringView(destination.categoryName()), line);
    if (lines.size() > linesKept) {
        lines.removeFirst();
    }
}

QStringList recentLines()
{
    const std::scoped_lock locked(recent().lock);
    return recent().lines;
}

} // namespace faultline::logging
