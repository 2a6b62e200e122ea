#include "models/remote/requests.h"

#include "models/domain/base/shell.h"
#include "models/remote/connection/setup.h"
#include "models/remote/schedulers/scheduler.h"

namespace faultline::requests {
namespace {

/// Sets `$folder`. With `set -u`, an unset variable in the path is an error, and does not lead to the root folder.
QString nameFolder(const QString& folder)
{
    return u"set -u\nunset CDPATH\ncd\nfolder=%1\nset +u\n"_s.arg(shell::expanding(folder));
}

/// Only the process that creates the file `submitted-NUMBER` submits the job, so no job is submitted twice. If the
/// queue is full, that file becomes `held-NUMBER`, and anyone may try again.
QString submitOnce(const Machine& machine, qsizetype number, const QString& avoidedNode)
{
    const std::shared_ptr<const Scheduler> scheduler = schedulerFor(machine);
    const QString file = u"submitted-%1"_s.arg(number);
    QString code = u"{ %1; } >>%2 2>&1\nfaultline_status=$?\n"_s.arg(scheduler->submit(avoidedNode), file);
    if (const QString full = scheduler->fullQueuePattern(); !full.isEmpty()) {
        code += u"((faultline_status == 0)) || ! grep -Eq %1 %2 || exec mv -f %2 held-%3\n"_s.arg(
            shell::literal(full), file, QString::number(number));
    }
    return u"(set -C; : >%1) 2>/dev/null || exit 0\n"_s.arg(file) +
           withSetup(machine, code + uR"(printf '\nexit %s' "$faultline_status" >>)"_s + file);
}

QString unpacking(const QByteArray& archive)
{
    return archive.isEmpty() ? QString()
                             : u"printf %s %1 | base64 -d >files.tar.gz\ntar -xzmof files.tar.gz\n"_s.arg(
                                   QLatin1StringView(archive.toBase64()));
}

/// Prints up to `maxPiece` bytes of the file that a bash word names, and ends the request.
QString printPiece(const QString& file, qint64 offset)
{
    return u"exec dd if=%1 iflag=skip_bytes,count_bytes skip=%2 count=%3 bs=65536 2>/dev/null"_s.arg(
        file, QString::number(offset), QString::number(maxPiece));
}

} // namespace

QString submit(const Machine& machine, const JobFolder& folder, const QString& script, const QByteArray& archive)
{
    // A scheduler scans its script for directives, so it gets one without any text of the user's. Over ssh, only a
    // login shell has `module`. On this computer, a login shell would replace the user's own PATH.
    const QString starter =
        u"#!/bin/bash\n[[ ! -e withdrawn ]] || exit 0\nexec bash %1\"$PWD/job.sh\" \"$@\" >>log 2>&1 </dev/null\n"_s
            .arg(machine.ssh.isEmpty() ? QString() : u"--login "_s);

    QString writing = unpacking(archive);
    for (const auto& [name, text] : {std::pair(u"job.sh"_s, script), {u"start.sh"_s, starter}, {u"log"_s, QString()}}) {
        writing += u"printf %s %1 >%2\n"_s.arg(shell::literal(text), name);
    }
    return nameFolder(folder.path) + uR"sh(set -e
mkdir -p -- "$(dirname -- "$folder")"
mkdir -m 700 -- "$folder"
cd -- "$folder"
)sh"_s + writing +
           u"set +e\n"_s + submitOnce(machine, 1, {});
}

QString submitOnOtherNode(const Machine& machine, const JobFolder& folder, const QString& avoidedNode)
{
    return inFolder(folder, submitOnce(machine, 2, shell::literal(avoidedNode)));
}

QString submitHeld(const Machine& machine, const JobFolder& folder)
{
    return inFolder(folder, submitOnce(machine, 1, {}));
}

