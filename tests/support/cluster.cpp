#include "tests/support/cluster.h"

#include <QDir>
#include <QRandomGenerator>

#include <unistd.h>

namespace faultline::test {
namespace {

constexpr const char* isolatedMark = "FAULTLINE_TEST_IS_ISOLATED";

constexpr const char* configuration = R"(ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=@DIR/munge.socket
StateSaveLocation=@DIR/state
SlurmdSpoolDir=@DIR/spool-%n
SlurmctldPidFile=@DIR/slurmctld.pid
SlurmdPidFile=@DIR/%n.pid
SlurmctldLogFile=@DIR/slurmctld.log
SlurmdLogFile=@DIR/%n.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
ReturnToService=2
KillWait=2
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=n1 NodeHostname=localhost Port=17001
NodeName=n2 NodeHostname=localhost Port=17002
PartitionName=all Nodes=n1,n2 Default=YES
PartitionName=narrow Nodes=n1
)";

} // namespace

void Cluster::isolate(char** argv)
{
    if (qEnvironmentVariableIsSet(isolatedMark)) {
        return;
    }
    qputenv(isolatedMark, "1");
    // Without a second address, the resolver takes the network for unconfigured and gives Slurm none.
    std::vector<const char*> words{
        "unshare",
        "--net",
        "--uts",
        "--pid",
        "--kill-child",
        "--mount-proc",
        "bash",
        "-ec",
        R"(ip link set lo up; ip address add 127.0.0.2/8 dev lo; hostname localhost; "$@"; exit)",
        "bash"};
    for (; *argv; ++argv) {
        words.push_back(*argv);
    }
    words.push_back(nullptr);
    execvp(words[0], const_cast<char**>(words.data()));
    qFatal("unshare is missing");
}

Cluster::Cluster()
{
    const QString folder = m_lab.path("slurm");
    const QString config = writeFile(folder + "/slurm.conf", QString(configuration).replace("@DIR", folder).toUtf8());
    writeFile(folder + "/cgroup.conf", "CgroupPlugin=cgroup/v1\n");
    std::array<quint32, 32> key{};
    QRandomGenerator::system()->fillRange(key.data(), key.size());
    QFile::setPermissions(
        writeFile(folder + "/munge.key", QByteArray(reinterpret_cast<const char*>(key.data()), sizeof key)),
        QFile::ReadOwner);
    const auto start = [&](QProcess& server, const QString& program, const QStringList& arguments) {
        server.setStandardErrorFile(folder + "/errors", QIODevice::Append);
        server.start("/usr/sbin/" + program, arguments);
    };
    start(m_servers[0], "munged",
          {"--foreground", "--force", "--socket=" + folder + "/munge.socket", "--key-file=" + folder + "/munge.key",
           "--pid-file=" + folder + "/munge.pid", "--seed-file=" + folder + "/munge.seed"});
    if (!QTest::qWaitFor([&] { return QFile::exists(folder + "/munge.socket"); }, 20000)) {
        abandon("munged did not start; `packaging/dev test` installs it");
    }
    start(m_servers[1], "slurmctld", {"-D", "-f", config});
    start(m_servers[2], "slurmd", {"-D", "-f", config, "-N", "n1"});
    start(m_servers[3], "slurmd", {"-D", "-f", config, "-N", "n2"});
    if (!QTest::qWaitFor([&] { return ask("sinfo -h -p all -t idle -o %D || true") == "2"; }, 60000)) {
        abandon("Slurm did not start: " + readFile(folder + "/errors").right(2000));
    }
}

Cluster::~Cluster()
{
    for (QProcess& server : m_servers) {
        server.kill();
        server.waitForFinished();
    }
}

QJsonObject Cluster::machine(const QJsonArray& schedulerOptions) const
{
    QJsonObject entry = m_lab.machine();
    entry["scheduler"] = "slurm";
    entry["scheduler_options"] = schedulerOptions;
    entry["poll_seconds"] = 0.2;
    entry["setup"] = "export SLURM_CONF=" + m_lab.path("slurm/slurm.conf");
    entry["toolchains"] = QJsonArray{gfortranToolchain(12)};
    return entry;
}

QString Cluster::ask(const QString& command) const
{
    return outputOf("bash", {"-c", machine()["setup"].toString() + "; " + command});
}

} // namespace faultline::test
