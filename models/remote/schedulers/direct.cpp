#include "models/remote/schedulers/direct.h"

#include "models/remote/connection/shell.h"

namespace faultline {
namespace {

// A process id can be reused, and means nothing on another login node. The job's leader is known by its working folder.
const QString findLeader = uR"sh(IFS=: read -r node leader name <<<%1
alive() { [[ $(readlink "/proc/$leader/cwd") == */"$name" ]]; }
elsewhere() { [[ $node != "$(uname -n)" ]]; }
)sh"_s;

} // namespace

QString DirectScheduler::submit(const QString&) const
{
    // A subshell that stayed would hold the reply's pipe open. exec closes it.
    return uR"sh(set -m; (trap '' HUP; exec bash -c 'bash start.sh; :') >/dev/null 2>&1 & echo "$(uname -n):$!:${PWD##*/}")sh"_s;
}

QString DirectScheduler::idIn(const QString& output) const
{
    static const QRegularExpression id(uR"(^[^:\s]+:\d+:\S+$)"_s, QRegularExpression::MultilineOption);
    return id.match(output).captured();
}

QString DirectScheduler::query(const QStringList& ids) const
{
    QString script;
    for (const QString& id : ids) {
        script += findLeader.arg(shell::literal(id)) + u"elsewhere || alive || echo \"ended $name\"\n"_s;
    }
    return script;
}

QList<QueueState> DirectScheduler::statesIn(const QString& output, const QStringList& ids) const
{
    QList<QueueState> states;
    for (const QString& id : ids) {
        const bool ended = output.split(u'\n').contains(u"ended "_s + id.section(u':', -1));
        states << QueueState{ended ? QueueState::Kind::Ended : QueueState::Kind::Running};
    }
    return states;
}

QString DirectScheduler::cancel(const QString& id) const
{
    return findLeader.arg(shell::literal(id)) +
           uR"sh(if elsewhere; then echo "it runs on $node, and this login reached $(uname -n)"; exit 1; fi
alive || exit 0
kill -TERM -- "-$leader"
for _ in 1 2 3 4 5; do
    kill -0 -- "-$leader" 2>/dev/null || exit 0
    sleep 0.2
done
kill -KILL -- "-$leader" 2>/dev/null
exit 0
)sh"_s;
}

QString DirectScheduler::dryRun() const
{
    return u"echo 'none: jobs run where the login lands'"_s;
}

} // namespace faultline
