#pragma once

#include "models/tickets/bundle/commandsteps.h"

namespace faultline::tickets {

/// Returns an `export` for each variable that the run took from its login and may have depended on. It leaves out what
/// the commands set themselves, what modules set, and the scheduler's choice of a GPU.
QStringList inheritedExports(const Run& run, const Reproducer& program);
/// Returns the variables that the commands took from the login, but whose values the run did not record.
QStringList withheldVariablesOf(const Run& run);
/// Returns true if the statement, which is one of `inheritedExports`, could have a file of the bundle run as a program.
bool mayRedirectTools(const QString& statement);

/// Returns the variables that the statements use before they set them, apart from those that every shell has.
QStringList unsetVariablesIn(const QStringList& statements);

/// Returns true if the code loads modules or reads a script, either of which may set any variable.
bool loadsModules(const QString& code);

} // namespace faultline::tickets
