#pragma once

#include "models/domain/machine/machine.h"

#include <QDateTime>

/// The user's machines file. It belongs to no workspace, because it holds commands that will run.
namespace faultline::machines {

QString filePath();

/// The machines in the file. Where there is no file: this computer, with the compilers on PATH.
Result<QList<Machine>> load();

/// Changes whenever the file does.
QDateTime lastChange();

/// The machines that the file describes, which say which runs are still current.
struct Configured {
    QList<Machine> machines;
    QString digest; ///< Of the file. Empty without one.
    QString error;  ///< Why the file cannot be read now, if it cannot.
};
/// Unlike `load`, it starts no compiler. While the file cannot be read, it gives what this thread last read.
Configured configured();

Result<Machine> named(const QList<Machine>& machines, const QString& name);

/// The file's text, or where there is no file, one that describes this computer.
Result<QString> text();

/// Refuses text that `load` would refuse.
Result<> save(const QString& text);

using Change = std::function<Result<>(QList<Machine>& machines)>;
/// Changes the machines that the file has now. A file with comments is first copied beside itself, since they are lost.
Result<> change(const Change& change);
/// A change to one machine.
Change to(const QString& name, std::function<void(Machine&)> change);

/// Hosts in the user's ssh configuration.
QStringList sshHosts();

} // namespace faultline::machines