QString withdraw(const JobFolder& folder)
{
    // The submission runs beside this request, and may not have made the folder yet.
    return nameFolder(folder.path) + uR"sh(for _ in {1..50}; do [[ -d $folder ]] || sleep 0.2; done
: >"$folder/withdrawn")sh"_s;
}

QString sendRound(const JobFolder& folder, const QString& roundId, const QString& script, const QByteArray& archive)
{
    return inFolder(folder,
                    u"set -e\nmkdir -p inbox sent-%1\ncd sent-%1\n"_s.arg(roundId) + unpacking(archive) +
                        u"printf %s %1 >job.sh\ncd ..\nmv sent-%2 inbox/%2\n"_s.arg(shell::literal(script), roundId));
}

QString readLog(const JobFolder& folder, qint64 offset)
{
    return readSubmissions(folder) + printPiece(u"log"_s, offset);
}

QString readSubmissions(const JobFolder& folder)
{
    return nameFolder(folder.path) + uR"sh(cd -- "$folder" 2>/dev/null || { echo missing; exit; }
for file in submitted-1 submitted-2 held-1 held-2 scheduler.out withdrawn; do
    [[ -f $file ]] || continue
    text=
    IFS= read -r -d '' -n 20000 text <"$file"
    printf '%s %s\n' "$file" "${text//$'\n'/$'\r'}"
done
echo log
)sh"_s;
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
        } else if (line.startsWith(u"held-%1 "_s.arg(folder.submissions.size() + 1))) {
            folder.heldBecause = text.simplified();
        } else if (line.startsWith(u"scheduler.out")) {
            folder.schedulersLastWords = text.trimmed().section(u'\n', -1);
        } else if (line.startsWith(u"withdrawn")) {
            folder.isWithdrawn = true;
        }
    }
    return folder.folderMissing ? std::optional(folder) : std::nullopt;
}

QString readFile(const JobFolder& folder, const QString& name, qint64 offset, qint64 maxBytes)
{
    return nameFolder(folder.path) +
           uR"sh(cd -- "$folder" 2>/dev/null || { echo "the job's folder is not there"; exit 1; }
file=./%1
[[ -e $file ]] || { echo 'there is no such file'; exit 1; }
[[ -f $file ]] || { echo 'it is not a regular file'; exit 1; }
[[ -r $file ]] && size=$(wc -c <"$file") || { echo 'it is not readable'; exit 1; }
echo "size $size"
((size <= %2)) || exit 0
)sh"_s.arg(shell::literal(name), QString::number(maxBytes)) +
           printPiece(uR"("$file")"_s, offset);
}

std::optional<FilePiece> filePieceIn(const QByteArray& output)
{
    const QByteArray heading = "size ";
    const qsizetype lineEnd = output.indexOf('\n');
    if (lineEnd < 0 || !output.startsWith(heading)) {
        return std::nullopt;
    }
    bool isNumber = false;
    const qint64 size = output.first(lineEnd).sliced(heading.size()).toLongLong(&isNumber);
    if (!isNumber || size < 0) {
        return std::nullopt;
    }
    return FilePiece{size, output.sliced(lineEnd + 1)};
}

QString removeFolder(const JobFolder& folder)
{
    // A workspace may come from someone else, so the folder has to prove that it is this job's.
    return nameFolder(folder.path) + uR"([[ $folder == */job-%1 && -f $folder/job.sh ]] && rm -rf -- "$folder")"_s.arg(
                                         shell::literal(folder.jobId));
}

QString tryWorkdir(const Machine& machine)
{
    return nameFolder(machine.workdir.isEmpty() ? u"."_s : machine.workdir) +
           uR"(mkdir -p -- "$folder" && cd -- "$folder" && pwd && { [[ -w . ]] || { echo 'it is not writable'; false; }; })"_s;
}

QString inFolder(const JobFolder& folder, const QString& code)
{
    return nameFolder(folder.path) + u"cd -- \"$folder\" || exit\n"_s + code;
}

} // namespace faultline::requests
