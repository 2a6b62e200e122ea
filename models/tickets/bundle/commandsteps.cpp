#include "models/tickets/bundle/commandsteps.h"

#include "models/domain/base/shell.h"
#include "models/domain/base/text.h"
#include "models/domain/machine/compilername.h"

namespace faultline::tickets {
namespace {

/// Splits at each separator that stands outside quotes, comments and parentheses.
QStringList splitAt(const QString& code, const QStringList& separators)
{
    static const QRegularExpression token(
        uR"(\\.|(?<!\S)#[^\n]*+|'[^']*+'|"(?:\\.|[^"\\]++)*+"|(?:&&|\|)[ \t]*+\n|&&|[;\n()])"_s,
        QRegularExpression::DotMatchesEverythingOption);
    QStringList parts;
    qsizetype start = 0;
    int depth = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(code)) {
        const QString found = match.captured();
        depth = std::max(0, depth + int(found == u"(") - int(found == u")"));
        if (depth == 0 && separators.contains(found)) {
            parts << code.sliced(start, match.capturedStart() - start).trimmed();
            start = match.capturedEnd();
        }
    }
    parts << code.sliced(start).trimmed();
    parts.removeAll(QString());
    return parts;
}

/// A report often builds and runs in one line. A line with a loop or a condition stays whole.
QStringList simpleCommandsOf(const QString& code)
{
    static const QRegularExpression compound(uR"((?:^|[;&] *)(?:if|for|while|until|case|\{) |\|\||<<)"_s);
    static const QRegularExpression prompt(u"^[$%] +"_s);
    QStringList commands;
    for (QString statement : statementsOf(code)) {
        statement.remove(prompt);
        commands << (statement.contains(compound) ? QStringList{statement} : splitAt(statement, {u"&&"_s, u";"_s}));
    }
    commands.removeIf([](const QString& command) { return command.startsWith(u'#'); });
    return commands;
}

bool onlySetsUp(const QString& statement)
{
    static const QRegularExpression form(
        uR"(\A(?:(?:module|ml|export|unset|source|\.|ulimit|spack load|conda activate) |(?:\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*+ *+)++\z))"_s);
    return statement.contains(form);
}

/// Returns the word of a statement that names a compiler, as it is written there.
QString compilerIn(const QString& statement)
{
    static const QRegularExpression command(uR"(\A(?:\w+=\S* +|time +|env +)*+(\S+) )"_s);
    const QString word = command.match(statement).captured(1);
    return languageOfCompiler(QString(word).remove(u'"').remove(u'\'')) ? word : QString();
}

bool isSourceName(const QString& word)
{
    return !word.startsWith(u'-') && compiledLanguage(word);
}

bool buildsSomething(const QString& statement)
{
    static const QRegularExpression tool(
        uR"(\A(?:\w+=\S* +)*+(?:\S*/)?(?:g?make|cmake|ninja|configure|ar|ld)(?: |\z))"_s);
    const QStringList words = shell::split(statement);
    return !compilerIn(statement).isEmpty() || statement.contains(tool) ||
           (!statement.startsWith(u"./") && std::ranges::any_of(words, isSourceName));
}

/// A checkout's harness compiles a copy under another name, and a report may call its file anything.
QString withBundledName(QString commands, const Reproducer& program)
{
    QStringList named = commands.simplified().split(u' ');
    named.removeIf([](const QString& word) { return !isSourceName(word); });
    named.removeDuplicates();
    QList<SourceFile> sources = program.files;
    sources.removeIf([](const SourceFile& file) { return !file.language(); });
    if (sources.size() != 1 || named.size() != 1) {
        return commands;
    }
    const QRegularExpression word(uR"((?<!\S)%1(?!\S))"_s.arg(QRegularExpression::escape(named.first())));
    const QString& name = sources.first().name;
    return commands.replace(word, shell::literal(name.startsWith(u'-') ? u"./"_s + name : name));
}

/// Returns the command that starts what this statement has linked, or nothing if it links no program.
QStringList runOfProduct(const QString& statement, const Reproducer& program)
{
    static const QRegularExpression stopsEarly(uR"( -(?:c|S|E|fsyntax-only|shared|cc1|fc1)(?: |\z))"_s);
    static const QRegularExpression output(uR"( -o +([^\s;&|]+))"_s);
    if (program.stopAfter != LastStep::Run || compilerIn(statement).isEmpty() || statement.contains(stopsEarly)) {
        return {};
    }
    const QString name = statement.contains(output) ? output.match(statement).captured(1) : u"a.out"_s;
    QStringList words{shell::words(program.launcher), name.contains(u'/') ? name : u"./"_s + name,
                      shell::words(program.arguments),
                      program.input.isEmpty() ? QString() : u'<' + shell::literal(program.input)};
    words.removeAll(QString());
    return {words.join(u' ')};
}

} // namespace

QStringList statementsOf(const QString& code)
{
    static const QRegularExpression hereDocument(uR"((?<!<)<<-? *['"]?[A-Za-z])"_s);
    // Quotes hide what looks like a here-document, as they do in a program's own steps.
    static const QRegularExpression quoted(uR"(\\.|(?<!<)(?<!<< )'[^']*+')"_s);
    return QString(code).remove(quoted).contains(hereDocument) ? QStringList{code.trimmed()} : splitAt(code, {u"\n"_s});
}

