#pragma once

#include "models/domain/program/reproducer.h"

namespace faultline::tickets {

/// A cell's commands, divided so that a script can tell a failed set-up from a failed build or run. Each item of a list
/// is one bash statement, which may have several lines.
struct CommandSteps {
    QStringList setup; ///< These load modules and set variables.
    QString folder;    ///< If this is set, the bug needs the program to be built in this folder.
    QString entering;  ///< This statement copies the program to that folder.
    QStringList build;
    QStringList run; ///< This is empty for a program that is only built.

    /// Divides the commands of a run that Faultline made.
    static CommandSteps ofOwnRun(const Run& run);
    /// Divides commands from a page, a report or a checkout. They get the name of the program's file if they use
    /// another, and a line that runs the program if they have none.
    static CommandSteps ofReport(const QString& commands, const Reproducer& program);

    /// Returns the commands as a person would type them.
    QString text() const;
    /// Returns the word that starts the compiler, if the commands show it.
    QString compiler() const;
    /// Returns a copy in which each call of a compiler also has this option.
    CommandSteps withOption(const QString& option) const;
};

/// Splits bash code at those line ends that are not quoted or continued.
QStringList statementsOf(const QString& code);

} // namespace faultline::tickets
