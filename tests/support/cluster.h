#pragma once

#include "tests/support/lab.h"

namespace faultline::test {

/// Runs a real Slurm with the nodes n1 and n2, behind a `Lab`. The partition "narrow" has only n1.
class Cluster
{
public:
    /// Slurm listens on every interface. So a test first starts itself anew, in a network that has only loopback.
    static void isolate(char** argv);

    Cluster();
    ~Cluster();
    Q_DISABLE_COPY_MOVE(Cluster)

    const Lab& lab() const { return m_lab; }
    /// Returns a machines-file entry whose only toolchain is gfortran 12.
    QJsonObject machine(const QJsonArray& schedulerOptions = {}) const;
    /// Runs one of Slurm's commands.
    QString ask(const QString& command) const;

private:
    Lab m_lab;
    std::array<QProcess, 4> m_servers;
};

} // namespace faultline::test
