#include "models/remote/script/recipe.h"

#include "models/domain/base/shell.h"
#include "models/domain/finding/vendor.h"
#include "models/domain/machine/compilerflags.h"
#include "models/domain/machine/fileflags.h"
#include "models/domain/program/dependencies.h"
#include "models/remote/script/compilercall.h"
#include "models/remote/script/probes.h"
#include "models/remote/script/steps.h"

namespace faultline {
namespace {

constexpr int versionSeconds = 60;
// A probe does not take the finding's limits, which may be tight on purpose.
constexpr int probeSeconds = 300;

const QString orStop = u" || return 0"_s;
// A launcher chooses the GPU itself, and would spend a program's time limit waiting for another's resources.
const QString claimForLauncher = u"claim all"_s;

QString step(StepKind kind, int seconds, const QString& command)
{
    return u"step %1 %2 %3"_s.arg(keyOf(kind), QString::number(seconds), command);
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
        if (const Language language = file.language().value_or(Language::Fortran);
            language != Language::Fortran && CompilerCall::of(recipe, language, file.flags).makesObject()) {
            QStringList words = CompilerCall::of(recipe, language, file.flags).words();
            std::ranges::transform(words, words.begin(), shell::expanding);
            words << u"-fsyntax-only -Wunknown-pragmas -Wno-error"_s << argumentFor(file);
            lines << step(StepKind::ProbePragmas, recipe.variant.check.compileSeconds, words.join(u' '));
        }
    }
    return lines;
}

QStringList variablesNamedIn(const QStringList& words)
{
    static const QRegularExpression reference(uR"(\$\{?((?!HOME\b|faultline_)[A-Za-z_]\w*))"_s);
    QStringList names;
    for (const QRegularExpressionMatch& match : reference.globalMatch(words.join(u' '))) {
        appendOnce(names, match.captured(1));
    }
    return names;
}

/// Returns the names of the variables that the shell puts into flags and into the values of other variables.
QStringList variablesNamedIn(const Recipe& recipe)
{
    QStringList words = recipe.target.env.values() + recipe.variant.extras.variables;
    for (const SourceFile& file : recipe.variant.program.files) {
        if (const std::optional<Language> language = file.language()) {
            words << CompilerCall::of(recipe, *language, file.flags).words();
        }
    }
    return variablesNamedIn(words);
}

/// Returns the step that remembers the login's variables, with all that the recipe's commands mention.
QString loginStep(const Recipe& recipe)
{
    const Reproducer& program = recipe.variant.program;
    QStringList words{u"note_login"_s};
    words << variablesNamedIn(recipe)
          << variablesNamedIn(QStringList{recipe.setup(), recipe.target.launcher, program.launcher, program.arguments,
                                          program.build, program.run});
    words.removeDuplicates();
    return words.join(u' ');
}

QString systemStep(const Recipe& recipe)
{
    const QMap<Language, QString>& compilers = recipe.install.compilers;
    const QString compiler = shell::words(compilers.value(recipe.variant.program.language));
    const bool isGcc = vendorOf(recipe.install.toolchain.family) == Vendor::Gcc && !compiler.isEmpty();
    return u"note_system %1 %2"_s.arg(isGcc ? u"gcc"_s : u"other"_s, compiler).trimmed();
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
                                     shell::words(shell::joined(CompilerCall::of(recipe, language).words())));
    }
    return lines << variables.last() << u"watch_other_compilers"_s;
}

QList<SourceFile> sourcesOf(const Reproducer& program)
{
    QList<SourceFile> sources;
    std::ranges::copy_if(program.files, std::back_inserter(sources),
                         [](const SourceFile& file) { return file.language().has_value(); });
    return sources;
}

