#include "models/remote/requests.h"

#include "models/remote/connection/setup.h"
#include "models/remote/connection/shell.h"
#include "models/remote/script/recipe.h"

#include <QFileInfo>

namespace faultline::requests {
namespace {

/// With `set -u`, an unset variable in the workdir is an error and not the root folder.
QString nameFolder(const QString& folder)
{
    return u"set -u\nunset CDPATH\ncd\nfolder=%1\nset +u\n"_s.arg(shell::expanding(folder));
}

/// Whoever makes the file first submits the job.
QString submit(const Machine& machine, int number, const QString& avoidedNode)
{
    return u"(set -C; : >submitted-%1) 2>/dev/null || exit 0\n"_s.arg(number) +
           withSetup(machine, u"{ %1; printf '\\nexit %s' $?; } >>submitted-%2 2>&1"_s.arg(
                                  schedulerFor(machine)->submit(avoidedNode), QString::number(number)));
}

} // namespace

QString start(const Machine& machine, const JobPlan& plan)
{
    // A scheduler scans its script for directives, so it gets one without any text of the user's. Over ssh only a login
    // shell has `module`. On this computer one would replace the user's own PATH.
    const QString starter = u"#!/bin/bash\nexec bash %1\"$PWD/job.sh\" \"$@\" >>log 2>&1 </dev/null\n"_s.arg(
        machine.ssh.isEmpty() ? QString() : u"--login "_s);

    QSet<QString> folders;
    QString writing;
    for (const SourceFile& file :
         QList<SourceFile>{{u"job.sh"_s, plan.script}, {u"start.sh"_s, starter}, {u"log"_s, {}}} + plan.files) {
        folders << shell::literal(QFileInfo(file.name).path());
        writing += u"printf %s %1 >%2\n"_s.arg(shell::literal(file.text), shell::literal(file.name));
    }
    return nameFolder(plan.job.folder) + uR"sh(set -e
mkdir -p -- "$(dirname -- "$folder")"
mkdir -m 700 -- "$folder"
cd -- "$folder"
mkdir -p %1
)sh"_s.arg(folders.values().join(u' ')) +
           writing + u"set +e\n"_s + submit(machine, 1, {});
}

QString startOnOtherNode(const Machine& machine, const Job& job, const QString& avoidedNode)
{
    return nameFolder(job.folder) + u"cd -- \"$folder\" || exit\n"_s + submit(machine, 2, shell::literal(avoidedNode));
}

QString read(const Job& job, qint64 offset)
{
    return nameFolder(job.folder) + uR"sh(cd -- "$folder" 2>/dev/null || { echo missing; exit; }
for file in submitted-1 submitted-2 scheduler.out; do
    text=
    [[ ! -e $file ]] || IFS= read -r -d '' -n 20000 text <"$file"
    [[ ! -e $file ]] || printf '%s %s\n' "$file" "${text//$'\n'/$'\r'}"
done
echo log
tail -c +%1 log 2>/dev/null | head -c %2
exit "${PIPESTATUS[0]}"
)sh"_s.arg(QString::number(offset + 1), QString::number(maxLogPiece));
}

std::optional<FolderState> folderStateIn(const QByteArray& output)
{
    static const QRegularExpression ending(uR"(\nexit (\d+)\z)"_s);

    FolderState folder{.folderMissing = output == "missing\n"};
    for (qsizetype start = 0, end = 0; (end = output.indexOf('\n', start)) >= 0; start = end + 1) {
        const QString line = QString::fromUtf8(output.sliced(start, end - start)).replace(u'\r', u'\n');
        const QString text = line.section(u' ', 1);
        if (line == u"log") {
            folder.log = output.mid(end + 1);
            return folder;
        }
        if (line.startsWith(u"submitted-")) {
            const QRegularExpressionMatch match = ending.match(text);
            folder.submissions << (match.hasMatch()
                                       ? Submission{match.captured(1).toInt(), text.left(match.capturedStart())}
                                       : Submission{{}, text});
        } else if (line.startsWith(u"scheduler.out")) {
            folder.schedulersLastWords = text.trimmed().section(u'\n', -1);
        }
    }
    return folder.folderMissing ? std::optional(folder) : std::nullopt;
}

QString removeFolder(const Job& job)
{
    // A workspace may come from someone else, so the folder has to prove that it is this job's.
    return nameFolder(job.folder) +
           uR"([[ $folder == */job-%1 && -f $folder/job.sh ]] && rm -rf -- "$folder")"_s.arg(shell::literal(job.id));
}

QString tryWorkdir(const Machine& machine)
{
    return nameFolder(machine.workdir.isEmpty() ? u"."_s : machine.workdir) +
           uR"(mkdir -p -- "$folder" && cd -- "$folder" && pwd && { [[ -w . ]] || { echo 'it is not writable'; false; }; })"_s;
}

} // namespace faultline::requests
