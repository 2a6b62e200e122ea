#include "models/remote/recipe.h"

#include "models/remote/shell.h"

#include <QResource>

namespace faultline {
namespace {

constexpr int versionSeconds = 60;
// A probe does not take the finding's limits, which may be tight on purpose.
constexpr int probeSeconds = 300;

QString suffixOf(Language language)
{
    return language == Language::Fortran ? u".f90"_s : language == Language::C ? u".c"_s : u".cpp"_s;
}

/// One for each model that the program has directives of. Compiling it is the whole test.
QList<SourceFile> flagsProbes(const Facts& facts)
{
    const bool fortran = facts.language == Language::Fortran;
    QList<SourceFile> probes;
    for (const Model model : modelsInDirectives(facts.files, facts.language)) {
        if (facts.model == model || facts.model == Model::Both) {
            probes << SourceFile{
                u"flags-"_s + keyOf(model) + (fortran ? u".F90"_s : suffixOf(facts.language)),
                u"#ifndef _%1\n#error %2\n#endif\n%3\n"_s.arg(labelOf(model).toUpper(), directivesOff,
                                                              fortran ? u"      end"_s : u"int faultline_probe;"_s)};
        }
    }
    return probes;
}

QList<SourceFile> deviceProbes(const Recipe& recipe)
{
    const Facts& facts = recipe.finding.facts;
    QList<SourceFile> probes;
    for (const Model model : {Model::OpenMp, Model::OpenAcc}) {
        if (recipe.target.device && (facts.model == model || facts.model == Model::Both)) {
            const QString stem = u"probe-"_s + keyOf(model);
            probes << SourceFile{stem + suffixOf(facts.language),
                                 jobResource(stem + (facts.language == Language::Fortran ? u".f90"_s : u".c"_s))};
        }
    }
    return probes;
}

enum class Output { Object, Program };

QString compile(const Recipe& recipe, Language language, const QString& inputs, Output kind, const QString& output)
{
    const Install& install = recipe.install;
    QStringList words = shell::split(install.compilers[language]) +
                        shell::split(install.flagsFor(recipe.finding.facts.model).value_or(QString())) +
                        shell::split(recipe.target.flags.value(install.toolchain.family)) +
                        shell::split(recipe.finding.values.flags);
    // A linker takes from a library only what the files before it need.
    static const QRegularExpression library(uR"(^-l(?!ist\b)\S|^[^-].*\.a$)"_s);
    QStringList libraries = kind == Output::Program ? words.filter(library) : QStringList();
    words.removeIf([](const QString& word) { return word.contains(library); });
    std::ranges::transform(words, words.begin(), shell::expanding);
    std::ranges::transform(libraries, libraries.begin(), shell::expanding);
    if (kind == Output::Object) {
        words << u"-c"_s;
    }
    return (words << inputs << libraries << u"-o"_s << output).join(u' ');
}

QStringList build(const Recipe& recipe)
{
    QStringList commands;
    QStringList objects;
    QString source;
    for (const SourceFile& file : recipe.finding.facts.files) {
        if (const std::optional<Language> language = compiledLanguage(file.name)) {
            // A compiler reads a leading - as an option, and a leading @ as a file of options.
            const bool misread = file.name.startsWith(u'-') || file.name.startsWith(u'@');
            source = shell::literal(misread ? u"./"_s + file.name : file.name);
            objects << u"%1.o"_s.arg(objects.size() + 1);
            commands << compile(recipe, *language, source, Output::Object, objects.last());
        }
    }
    const bool single = objects.size() == 1;
    const QString link = compile(recipe, recipe.finding.facts.language, single ? source : objects.join(u' '),
                                 Output::Program, u"repro"_s);
    return single ? QStringList{link} : commands << link;
}

QStringList environment(const MachineTarget& target)
{
    QMap<QString, QString> variables = target.env;
    const QString offload = u"OMP_TARGET_OFFLOAD"_s;
    if (target.device && !variables.contains(offload) && !target.unset.contains(offload)) {
        variables[offload] = u"mandatory"_s;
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

QStringList versionCommands(const Recipe& recipe)
{
    if (!recipe.install.versionCommand.isEmpty()) {
        return {u"bash -c "_s + shell::literal(recipe.install.versionCommand)};
    }
    QStringList commands;
    for (const SourceFile& file : recipe.finding.facts.files) {
        if (const std::optional<Language> language = compiledLanguage(file.name)) {
            appendOnce(commands, shell::words(recipe.install.compilers[*language]) + u" --version"_s);
        }
    }
    return commands;
}

} // namespace

QString Recipe::commands() const
{
    QStringList lines = QStringList{install.setup} << environment(target) << build(*this) << u"./repro"_s;
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QStringList Recipe::steps(const QString& folder, const QString& sources) const
{
    const Check& check = finding.values.check;
    const Language language = finding.facts.language;
    const QString orStop = u" || return 0"_s;
    const auto step = [](QStringView name, int seconds, const QString& command) {
        return u"step %1 %2 %3"_s.arg(name, QString::number(seconds), command);
    };
    QStringList lines;
    if (!install.setup.isEmpty()) {
        lines << u"set_up "_s + shell::literal(install.setup);
    }
    lines << environment(target) << u"build_in %1 %2"_s.arg(folder, sources);
    for (const QString& command : versionCommands(*this)) {
        lines << step(u"version", versionSeconds, command) + orStop;
    }
    for (const SourceFile& probe : flagsProbes(finding.facts)) {
        lines << step(u"probe-flags", probeSeconds,
                      compile(*this, language, u"../"_s + probe.name, Output::Object, u"../probe.o"_s));
    }
    for (const SourceFile& probe : deviceProbes(*this)) {
        lines << step(u"probe-compile", probeSeconds,
                      compile(*this, language, u"../"_s + probe.name, Output::Program, u"../probe"_s)) +
                     orStop
              << step(u"probe-run", probeSeconds, u"../probe"_s);
    }
    for (const QString& command : build(*this)) {
        lines << step(u"compile", check.compileSeconds, command) + orStop;
    }
    return lines << u"[ -x repro ]"_s + orStop << step(u"run", check.runSeconds, u"./repro"_s) + orStop;
}

QList<SourceFile> Recipe::probes() const
{
    return flagsProbes(finding.facts) + deviceProbes(*this);
}

QString jobResource(const QString& name)
{
    return QString::fromUtf8(QResource(u":/jobs/"_s + name).uncompressedData());
}

} // namespace faultline
