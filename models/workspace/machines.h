#pragma once

#include "models/domain/machine/machine.h"

#include <QDateTime>

/// Returns the path of the user's machines file. It belongs to no workspace, because it holds commands that will run.
namespace faultline::machines {

QString filePath();
/// Returns the path of another of the user's files, in the same folder.
QString fileBeside(const QString& name);

/// Returns the machines in the file. If there is no file, it returns this computer with the compilers on PATH.
Result<QList<Machine>> load();

/// Returns a time that changes whenever the file does.
QDateTime lastChange();

/// Holds the machines that the file describes. They determine which runs are still current.
struct Configured {
    QList<Machine> machines;
    QString digest; ///< This is the file's hash. It is empty if there is no file.
    QString error;  ///< This says why the file cannot be read, if it cannot.
};
/// Returns the configured machines. Unlike `load`, it starts no compiler. While the file cannot be read, it returns
/// what this thread last read.
Configured configured();

Result<Machine> named(const QList<Machine>& machines, const QString& name);

/// Returns the file's text. If there is no file, it returns a text that describes this computer.
Result<QString> text();

/// Saves the text as the machines file, unless `load` would refuse it.
Result<> save(const QString& text);

using Change = std::function<Result<>(QList<Machine>& machines)>;
/// Applies a change to the machines in the file. Comments are lost, so a file that has any is first backed up beside
/// itself.
Result<> change(const Change& change);
/// Returns a change that applies to the machine with this name.
Change to(const QString& name, std::function<void(Machine&)> change);

/// Returns a change that gives the machine of this name these targets and toolchains, or adds the machine.
Change toEntriesOf(const Machine& machine);

/// Returns a new entry for a host, which is empty for this computer. Its name is short, and none of these machines has
/// it.
Machine entryFor(const QString& host, const QList<Machine>& machines);

/// Returns the hosts in the user's ssh configuration.
QStringList sshHosts();

} // namespace faultline::machines
