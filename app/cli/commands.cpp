#include "app/cli/commands.h"

#include "app/cli/jobs/reducecommands.h"
#include "models/workspace/workspace.h"

#include <QGuiApplication>
#include <QLoggingCategory>

#include <array>
#include <span>

namespace faultline::cli {
namespace {

const QCommandLineOption workspaceOption({u"w"_s, u"workspace"_s},
                                         u"The workspace. Default: in the user's data folder."_s, u"FILE"_s);
const QCommandLineOption helpOption({u"h"_s, u"help"_s}, u"Show this help."_s);
const QCommandLineOption versionOption(u"version"_s, u"Show the version."_s);

QString usageOf(const Command& command)
{
    return u"faultline %1 %2"_s.arg(command.name, command.synopsis).simplified();
}

QString helpOf(const Command& command, const QList<Command>& commands)
{
    QString text = u"Usage: %1\n\n%2\n\nOptions:\n"_s.arg(usageOf(command), command.purpose);
    for (const QCommandLineOption& option : command.options + QList{workspaceOption, helpOption, versionOption}) {
        QStringList names;
        for (const QString& name : option.names()) {
            names << (name.size() == 1 ? u"-"_s : u"--"_s) + name;
        }
        text += u"  %1 %2\n"_s.arg((names.join(u", "_s) + u' ' + option.valueName()).leftJustified(22),
                                   option.description());
    }
    if (command.name.isEmpty()) {
        text += u"\nCommands, each with its own --help:\n"_s;
        for (const Command& other : commands) {
            text += u"  %1 %2\n"_s.arg(other.name.leftJustified(11), other.purpose);
        }
    }
    return text;
}

/// Removes the command's name from the arguments. It comes first, or after `-w FILE`.
Command takeCommand(QStringList& arguments, const QList<Command>& commands)
{
    const qsizetype position = arguments.value(1) == u"-w" || arguments.value(1) == u"--workspace" ? 3 : 1;
    const auto found = std::ranges::find(commands, arguments.value(position), &Command::name);
    if (found == commands.end()) {
        return windowCommand();
    }
    arguments.removeAt(position);
    return *found;
}

QString usageError(const Command& command, const QCommandLineParser& parser)
{
    const QStringList arguments = parser.positionalArguments();
    if (arguments.size() < command.fewestArguments) {
        return u"Too few arguments."_s;
    }
    if (arguments.size() > command.mostArguments) {
        return u"Unexpected argument “%1”."_s.arg(arguments[command.mostArguments]);
    }
    for (const QString& name : command.requiredOptions) {
        if (parser.value(name).trimmed().isEmpty()) {
            return u"--%1 is required."_s.arg(name);
        }
    }
    return parser.isSet(workspaceOption) && parser.value(workspaceOption).isEmpty() ? u"-w needs a file."_s : QString();
}

} // namespace

Exit run(int argc, char** argv)
{
    QStringList arguments;
    for (const char* argument : std::span(argv, argc)) {
        arguments << QString::fromLocal8Bit(argument);
    }
    const QList<Command> commands = QList{captureCommand()} + entryCommands() + findingCommands() + transferCommands() +
                                    rerunCommands() + QList{suiteCommand()} + reduceCommands() + machineCommands() +
                                    compareCommands() + QList{ticketCommand(), trackerCommand()};
    const Command command = takeCommand(arguments, commands);

    QCommandLineParser parser;
    parser.addOptions(command.options + QList{workspaceOption, helpOption, versionOption});
    const bool parsed = parser.parse(arguments);
    if (parser.isSet(helpOption)) {
        print(helpOf(command, commands));
        return Exit::Done;
    }
    if (parser.isSet(versionOption)) {
        print(u"faultline %1\n"_s.arg(QCoreApplication::applicationVersion()));
        return Exit::Done;
    }
    if (const QString error = parsed ? usageError(command, parser) : parser.errorText(); !error.isEmpty()) {
        return badUsage(u"%1\nUsage: %2"_s.arg(error, usageOf(command)));
    }

    const QString workspace = parser.isSet(workspaceOption) ? parser.value(workspaceOption) : Workspace::defaultPath();
    const Invocation call{parser, parser.positionalArguments(), workspace};
    const bool draws = command.draws && command.draws(call);
    std::array<char*, 3> words{*argv, const_cast<char*>("-platform"), const_cast<char*>("offscreen")};
    int count = draws ? 3 : 1;
    std::unique_ptr<QCoreApplication> application;
    if (!command.name.isEmpty()) {
        // Qt switches to UTF-8 by itself and warns about it. That warning must not end up in a script's error output.
        QLoggingCategory::setFilterRules(u"default.warning=false"_s);
        if (draws) {
            // A desktop's theme, such as GTK's, would look for a display.
            qunsetenv("QT_QPA_PLATFORMTHEME");
            QGuiApplication::setDesktopSettingsAware(false);
            application = std::make_unique<QGuiApplication>(count, words.data());
        } else {
            application = std::make_unique<QCoreApplication>(count, words.data());
        }
        QLoggingCategory::setFilterRules({});
    }
    return command.run(call);
}

} // namespace faultline::cli