/// Returns the files that a build must have left if it stops before the run.
QStringList productsOf(const Recipe& recipe)
{
    const Reproducer& program = recipe.variant.program;
    if (!program.build.isEmpty()) {
        return {};
    }
    if (recipe.lastStep() == LastStep::Link) {
        return {u"repro"_s};
    }
    QStringList objects;
    for (int number = 1; const SourceFile& file : sourcesOf(program)) {
        if (CompilerCall::of(recipe, file.language().value_or(program.language), file.flags).makesObject()) {
            objects << u"%1.o"_s.arg(number);
        }
        ++number;
    }
    return objects;
}

/// Returns what a Fortran driver must be told in order to link C or C++ objects.
QStringList mixedLanguageOptions(const Reproducer& program, const Toolchain& toolchain)
{
    if (program.language != Language::Fortran) {
        return {};
    }
    const bool isNvhpc = vendorOf(toolchain.family) == Vendor::Nvidia;
    QStringList options;
    if (program.uses(Language::Cxx)) {
        options << (isNvhpc ? u"-c++libs"_s : u"-lstdc++"_s);
    }
    const auto hasMainInC = [](const SourceFile& file) {
        return file.language() != Language::Fortran && hasMainProgram(file);
    };
    if ((isNvhpc || toolchain.family == u"Intel") && std::ranges::any_of(program.files, hasMainInC)) {
        options << (isNvhpc ? u"-Mnomain"_s : u"-nofor-main"_s);
    }
    return options;
}

/// Returns the path of one of the program's files as the program sees it.
QString fromRunFolder(const Reproducer& program, const QString& name)
{
    return (program.runFolder.isEmpty() ? u"./"_s : u"../"_s.repeated(program.runFolder.count(u'/') + 1)) + name;
}

} // namespace

QString Recipe::setup() const
{
    return (machine.setup + u'\n' + install.setup).trimmed();
}

QString Recipe::setupStep() const
{
    return u"begin_set_up%1; eval %2; trap - ERR; end_set_up"_s.arg(
        setup().contains(u"module") ? u" modules"_s : QString(), shell::literal(setup()));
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
    if (!variant.program.hasOwnSteps()) {
        return {};
    }
    const auto assignment = [](const QString& name, QStringList words) {
        words.replaceInStrings(QRegularExpression(u"^~/"_s), u"$HOME/"_s);
        return u"export %1=%2"_s.arg(name, shell::expanding(words.join(u' ')));
    };
    QStringList lines;
    for (const Language language : install.compilers.keys()) {
        lines << assignment(compilerVariableOf(language), CompilerCall::of(*this, language).words());
    }
    return lines << assignment(u"LDLIBS"_s, CompilerCall::of(*this, variant.program.language).libraries);
}

LastStep Recipe::lastStep() const
{
    return lastStepOf(variant, install.toolchain);
}

bool Recipe::usesGpu() const
{
    static const QRegularExpression hostDevice(u"^-fopenmp-targets=(?:x86_64|aarch64|powerpc64|ppc64)"_s);
    return usesDevice() && CompilerCall::of(*this, variant.program.language).words().filter(hostDevice).isEmpty();
}

QStringList Recipe::build() const
{
    const Reproducer& program = variant.program;
    if (!program.build.isEmpty()) {
        return {ownCode(program.build)};
    }
    const QList<SourceFile> sources = sourcesOf(program);
    const bool links = lastStep() != LastStep::Compile;
    if (sources.size() == 1 && links) {
        const SourceFile& file = sources.first();
        return {CompilerCall::of(*this, file.language().value_or(program.language), file.flags)
                    .link(argumentFor(file), u"repro"_s)};
    }
    QStringList commands;
    QStringList objects;
    QStringList archived;
    CompilerCall linker = CompilerCall::of(*this, program.language);
    const qsizetype sharedLibraries = linker.libraries.size();
    for (const SourceFile& file : sources) {
        const CompilerCall call = CompilerCall::of(*this, file.language().value_or(program.language), file.flags);
        const QString object = u"%1.o"_s.arg(commands.size() + 1);
        (isLinkedIfNeeded(file) ? archived : objects) << object;
        commands << call.compile(argumentFor(file), object);
        // A file's own libraries follow the shared ones, whole, since options among them may repeat.
        linker.libraries << call.libraries.mid(sharedLibraries);
    }
    if (links && !archived.isEmpty()) {
        objects << u"repro.a"_s;
        commands << u"ar rcs repro.a "_s + archived.join(u' ');
    }
    if (links) {
        linker.libraries << mixedLanguageOptions(program, install.toolchain);
        commands << linker.link(objects.join(u' '), u"repro"_s);
    }
    return commands;
}

