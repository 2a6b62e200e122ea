#include "models/remote/script/recipe.h"

#include "models/domain/finding/vendor.h"
#include "models/domain/machine/compilerflags.h"
#include "models/remote/connection/shell.h"
#include "models/remote/script/probes.h"
#include "models/remote/script/steps.h"

namespace faultline {
namespace {

constexpr int versionSeconds = 60;
// A probe does not take the finding's limits, which may be tight on purpose.
constexpr int probeSeconds = 300;

const QString orStop = u" || return 0"_s;

QString step(StepKind kind, int seconds, const QString& command)
{
    return u"step %1 %2 %3"_s.arg(keyOf(kind), QString::number(seconds), command);
}

bool isAssignment(const QString& word)
{
    static const QRegularExpression form(uR"(\A[A-Za-z_]\w*=)"_s);
    return word.contains(form);
}

/// A compiler's command as unquoted words. A linker takes from a library only what the files before it need, so the
/// libraries are kept apart, to go last.
struct Compiler {
    QStringList words;
    QStringList libraries;
};

Compiler compilerFor(const Recipe& recipe, Language language, const QString& fileFlags = {})
{
    // These options act on the libraries that follow them, so they keep their position among the libraries.
    static const QRegularExpression amongLibraries(
        uR"((?:^|,)(?:--?(?:(?:no-)?(?:whole-archive|as-needed)|(?:start|end)-group|(?:push|pop)-state|Bstatic|Bdynamic)|)"
        R"(-[()]|-l[^,]+|[^,-][^,]*\.a)(?:,|$))"_s);

    const Install& install = recipe.install;
    const Variant& variant = recipe.variant;
    QStringList setting = shell::split(recipe.setting);
    setting.removeIf(isAssignment);
    QStringList words = shell::split(install.compilers[language]) +
                        shell::split(install.flagsFor(variant.program.model).value_or(QString())) +
                        shell::split(recipe.target.flags.value(install.toolchain.family)) +
                        shell::split(variant.flags) + shell::split(variant.extras.flagsFor(install.toolchain)) +
                        setting + shell::split(fileFlags);
    Compiler compiler;
    for (qsizetype index = 0; index < words.size(); ++index) {
        const QString& word = words[index];
        if (word == u"-Xlinker" && words.value(index + 1).contains(amongLibraries)) {
            compiler.libraries << word << words[++index];
            continue;
        }
        const bool isPassedOn = words.value(index - 1).startsWith(u"-X") || words.value(index - 1) == u"-mllvm";
        const bool goesLast = word.startsWith(u"-Wl,") ? word.contains(amongLibraries) : isLibrary(word);
        if (goesLast && !isPassedOn) {
            compiler.libraries << word;
        } else {
            compiler.words << word;
        }
    }
    return compiler;
}

enum class Output { Object, Program };

QString compile(Compiler compiler, const QString& inputs, Output kind, const QString& output)
{
    std::ranges::transform(compiler.words, compiler.words.begin(), shell::expanding);
    std::ranges::transform(compiler.libraries, compiler.libraries.begin(), shell::expanding);
    const QStringList rest =
        kind == Output::Object ? QStringList{u"-c"_s, inputs} : QStringList{inputs} + compiler.libraries;
    return (compiler.words << rest << u"-o"_s << output).join(u' ');
}

/// Returns the file's name as an argument. A compiler reads a leading - as an option, and a leading @ as a file of
/// options.
QString argumentFor(const SourceFile& file)
{
    const bool misread = file.name.startsWith(u'-') || file.name.startsWith(u'@');
    return shell::literal(misread ? u"./"_s + file.name : file.name);
}

/// GCC drops a C or C++ directive that it does not know, and says so only when asked. Returns the steps that ask it.
/// They parse the program again, so they are left out where GCC is sure to know every directive.
QStringList pragmaSteps(const Recipe& recipe)
{
    const Reproducer& program = recipe.variant.program;
    if (vendorOf(recipe.install.toolchain.family) != Vendor::Gcc || !program.build.isEmpty() ||
        !hasPragmasThatGccMayDrop(program)) {
        return {};
    }
    QStringList lines;
    for (const SourceFile& file : program.files) {
        if (const Language language = compiledLanguage(file.name).value_or(Language::Fortran);
            language != Language::Fortran) {
            QStringList words = compilerFor(recipe, language, file.flags).words;
            std::ranges::transform(words, words.begin(), shell::expanding);
            words << u"-fsyntax-only -Wunknown-pragmas -Wno-error"_s << argumentFor(file);
            lines << step(StepKind::ProbePragmas, recipe.variant.check.compileSeconds, words.join(u' '));
        }
    }
    return lines;
}

/// Returns the names of the variables that the shell puts into flags and into the values of other variables.
QStringList variablesNamedIn(const Recipe& recipe)
{
    static const QRegularExpression reference(uR"(\$\{?((?!HOME\b|faultline_)[A-Za-z_]\w*))"_s);
    QStringList words = recipe.target.env.values() + recipe.variant.extras.variables;
    for (const SourceFile& file : recipe.variant.program.files) {
        if (const std::optional<Language> language = compiledLanguage(file.name)) {
            words << compilerFor(recipe, *language, file.flags).words;
        }
    }
    QStringList names;
    for (const QRegularExpressionMatch& match : reference.globalMatch(words.join(u' '))) {
        appendOnce(names, match.captured(1));
    }
    return names;
}

/// make starts a shell of its own for each line of a recipe, which `pipefail` would not reach.
bool hasPipeInMakefile(const Reproducer& program)
{
    static const QRegularExpression makefile(uR"((?:makefile[^/]*|\.mk)$)"_s, anyCase);
    static const QRegularExpression pipe(uR"(^\t.*[^|\n]\|[^|])"_s, QRegularExpression::MultilineOption);
    return std::ranges::any_of(
        program.files, [](const SourceFile& file) { return file.name.contains(makefile) && file.text.contains(pipe); });
}

QString withLauncher(const Recipe& recipe, const QString& command)
{
    const QString& own = recipe.variant.program.launcher;
    return (shell::words(own.isEmpty() ? recipe.target.launcher : own) + u' ' + command).trimmed();
}

QString ownCode(const QString& code)
{
    return u"bash -o pipefail -ec "_s + shell::literal(code);
}

/// If the toolchain has its own version command, that gives the number. Each compiler is still asked for its vendor.
QStringList versionSteps(const Recipe& recipe)
{
    const QString& own = recipe.install.versionCommand;
    QStringList lines;
    if (!own.isEmpty()) {
        lines << step(StepKind::Version, versionSeconds, u"bash -c "_s + shell::literal(own)) + orStop;
    }
    for (const auto& [language, compiler] : recipe.install.compilers.asKeyValueRange()) {
        const QString command = shell::words(compiler) + u" --version"_s;
        if (recipe.variant.program.uses(language)) {
            appendOnce(lines, own.isEmpty() ? step(StepKind::Version, versionSeconds, command) + orStop
                                            : step(StepKind::Banner, versionSeconds, command));
        }
    }
    return lines;
}

QStringList compilerWrapperSteps(const Recipe& recipe)
{
    const QStringList variables = recipe.compilerVariables();
    if (variables.isEmpty()) {
        return {};
    }
    QStringList lines;
    for (const Language language : recipe.install.compilers.keys()) {
        lines << u"lend %1 %2"_s.arg(compilerVariableOf(language),
                                     shell::words(shell::joined(compilerFor(recipe, language).words)));
    }
    return lines << variables.last() << u"watch_other_compilers"_s;
}

} // namespace

QString Recipe::setup() const
{
    return (machine.setup + u'\n' + install.setup).trimmed();
}

QStringList Recipe::environment() const
{
    QMap<QString, QString> variables = target.env;
    const QString offload = u"OMP_TARGET_OFFLOAD"_s;
    if (target.device && !variables.contains(offload) && !target.unset.contains(offload)) {
        variables[offload] = u"mandatory"_s;
    }
    for (const QString& word : variant.extras.variables + shell::split(setting)) {
        if (isAssignment(word) && !word.startsWith(u"faultline_")) {
            variables[word.section(u'=', 0, 0)] = word.section(u'=', 1);
        }
    }

    if (hasPipeInMakefile(variant.program) && !variables.contains(u"MAKEFLAGS"_s)) {
        variables[u"MAKEFLAGS"_s] = uR"(SHELL=bash .SHELLFLAGS=-o\ pipefail\ -c)"_s;
    }

    QStringList lines;
    if (!target.unset.isEmpty()) {
        lines << u"unset "_s + target.unset.join(u' ');
    }
    for (const auto& [name, value] : variables.asKeyValueRange()) {
        lines << u"export %1=%2"_s.arg(name, shell::expanding(value));
    }
    return lines;
}

QStringList Recipe::compilerVariables() const
{
    if (variant.program.build.isEmpty() && variant.program.run.isEmpty()) {
        return {};
    }
    const auto assignment = [](const QString& name, QStringList words) {
        words.replaceInStrings(QRegularExpression(u"^~/"_s), u"$HOME/"_s);
        return u"export %1=%2"_s.arg(name, shell::expanding(words.join(u' ')));
    };
    QStringList lines;
    for (const Language language : install.compilers.keys()) {
        lines << assignment(compilerVariableOf(language), compilerFor(*this, language).words);
    }
    return lines << assignment(u"LDLIBS"_s, compilerFor(*this, variant.program.language).libraries);
}

QStringList Recipe::build() const
{
    const Reproducer& program = variant.program;
    if (!program.build.isEmpty()) {
        return {ownCode(program.build)};
    }
    QStringList commands;
    QStringList objects;
    QString singleCommand;
    for (const SourceFile& file : program.files) {
        if (const std::optional<Language> language = compiledLanguage(file.name)) {
            const QString source = argumentFor(file);
            const Compiler compiler = compilerFor(*this, *language, file.flags);
            objects << u"%1.o"_s.arg(objects.size() + 1);
            commands << compile(compiler, source, Output::Object, objects.last());
            singleCommand = compile(compiler, source, Output::Program, u"repro"_s);
        }
    }
    if (objects.size() == 1) {
        return {singleCommand};
    }
    Compiler linker = compilerFor(*this, program.language);
    const qsizetype sharedLibraries = linker.libraries.size();
    for (const SourceFile& file : program.files) {
        // A file's own libraries follow the shared ones, whole, since options among them may repeat.
        linker.libraries << compilerFor(*this, program.language, file.flags).libraries.mid(sharedLibraries);
    }
    return commands << compile(linker, objects.join(u' '), Output::Program, u"repro"_s);
}

QString Recipe::run() const
{
    return withLauncher(*this, variant.program.run.isEmpty() ? u"./repro"_s : ownCode(variant.program.run));
}

QString Recipe::commands(const QString& folder) const
{
    QStringList lines{setup()};
    if (!folder.isEmpty()) {
        QStringList names;
        std::ranges::transform(variant.program.files, std::back_inserter(names),
                               [](const SourceFile& file) { return shell::literal(file.name); });
        lines << u"mkdir -p %1 && cp -- %2 %1 && cd %1"_s.arg(shell::literal(folder), names.join(u' '));
    }
    lines << environment() << compilerVariables() << build() << run();
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QStringList Recipe::sharedSteps() const
{
    const auto buildOf = [this](const SourceFile& probe) {
        return compile(compilerFor(*this, compiledLanguage(probe.name).value_or(Language::C), probe.flags),
                       u"../"_s + probe.name, Output::Program, programOfProbe(probe));
    };
    QStringList lines;
    if (!setup().isEmpty()) {
        lines << u"begin_set_up%1; eval %2; trap - ERR; end_set_up"_s.arg(
            setup().contains(u"module") ? u" modules"_s : QString(), shell::literal(setup()));
    }
    const QStringList noting{u"note_surroundings"_s, target.device ? u"gpu"_s : u"cpu"_s};
    lines << environment() << (noting + variablesNamedIn(*this)).join(u' ');
    lines << versionSteps(*this);
    for (const SourceFile& probe : flagsProbes(variant.program)) {
        lines << step(StepKind::ProbeFlags, probeSeconds, buildOf(probe));
    }
    for (const SourceFile& probe : deviceProbes(variant.program, target)) {
        lines << step(StepKind::ProbeCompile, probeSeconds, buildOf(probe)) + orStop;
    }
    if (const QString launcher = withLauncher(*this, {}); !launcher.isEmpty() && !target.device) {
        lines << step(StepKind::ProbeLaunch, probeSeconds, launcher + u" true"_s);
    }
    return lines;
}

QStringList Recipe::runSteps() const
{
    const Check& check = variant.check;
    const Reproducer& program = variant.program;
    QStringList lines;
    for (const SourceFile& probe : deviceProbes(variant.program, target)) {
        lines << step(StepKind::ProbeRun, probeSeconds,
                      withLauncher(*this, uR"("$faultline_group"/)"_s + programOfProbe(probe)));
    }
    lines << u"limit_memory %1"_s.arg(check.memoryMib);
    if (!program.build.isEmpty()) {
        lines << compilerWrapperSteps(*this);
    }
    for (const QString& command : build()) {
        lines << step(program.build.isEmpty() ? StepKind::Compile : StepKind::OwnBuild, check.compileSeconds, command) +
                     orStop;
    }
    if (program.build.isEmpty()) {
        lines << compilerWrapperSteps(*this);
    }
    if (program.run.isEmpty()) {
        lines << (program.build.isEmpty() ? u"has_program"_s
                                          : step(StepKind::ProbeProgram, probeSeconds, u"test -x repro"_s)) +
                     orStop;
    }
    return lines << pragmaSteps(*this) << step(StepKind::Run, check.runSeconds, run()) + orStop;
}

QList<SourceFile> Recipe::probes() const
{
    return flagsProbes(variant.program) + deviceProbes(variant.program, target);
}

} // namespace faultline
