#pragma once

#include "models/domain/machine.h"

#include <QDateTime>

/// The user's machines file. It belongs to no workspace, because it holds commands that will run.
namespace faultline::machines {

QString filePath();

/// The machines in the file. Where there is no file: this computer, with the compilers on PATH.
Result<QList<Machine>> load();

/// Changes whenever the file does.
QDateTime lastChange();

Result<Machine> named(const QList<Machine>& machines, const QString& name);

/// The file's text, or where there is no file, one that describes this computer.
Result<QString> text();

/// Refuses text that `load` would refuse.
Result<> save(const QString& text);

} // namespace faultline::machines
