#include "models/remote/scheduler.h"

#include "models/remote/directscheduler.h"
#include "models/remote/shell.h"

#include <QFileInfo>

namespace faultline {

Result<std::shared_ptr<const Scheduler>> schedulerFor(const Machine& machine)
{
    if (machine.scheduler != SchedulerKind::Direct) {
        return fail(u"%1 uses %2, and this version runs jobs only on machines with the “direct” scheduler."_s.arg(
            machine.name, labelOf(machine.scheduler)));
    }
    return std::make_shared<DirectScheduler>(machine);
}

namespace requests {
namespace {

/// With `set -u`, an unset variable in the workdir is an error and not the root folder.
QString nameFolder(const Job& job)
{
    return u"set -u\nunset CDPATH\ncd\nfolder=%1\n"_s.arg(shell::expanding(job.folder));
}

} // namespace

QString start(const Scheduler& scheduler, const JobPlan& plan)
{
    QString script = nameFolder(plan.job) + uR"sh(set -e
mkdir -p -- "$(dirname -- "$folder")"
mkdir -m 700 -- "$folder"
cd -- "$folder"
)sh"_s;
    for (const SourceFile& file : plan.files + QList<SourceFile>{{u"job.sh"_s, plan.script}}) {
        script += u"mkdir -p %1\necho %2 | base64 -d >%3\n"_s.arg(shell::literal(QFileInfo(file.name).path()),
                                                                  QString::fromLatin1(file.text.toUtf8().toBase64()),
                                                                  shell::literal(file.name));
    }
    return script + u"set +e\n"_s + scheduler.start();
}

QString poll(const Scheduler& scheduler, const Job& job, qint64 offset)
{
    // The state is read first: a log that is read after "ended" is whole.
    return nameFolder(job) + uR"(cd -- "$folder" 2>/dev/null || { echo missing; exit; }
if (%1) >/dev/null 2>&1; then echo running; else echo ended; fi
tail -c +%2 log 2>/dev/null | head -c %3
)"_s.arg(scheduler.mayBeRunning(), QString::number(offset + 1), QString::number(maxLogPiece));
}

QString cancel(const Scheduler& scheduler, const Job& job)
{
    return nameFolder(job) + u"cd -- \"$folder\" 2>/dev/null || exit 0\n"_s + scheduler.cancel();
}

QString removeFolder(const Job& job)
{
    // A workspace may come from someone else, so the folder has to prove that it is this job's.
    return nameFolder(job) +
           uR"([[ $folder == */job-%1 && -f $folder/job.sh ]] && rm -rf -- "$folder")"_s.arg(shell::literal(job.id));
}

} // namespace requests
} // namespace faultline
