#include "models/remote/script/recipe.h"

#include "models/domain/finding/vendor.h"
#include "models/remote/connection/setup.h"
#include "models/remote/connection/shell.h"

namespace faultline {
namespace {

constexpr int versionSeconds = 60;
// A probe does not take the finding's limits, which may be tight on purpose.
constexpr int probeSeconds = 300;

const QString orStop = u" || return 0"_s;

QString step(QStringView name, int seconds, const QString& command)
{
    return u"step %1 %2 %3"_s.arg(name, QString::number(seconds), command);
}

bool isAssignment(const QString& word)
{
    static const QRegularExpression form(uR"(\A[A-Za-z_]\w*=)"_s);
    return word.contains(form);
}

/// An empty program, with the flags of the file that it stands for. It builds only if the file's directives are on.
SourceFile flagsProbe(Language language, std::optional<Model> model, const QString& fileFlags)
{
    const bool fortran = language == Language::Fortran;
    const QString guard =
        model ? u"#ifndef _%1\n#error %2\n#endif\n"_s.arg(labelOf(*model).toUpper(), directivesOff) : QString();
    return {u"flags-"_s + (model ? keyOf(*model) : u"plain"_s) + (fortran ? u".F90"_s : usualEnding(language)),
            guard + (fortran ? u"      end\n"_s : u"int main(void) { return 0; }\n"_s), fileFlags};
}

/// Returns the file whose language and flags apply to this one's directives. For a header or an include file, that is
/// the file that includes it, unless there are several with different flags.
const SourceFile& compiledAs(const SourceFile& file, const QList<SourceFile>& files)
{
    const SourceFile* current = &file;
    for (qsizetype depth = 0; depth < files.size() && !compiledLanguage(current->name); ++depth) {
        const auto includesIt = [&](const SourceFile& other) { return includes(other, current->name); };
        const auto includer = std::ranges::find_if(files, includesIt);
        const auto differs = [&](const SourceFile& other) {
            return includesIt(other) && other.flags != includer->flags;
        };
        if (includer == files.end() || std::ranges::any_of(files, differs)) {
            break;
        }
        current = &*includer;
    }
    return *current;
}

/// Directives of another model than the program's may be off on purpose, unless the program has no others.
QList<SourceFile> flagsProbes(const Reproducer& program)
{
    const bool hasChosenModel = modelsInDirectives(program.files, program.language).contains(program.model);
    QList<SourceFile> probes;
    for (const SourceFile& file : program.files) {
        for (const Model model : modelsInDirectives({file}, program.language)) {
            if (program.model == model || !hasChosenModel) {
                const SourceFile& unit = compiledAs(file, program.files);
                appendOnce(probes,
                           flagsProbe(compiledLanguage(unit.name).value_or(program.language), model, unit.flags));
            }
        }
    }
    return probes.isEmpty() ? QList{flagsProbe(program.language, {}, {})} : probes;
}

/// There is one for the language that links the program, and one for each other language that has directives.
QList<SourceFile> deviceProbes(const Recipe& recipe)
{
    const Reproducer& program = recipe.variant.program;
    QList<SourceFile> probes;
    for (const Model model : {Model::OpenMp, Model::OpenAcc}) {
        if (!recipe.target.device || (program.model != model && program.model != Model::Both)) {
            continue;
        }
        for (const Language language : {Language::Fortran, Language::Cxx, Language::C}) {
            const auto offloading = std::ranges::find_if(program.files, [&](const SourceFile& file) {
                return compiledLanguage(compiledAs(file, program.files).name) == language &&
                       modelsInDirectives({file}, language).contains(model);
            });
            if (offloading != program.files.end() || language == program.language) {
                probes << deviceProbe(language, model);
                probes.last().flags =
                    offloading == program.files.end() ? QString() : compiledAs(*offloading, program.files).flags;
            }
        }
    }
    return probes;
}

QString programOfProbe(const SourceFile& probe)
{
    return QString(probe.name).replace(u'.', u'-');
}

/// Unquoted words. A linker takes from a library only what the files before it need, so libraries stand apart.
struct Compiler {
    QStringList words;
    QStringList libraries;
};

Compiler compilerFor(const Recipe& recipe, Language language, const QString& fileFlags = {})
{
    static const QRegularExpression library(uR"(^-l(?!ist\b)\S|^[^-].*\.(?:a|so(?:\.\d+)*)$)"_s);
    // These act on the libraries that follow them, so they keep their place among those.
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
        const bool goesLast = word.startsWith(u"-Wl,") ? word.contains(amongLibraries) : word.contains(library);
        (goesLast && !isPassedOn ? compiler.libraries : compiler.words) << word;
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

/// A compiler reads a leading - as an option, and a leading @ as a file of options.
QString argumentFor(const SourceFile& file)
{
    const bool misread = file.name.startsWith(u'-') || file.name.startsWith(u'@');
    return shell::literal(misread ? u"./"_s + file.name : file.name);
}

/// GCC drops a C or C++ directive that it does not know, and says so only when asked. Asking parses the program again,
/// so it is left out where all directives are those of OpenMP 4.5 and OpenACC 2.0, which GCC has known since release 6.
QStringList pragmaProbes(const Recipe& recipe)
{
    static const QRegularExpression newer(
        uR"((?:#\s*pragma\s+|_Pragma\s*\(\s*"\s*)(?:omp\s+(?!(?:parallel|for|simd|sections?|single|master|critical|barrier|)"
        R"(atomic|flush|ordered|threadprivate|task(?:loop|group|wait|yield)?|target|teams|distribute|cancel|declare|end)\b)|)"
        R"(acc\s+(?!(?:parallel|kernels|data|enter|exit|host_data|loop|cache|atomic|declare|update|wait|routine)\b))\S)"_s);
    const Reproducer& program = recipe.variant.program;
    const auto hasNewer = [](const SourceFile& file) { return file.text.contains(newer); };
    if (vendorOf(recipe.install.toolchain.family) != Vendor::Gcc || !program.build.isEmpty() ||
        std::ranges::none_of(program.files, hasNewer)) {
        return {};
    }
    QStringList lines;
    for (const SourceFile& file : program.files) {
        if (const Language language = compiledLanguage(file.name).value_or(Language::Fortran);
            language != Language::Fortran) {
            QStringList words = compilerFor(recipe, language, file.flags).words;
            std::ranges::transform(words, words.begin(), shell::expanding);
            words << u"-fsyntax-only -Wunknown-pragmas -Wno-error"_s << argumentFor(file);
            lines << step(u"probe-pragmas", recipe.variant.check.compileSeconds, words.join(u' '));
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

QString launched(const Recipe& recipe, const QString& command)
{
    const QString& own = recipe.variant.program.launcher;
    return (shell::words(own.isEmpty() ? recipe.target.launcher : own) + u' ' + command).trimmed();
}

QString ownCode(const QString& code)
{
    return u"bash -o pipefail -ec "_s + shell::literal(code);
}

/// A toolchain's own version command gives the number. Each compiler is still asked, for its vendor.
QStringList versionSteps(const Recipe& recipe)
{
    const QString& own = recipe.install.versionCommand;
    QStringList lines;
    if (!own.isEmpty()) {
        lines << step(u"version", versionSeconds, u"bash -c "_s + shell::literal(own)) + orStop;
    }
    for (const auto& [language, compiler] : recipe.install.compilers.asKeyValueRange()) {
        const QString command = shell::words(compiler) + u" --version"_s;
        if (recipe.variant.program.uses(language)) {
            appendOnce(lines, own.isEmpty() ? step(u"version", versionSeconds, command) + orStop
                                            : step(u"banner", versionSeconds, command));
        }
    }
    return lines;
}

QStringList lendingSteps(const Recipe& recipe)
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
    QString alone;
    for (const SourceFile& file : program.files) {
        if (const std::optional<Language> language = compiledLanguage(file.name)) {
            const QString source = argumentFor(file);
            const Compiler compiler = compilerFor(*this, *language, file.flags);
            objects << u"%1.o"_s.arg(objects.size() + 1);
            commands << compile(compiler, source, Output::Object, objects.last());
            alone = compile(compiler, source, Output::Program, u"repro"_s);
        }
    }
    if (objects.size() == 1) {
        return {alone};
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
    return launched(*this, variant.program.run.isEmpty() ? u"./repro"_s : ownCode(variant.program.run));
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
        lines << step(u"probe-flags", probeSeconds, buildOf(probe));
    }
    for (const SourceFile& probe : deviceProbes(*this)) {
        lines << step(u"probe-compile", probeSeconds, buildOf(probe)) + orStop;
    }
    if (const QString launcher = launched(*this, {}); !launcher.isEmpty() && !target.device) {
        lines << step(u"probe-launch", probeSeconds, launcher + u" true"_s);
    }
    return lines;
}

QStringList Recipe::ownSteps() const
{
    const Check& check = variant.check;
    const Reproducer& program = variant.program;
    QStringList lines;
    for (const SourceFile& probe : deviceProbes(*this)) {
        lines << step(u"probe-run", probeSeconds, launched(*this, uR"("$faultline_group"/)"_s + programOfProbe(probe)));
    }
    lines << u"limit_memory %1"_s.arg(check.memoryMib);
    if (!program.build.isEmpty()) {
        lines << lendingSteps(*this);
    }
    for (const QString& command : build()) {
        lines << step(program.build.isEmpty() ? u"compile" : u"own-build", check.compileSeconds, command) + orStop;
    }
    if (program.build.isEmpty()) {
        lines << lendingSteps(*this);
    }
    if (program.run.isEmpty()) {
        lines << (program.build.isEmpty() ? u"has_program"_s
                                          : step(u"probe-program", probeSeconds, u"test -x repro"_s)) +
                     orStop;
    }
    return lines << pragmaProbes(*this) << step(u"run", check.runSeconds, run()) + orStop;
}

QList<SourceFile> Recipe::probes() const
{
    return flagsProbes(variant.program) + deviceProbes(*this);
}

SourceFile deviceProbe(Language language, Model model)
{
    const QString stem = u"probe-"_s + keyOf(model);
    return {stem + usualEnding(language), jobResource(stem + (language == Language::Fortran ? u".f90"_s : u".c"_s))};
}

} // namespace faultline