CommandSteps CommandSteps::ofOwnRun(const Run& run)
{
    const QString code = run.setup && run.commands.startsWith(run.setup->code) ? run.setup->code : QString();
    CommandSteps steps{.setup = statementsOf(code), .build = statementsOf(run.commands.mid(code.size()))};
    if (const QString folder = run.conditions.value_or(Conditions()).buildFolder;
        !folder.isEmpty() && steps.build.value(0).startsWith(u"mkdir -p ")) {
        steps.folder = shell::literal(folder);
        steps.entering = steps.build.takeFirst();
    }
    while (steps.build.size() > 1 && onlySetsUp(steps.build.first())) {
        steps.setup << steps.build.takeFirst();
    }
    if (run.observation.lastStep == LastStep::Run && steps.build.size() > 1) {
        steps.run << steps.build.takeLast();
        if (steps.build.last().startsWith(u"mkdir -p ./")) {
            steps.run.prepend(steps.build.takeLast());
        }
    }
    return steps;
}

CommandSteps CommandSteps::ofReport(const QString& commands, const Reproducer& program)
{
    CommandSteps steps{.build = simpleCommandsOf(withBundledName(commands, program))};
    while (!steps.build.isEmpty() && onlySetsUp(steps.build.first())) {
        steps.setup << steps.build.takeFirst();
    }
    // A report may go on to other builds, but its first run is the one that it is about.
    const auto isRun = [](const QString& statement) {
        static const QRegularExpression executable(uR"((?:^|\s)(?:\./[^\s/]|a\.out\b))"_s);
        return statement.contains(executable) && !buildsSomething(statement);
    };
    const auto firstBuild = std::ranges::find_if(std::as_const(steps.build), buildsSomething);
    auto end = std::find_if(firstBuild, steps.build.cend(), isRun);
    const bool hasRun = end != steps.build.cend();
    while (end != firstBuild && !buildsSomething(*std::prev(end))) {
        --end;
    }
    const qsizetype length = end - steps.build.cbegin();
    steps.run = steps.build.mid(length);
    steps.build.resize(length);
    if (!hasRun && length > 0 && std::ranges::all_of(steps.run, onlySetsUp)) {
        const QStringList start = runOfProduct(steps.build.last(), program);
        steps.run = start.isEmpty() ? start : steps.run + start;
    }
    return steps;
}

QString CommandSteps::text() const
{
    QStringList lines = setup + QStringList{entering} + build + run;
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QString CommandSteps::compiler() const
{
    return compilerIn(build.value(0));
}

CommandSteps CommandSteps::withOption(const QString& option) const
{
    static const QRegularExpression forOwnSteps(u"^export (FC|CC|CXX)="_s);
    CommandSteps steps = *this;
    for (const QString& statement : setup) {
        if (const QRegularExpressionMatch match = forOwnSteps.match(statement); match.hasMatch()) {
            steps.setup << u"%1+=' %2'"_s.arg(match.captured(1), option);
        }
    }
    for (QString& statement : steps.build) {
        const bool isOwnStep = statement.startsWith(u"bash -o pipefail ");
        if (!compilerIn(statement).isEmpty() ||
            (!isOwnStep && std::ranges::any_of(shell::split(statement), isSourceName))) {
            statement += u' ' + option;
        }
    }
    return steps;
}

} // namespace faultline::tickets
