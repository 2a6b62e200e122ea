#pragma once

#include "tests/support/files.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

namespace faultline::test {

/// Runs a real sshd on loopback, with keys of its own. A missing sshd or compiler fails the test, and is never a reason
/// to skip it.
class Lab
{
public:
    /// `shell` reads each command that ssh sends, as a login shell would.
    explicit Lab(const QString& shell = "/bin/bash");
    ~Lab();
    Q_DISABLE_COPY_MOVE(Lab)

    /// Returns a machines-file entry named "lab", with a CPU target and gfortran 11 and 12.
    QJsonObject machine() const;
    /// Returns the same entry with stand-ins for Slurm's commands. squeue never answers, and hangs in `path("squeue")`.
    QJsonObject machineWithHungSqueue() const;
    QString workdir() const { return m_folder.filePath("job folder"); }
    QString path(const QString& name) const { return m_folder.filePath(name); }
    qsizetype logins() const;
    void reachThrough(const Lab& gateway) const;
    void lockKey(const QString& passphrase) const;
    /// Makes the next login ask whether to trust the host.
    void forgetHostKey() const;
    /// Kills the server's end of every connection.
    void dropConnections() const;

private:
    QTemporaryDir m_folder;
    QProcess m_server;
};

/// Returns the program's output. If the program fails, so does the test.
QString outputOf(const QString& program, const QStringList& arguments);

QString gfortran(int major);
QString gfortranVersion(int major);
QJsonObject gfortranToolchain(int major);

/// Returns what a void OpenMP run of GCC on a device target says here. From release 13, libgomp refuses where it used
/// to fall back.
QString noDeviceCause();

/// Returns a loopback port that nothing listens on.
int freePort();

/// Writes the machines file of the current `Sandbox`.
void writeMachines(const QJsonArray& machines);

/// Returns true if a process is running whose working folder lies under `folder`.
bool anyProcessIn(const QString& folder);

} // namespace faultline::test
