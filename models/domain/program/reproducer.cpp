#include "models/domain/program/reproducer.h"

#include "models/domain/program/revision.h"

namespace faultline {

QString Reproducer::revision() const
{
    return revisionOf(*this);
}

QString Reproducer::commands() const
{
    QStringList lines;
    for (const auto& [title, text] : {std::pair(u"Build: "_s, build), {u"Run: "_s, run}, {u"Launcher: "_s, launcher}}) {
        if (!text.isEmpty()) {
            lines << title + text;
        }
    }
    return lines.join(u'\n');
}

bool Reproducer::uses(Language wanted) const
{
    return std::ranges::any_of(files, [&](const SourceFile& file) { return compiledLanguage(file.name) == wanted; }) ||
           (build + u' ' + run).contains(QRegularExpression(uR"(\$\{?%1\b)"_s.arg(compilerVariableOf(wanted))));
}

Reproducer Reproducer::withFiles(const QList<SourceFile>& others) const
{
    Reproducer changed = *this;
    changed.files = others;
    changed.language = languageOf(others).value_or(language);
    // The model may have been chosen by hand, so it changes only if the directives switch to another model.
    const QList<Model> models = modelsInDirectives(others, changed.language);
    if (!models.isEmpty() && models != modelsInDirectives(files, language)) {
        changed.model = modelOf(others, changed.language);
    }
    return changed;
}

QString compilerVariableOf(Language language)
{
    return language == Language::Fortran ? u"FC"_s : language == Language::C ? u"CC"_s : u"CXX"_s;
}

Result<> validate(const Reproducer& program)
{
    QStringList taken{u"repro"_s};
    for (const SourceFile& file : program.files) {
        if (file.name.contains(u'/') || QStringList{QString(), u"."_s, u".."_s}.contains(file.name)) {
            return fail(u"“%1” cannot be a file's name: all files lie in one folder."_s.arg(file.name));
        }
        if (taken.contains(file.name)) {
            return fail(
                u"The name “%1” is taken. All files are built in one folder, into a program “repro”."_s.arg(file.name));
        }
        if (!file.flags.isEmpty() && (!compiledLanguage(file.name) || !program.build.isEmpty())) {
            return fail(u"The flags of %1 would have no effect: %2."_s.arg(
                file.name, program.build.isEmpty() ? u"it is not compiled by itself"_s
                                                   : u"the build steps say how it is compiled"_s));
        }
        taken << file.name;
    }
    if (!languageOf(program.files)) {
        return fail(u"%1: not Fortran, C or C++ source, by the name's ending."_s.arg(
            program.files.isEmpty() ? u"No file"_s : taken.mid(1).join(u", "_s)));
    }
    return {};
}

QString Extras::flagsFor(const Toolchain& toolchain) const
{
    QStringList words;
    for (const ScopedFlags& entry : flags) {
        if (entry.scope == toolchain.label() || entry.scope.compare(toolchain.family, Qt::CaseInsensitive) == 0) {
            words << entry.flags;
        }
    }
    return words.join(u' ');
}

QString Extras::buildFolderFor(const QString& env) const
{
    const auto found = std::ranges::find(buildFolders, env, &BuildFolder::env);
    return found == buildFolders.end() ? QString() : found->path;
}

} // namespace faultline
