#include "models/remote/directscheduler.h"

namespace faultline {
namespace {

constexpr double defaultPollSeconds = 0.25;

// A process id can be reused, and means nothing on another login node. The job's leader is known by its working folder.
const QString findLeader = uR"sh(read -r node leader <leader || exit %1
alive() { [ "/proc/$leader/cwd" -ef . ]; }
elsewhere() { [ "$node" != "$(uname -n)" ]; }
)sh"_s;

} // namespace

DirectScheduler::DirectScheduler(const Machine& machine)
    : m_remote(!machine.ssh.isEmpty()), m_pollInterval(qRound(machine.pollSeconds.value_or(defaultPollSeconds) * 1000))
{
}

QString DirectScheduler::start() const
{
    // Over ssh only a login shell has `module`. On this computer one would replace the user's own PATH.
    return uR"sh(set -m
(trap '' HUP; bash %1 "$PWD/job.sh"; :) >log 2>&1 </dev/null &
echo "$(uname -n) $!" >leader
)sh"_s.arg(m_remote ? u"--login"_s : QString());
}

QString DirectScheduler::mayBeRunning() const
{
    return findLeader.arg(1) + u"elsewhere || alive"_s;
}

QString DirectScheduler::cancel() const
{
    return findLeader.arg(0) +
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

} // namespace faultline
