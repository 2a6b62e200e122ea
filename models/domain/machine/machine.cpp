#include "models/domain/machine/machine.h"

#include <array>

namespace faultline {
namespace {

bool buildsFor(const Install& install, const QString& target)
{
    return !install.targets || install.targets->contains(target);
}

bool compiles(const Install& install, const QList<SourceFile>& files)
{
    return languageOf(files) && std::ranges::all_of(files, [&](const SourceFile& file) {
               const std::optional<Language> language = compiledLanguage(file.name);
               return !language || install.compilers.contains(*language);
           });
}

} // namespace

Words<SchedulerKind> wordsOf(SchedulerKind)
{
    static constexpr auto words = std::to_array<Word<SchedulerKind>>({
        {SchedulerKind::Direct, u"direct", u"direct"},
        {SchedulerKind::Slurm, u"slurm", u"Slurm"},
        {SchedulerKind::Flux, u"flux", u"Flux"},
    });
    return words;
}

std::optional<QString> Install::flagsFor(Model model) const
{
    if (model == Model::Both && flags.contains(Model::OpenMp) && flags.contains(Model::OpenAcc)) {
        return flags[Model::OpenMp] + u' ' + flags[Model::OpenAcc];
    }
    return flags.contains(model) ? std::optional(flags[model]) : std::nullopt;
}

const Install* Machine::installFor(const Place& place, const Reproducer& program) const
{
    const auto found = std::ranges::find_if(installs, [&](const Install& install) {
        return install.toolchain == place.toolchain && buildsFor(install, place.target) &&
               install.flagsFor(program.model) && compiles(install, program.files);
    });
    return found == installs.end() || !targetNamed(place.target) ? nullptr : &*found;
}

const MachineTarget* Machine::targetNamed(const QString& targetName) const
{
    const auto found = std::ranges::find(targets, targetName, &MachineTarget::name);
    return found == targets.end() ? nullptr : &*found;
}

std::optional<MachineSetup> Machine::setupFor(const Place& place, const Reproducer& program) const
{
    const Install* install = installFor(place, program);
    if (!install) {
        return std::nullopt;
    }
    const MachineTarget& target = *targetNamed(place.target);
    MachineSetup made{.code = (setup + u'\n' + install->setup).trimmed(),
                      .toolchainFlags = install->flagsFor(program.model).value_or(QString()).simplified(),
                      .targetFlags = target.flags.value(place.toolchain.family).simplified(),
                      .variables = target.unset,
                      .launcher = program.launcher.isEmpty() ? target.launcher.simplified() : QString(),
                      .device = target.device};
    made.variables.sort();
    for (const auto& [variable, value] : target.env.asKeyValueRange()) {
        made.variables << variable + u'=' + value;
    }
    for (const auto& [language, compiler] : install->compilers.asKeyValueRange()) {
        if (program.uses(language)) {
            made.compilers << compiler.simplified();
        }
    }
    return made;
}

QList<Place> Machine::placesFor(const Reproducer& program) const
{
    QList<Place> places;
    for (const Install& install : installs) {
        for (const MachineTarget& target : targets) {
            if (const Place place{install.toolchain, target.name}; installFor(place, program) == &install) {
                places << place;
            }
        }
    }
    return places;
}

} // namespace faultline
