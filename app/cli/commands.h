#pragma once

#include "app/cli/console.h"

#include <QCommandLineParser>

/// Implements the command line, which docs/command-line.md specifies.
namespace faultline::cli {

struct Invocation {
    const QCommandLineParser& options;
    QStringList arguments; ///< The positional arguments, without the command's name.
    QString workspace;
};

struct Command {
    QString name;
    QString synopsis;
    QString purpose;
    QList<QCommandLineOption> options;
    QStringList requiredOptions;
    qsizetype fewestArguments = 0;
    qsizetype mostArguments = 0;
    Exit (*run)(const Invocation&) = nullptr;
    /// If this is set and returns true, the command can draw text and pictures. It still needs no display.
    bool (*draws)(const Invocation&) = nullptr;
};

constexpr qsizetype anyNumber = std::numeric_limits<qsizetype>::max();

QList<Command> transferCommands();
/// Returns the commands that make, change and remove findings, and undo that.
QList<Command> entryCommands();
Command captureCommand();
QList<Command> findingCommands();
QList<Command> rerunCommands();
QList<Command> machineCommands();
QList<Command> compareCommands();
Command suiteCommand();
Command ticketCommand();
/// Returns the command that lists all tickets, and asks their trackers.
Command trackerCommand();
/// Returns the command that runs when none is named. It makes its own application object, while the other commands get
/// a `QCoreApplication`, or a `QGuiApplication` if they draw.
Command windowCommand();

Exit run(int argc, char** argv);

} // namespace faultline::cli
