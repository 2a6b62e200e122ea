#include "models/domain/machine/machine.h"

namespace faultline {
namespace {

bool buildsFor(const Install& install, const QString& target)
{
    return !install.targets || install.targets->contains(target);
}

bool compiles(const Install& install, const QList<SourceFile>& files)
{
    return languageOf(files) && std::ranges::all_of(files, [&](const SourceFile& file) {
               const std::optional<Language> language = file.language();
               return !language || (install.compilers.contains(*language) &&
                                    !(install.toolchain.family == u"GCC" && isKernelLanguageOrIr(file.name)));
           });
}

/// CCE has OpenACC for Fortran only.
bool hasModel(const Toolchain& toolchain, const Reproducer& program)
{
    const bool needsOpenAcc = program.model == Model::OpenAcc || program.model == Model::Both;
    return toolchain.family != u"CCE" || !needsOpenAcc || program.language == Language::Fortran;
}

} // namespace

QString flagsKeyOf(std::pair<Model, Language> scope)
{
    return keyOf(scope.first) + u'/' + compilerVariableOf(scope.second).toLower();
}

std::optional<std::pair<Model, Language>> modelAndLanguageIn(const QString& flagsKey)
{
    for (const Model model : {Model::OpenMp, Model::OpenAcc}) {
        for (const EnumName<Language>& language : enumNames(Language{})) {
            if (flagsKeyOf({model, language.value}) == flagsKey) {
                return std::pair(model, language.value);
            }
        }
    }
    return std::nullopt;
}

std::optional<QString> Install::flagsFor(Model model, Language language) const
{
    if (model == Model::None) {
        return QString();
    }
    const auto own = [&](Model one) { return languageFlags.value({one, language}, flags.value(one)); };
    if (model == Model::Both && flags.contains(Model::OpenMp) && flags.contains(Model::OpenAcc)) {
        return own(Model::OpenMp) + u' ' + own(Model::OpenAcc);
    }
    return flags.contains(model) ? std::optional(own(model)) : std::nullopt;
}

const Install* Machine::installFor(const CellKey& cellKey, const Reproducer& program) const
{
    const auto found = std::ranges::find_if(installs, [&](const Install& install) {
        return install.toolchain == cellKey.toolchain && buildsFor(install, cellKey.target) &&
               install.flagsFor(program.model, program.language) && compiles(install, program.files) &&
               hasModel(install.toolchain, program);
    });
    return found == installs.end() || !targetNamed(cellKey.target) ? nullptr : &*found;
}

const MachineTarget* Machine::targetNamed(const QString& targetName) const
{
    const auto found = std::ranges::find(targets, targetName, &MachineTarget::name);
    return found == targets.end() ? nullptr : &*found;
}

std::optional<MachineSetup> Machine::setupFor(const CellKey& cellKey, const Reproducer& program) const
{
    const Install* install = installFor(cellKey, program);
    if (!install) {
        return std::nullopt;
    }
    const MachineTarget& target = *targetNamed(cellKey.target);
    MachineSetup result{.code = (setup + u'\n' + install->setup).trimmed(),

                        .targetFlags = target.flags.value(cellKey.toolchain.family).simplified(),
                        .variables = target.unset,
                        .launcher = program.launcher.isEmpty() ? target.launcher.simplified() : QString(),
                        .device = target.device};
    result.variables.sort();
    for (const auto& [variable, value] : target.env.asKeyValueRange()) {
        result.variables << variable + u'=' + value;
    }
    const auto flagsOf = [&](Language language) {
        return install->flagsFor(program.model, language).value_or(QString()).simplified();
    };
    QStringList flags{flagsOf(program.language)};
    for (const auto& [language, compiler] : install->compilers.asKeyValueRange()) {
        if (program.uses(language)) {
            result.compilers << compiler.simplified();
            appendOnce(flags, flagsOf(language));
        }
    }
    result.toolchainFlags = flags.join(u' ');
    return result;
}

QList<CellKey> Machine::cellsFor(const Reproducer& program) const
{
    QList<CellKey> cellKeys;
    for (const Install& install : installs) {
        for (const MachineTarget& target : targets) {
            if (const CellKey cellKey{install.toolchain, target.name}; installFor(cellKey, program) == &install) {
                cellKeys << cellKey;
            }
        }
    }
    return cellKeys;
}

QString projectOf(const Machine& machine)
{
    // Flux also takes a bank as an attribute, as in --setattr=system.bank=abc.
    static const QRegularExpression account(
        uR"((?:^-A\n?|^--(?:account|bank)[=\n]|^(?:--setattr=|-S)?(?:system\.)?bank=)([^\s{]+)$)"_s,
        QRegularExpression::MultilineOption);
    return machine.project.isEmpty() ? account.match(machine.schedulerOptions.join(u'\n')).captured(1)
                                     : machine.project;
}

} // namespace faultline
