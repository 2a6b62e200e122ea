#include "models/remote/script/probes.h"

#include "models/remote/connection/setup.h"

namespace faultline {
namespace {

/// Returns an empty program with the flags of the file that it stands for. It builds only if the directives are on.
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

} // namespace

QList<SourceFile> flagsProbes(const Reproducer& program)
{
    const bool hasChosenModel = modelsInDirectives(program.files, program.language).contains(program.model);
    QList<SourceFile> probes;
    for (const SourceFile& file : program.files) {
        for (const Model model : modelsInDirectives({file}, program.language)) {
            // Another model's directives may be off on purpose, unless they are the only ones that the program has.
            if (program.model == model || !hasChosenModel) {
                const SourceFile& unit = compiledAs(file, program.files);
                appendOnce(probes,
                           flagsProbe(compiledLanguage(unit.name).value_or(program.language), model, unit.flags));
            }
        }
    }
    return probes.isEmpty() ? QList{flagsProbe(program.language, {}, {})} : probes;
}

QList<SourceFile> deviceProbes(const Reproducer& program, const MachineTarget& target)
{
    QList<SourceFile> probes;
    for (const Model model : {Model::OpenMp, Model::OpenAcc}) {
        if (!target.device || (program.model != model && program.model != Model::Both)) {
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

SourceFile deviceProbe(Language language, Model model)
{
    const QString stem = u"probe-"_s + keyOf(model);
    return {stem + usualEnding(language), jobResource(stem + (language == Language::Fortran ? u".f90"_s : u".c"_s))};
}

bool hasPragmasThatGccMayDrop(const Reproducer& program)
{
    static const QRegularExpression newer(
        uR"((?:#\s*pragma\s+|_Pragma\s*\(\s*"\s*)(?:omp\s+(?!(?:parallel|for|simd|sections?|single|master|critical|barrier|)"
        R"(atomic|flush|ordered|threadprivate|task(?:loop|group|wait|yield)?|target|teams|distribute|cancel|declare|end)\b)|)"
        R"(acc\s+(?!(?:parallel|kernels|data|enter|exit|host_data|loop|cache|atomic|declare|update|wait|routine)\b))\S)"_s);
    return std::ranges::any_of(program.files, [](const SourceFile& file) { return file.text.contains(newer); });
}

} // namespace faultline