QString Recipe::run() const
{
    const Reproducer& program = variant.program;
    const QString arguments = shell::words(program.arguments);
    if (!program.run.isEmpty()) {
        // The arguments are "$@" in the code.
        return withLauncher(*this, ownCode(program.run) + (arguments.isEmpty() ? QString() : u" repro "_s + arguments));
    }
    return withLauncher(*this, fromRunFolder(program, u"repro"_s) + u' ' + arguments);
}

QString Recipe::enterRunFolder() const
{
    const QString& folder = variant.program.runFolder;
    return folder.isEmpty() ? QString() : u"mkdir -p ./%1 && cd ./%1"_s.arg(shell::literal(folder));
}

QString Recipe::input() const
{
    const QString& name = variant.program.input;
    return name.isEmpty() ? QString() : shell::literal(fromRunFolder(variant.program, name));
}

QString Recipe::commands(const QString& folder) const
{
    QStringList lines{setup()};
    if (!folder.isEmpty()) {
        QStringList names;
        for (const SourceFile& file : variant.program.files) {
            appendOnce(names, shell::literal(file.name.section(u'/', 0, 0)));
        }
        const bool hasFolders =
            names.size() < variant.program.files.size() ||
            std::ranges::any_of(variant.program.files, [](const SourceFile& file) { return file.name.contains(u'/'); });
        lines << u"mkdir -p %1 && cp %3-- %2 %1 && cd %1"_s.arg(shell::literal(folder), names.join(u' '),
                                                                hasFolders ? u"-R "_s : QString());
    }
    lines << environment() << compilerVariables() << build();
    if (lastStep() == LastStep::Run) {
        lines << enterRunFolder() << run() + (input().isEmpty() ? QString() : u" <"_s + input());
    }
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QStringList Recipe::sharedSteps() const
{
    const Reproducer& program = variant.program;
    const auto buildOf = [this](const SourceFile& probe, Model model) {
        const CompilerCall call = CompilerCall::ofProbe(*this, probe, model);
        return lastStep() == LastStep::Compile ? call.compile(u"../"_s + probe.name, programOfProbe(probe))
                                               : call.link(u"../"_s + probe.name, programOfProbe(probe));
    };
    QStringList lines{loginStep(*this)};
    if (!setup().isEmpty()) {
        lines << setupStep();
    }
    const QStringList noting{u"note_surroundings"_s, usesDevice() ? u"gpu"_s : u"cpu"_s};
    lines << environment() << (noting + variablesNamedIn(*this)).join(u' ') << systemStep(*this);
    lines << versionSteps(*this);
    for (const SourceFile& probe : flagsProbes(program)) {
        lines << step(StepKind::ProbeFlags, probeSeconds, buildOf(probe, program.model));
    }
    for (const SourceFile& probe : usesDevice() ? deviceProbes(program) : QList<SourceFile>()) {
        lines << step(StepKind::ProbeCompile, probeSeconds,
                      buildOf(probe, program.model == Model::None ? Model::OpenMp : program.model));
    }
    if (const QString launcher = withLauncher(*this, {});
        !launcher.isEmpty() && !target.device && lastStep() == LastStep::Run) {
        lines << claimForLauncher << step(StepKind::ProbeLaunch, probeSeconds, launcher + u" true"_s);
    }
    return lines;
}

QStringList Recipe::runSteps(Sharing sharing) const
{
    const Check& check = variant.check;
    const Reproducer& program = variant.program;
    const QString limitMemory = u"limit_memory %1"_s.arg(check.memoryMib);
    QStringList lines{limitMemory};
    if (!program.build.isEmpty()) {
        lines << compilerWrapperSteps(*this);
    }
    for (const QString& command : build()) {
        lines << step(program.build.isEmpty() ? StepKind::Compile : StepKind::OwnBuild, check.compileSeconds, command) +
                     orStop;
    }
    if (lastStep() != LastStep::Run) {
        const QStringList products = productsOf(*this);
        if (!products.isEmpty()) {
            lines << u"has_made "_s + products.join(u' ') + orStop;
        }
        return lines << pragmaSteps(*this) << u"faultline_say built"_s;
    }
    if (program.build.isEmpty()) {
        lines << compilerWrapperSteps(*this);
    }
    if (program.run.isEmpty()) {
        lines << (program.build.isEmpty() ? u"has_program"_s
                                          : step(StepKind::ProbeProgram, probeSeconds, u"test -x repro"_s)) +
                     orStop;
    }
    lines << pragmaSteps(*this);
    if (sharing == Sharing::BuildOnly) {
        lines << u"claim alone"_s;
    } else if (!withLauncher(*this, {}).isEmpty()) {
        lines << claimForLauncher;
    } else if (usesDevice()) {
        lines << u"claim_gpu"_s;
    }
    if (usesDevice()) {
        lines << uR"(limit_memory "$faultline_free")"_s;
        for (const SourceFile& probe : deviceProbes(program)) {
            lines << step(StepKind::ProbeRun, probeSeconds,
                          withLauncher(*this, uR"("$faultline_group"/)"_s + programOfProbe(probe)));
        }
        lines << limitMemory;
    }
    if (!program.runFolder.isEmpty()) {
        lines << enterRunFolder() + u" || exit"_s;
    }
    return lines << (input().isEmpty() ? QString() : u"faultline_input=%1 "_s.arg(input())) +
                        step(StepKind::Run, check.runSeconds, run()) + orStop;
}

QList<SourceFile> Recipe::probes() const
{
    return flagsProbes(variant.program) + (usesDevice() ? deviceProbes(variant.program) : QList<SourceFile>());
}

bool Recipe::lacksOffloadOption() const
{
    const std::optional<Vendor> vendor = vendorOf(install.toolchain.family);
    if (!target.device || lastStep() == LastStep::Run || variant.program.model == Model::None ||
        !variant.program.build.isEmpty()) {
        return false;
    }
    static const QRegularExpression hostOnly(
        uR"(-foffload=disable|--offload-host-only|-(?:mp|acc)=(?:host|multicore)(?!,))"_s);
    if (build().join(u' ').contains(hostOnly)) {
        return true;
    }
    // GCC makes its device code while it links, and the other vendors' compilers choose a device without being asked.
    if (vendor != Vendor::Llvm && vendor != Vendor::Amd && (vendor != Vendor::Gcc || lastStep() != LastStep::Link)) {
        return false;
    }
    static const QRegularExpression ofFrontEnd(u"-is-(?:target-)?device$|^(?:amdgcn|nvptx|spirv?64)"_s);
    const auto choosesDevice = [](const QString& word) {
        return isOffloadOption(word) || word.contains(ofFrontEnd) || word.startsWith(u"--target") ||
               word == u"-target" || word.startsWith(u'@') || word.contains(u'$') || word.startsWith(u"--config");
    };
    return std::ranges::none_of(sourcesOf(variant.program), [&](const SourceFile& file) {
        return std::ranges::any_of(
            CompilerCall::of(*this, file.language().value_or(Language::C), file.flags).words().mid(1), choosesDevice);
    });
}

} // namespace faultline
