#include "models/domain/suites/testprograms.h"

#include "models/domain/base/paths.h"
#include "models/domain/program/dependencies.h"

namespace faultline {
namespace {

QString folderPart(const QString& path)
{
    return path.left(path.lastIndexOf(u'/') + 1);
}

QString namePart(const QString& path)
{
    return path.section(u'/', -1);
}

/// Returns the candidate that shares the longest start with `path`, or an empty string if there is none.
QString nearestTo(const QString& path, const QStringList& candidates)
{
    const QString folder = folderPart(path);
    const auto closeness = [&](const QString& other) {
        const QString otherFolder = folderPart(other);
        return std::pair(std::ranges::mismatch(folder, otherFolder).in1 - folder.begin(), -otherFolder.size());
    };
    return candidates.isEmpty() ? QString() : std::ranges::max(candidates, {}, closeness);
}

} // namespace

TestPrograms::TestPrograms(const QList<SourceFile>& files)
{
    QSet<QString> includedByOthers;
    for (const SourceFile& file : files) {
        if (!m_files.contains(file.name)) {
            m_files[file.name] = file;
            m_pathsByName[namePart(file.name)] << file.name;
            for (const QString& name : m_includes[file.name] = includedNames(file.text)) {
                includedByOthers << namePart(name);
            }
        }
    }
    for (const SourceFile& file : std::as_const(m_files)) {
        const std::optional<Language> language = compiledLanguage(file.name);
        const bool isIncluded = includedByOthers.contains(namePart(file.name));
        if (!language || file.isBinary() || file.text.trimmed().isEmpty()) {
            continue;
        }
        if (hasMainProgram(file) && !(isIncluded && language == Language::Fortran)) {
            m_programs << file.name;
        } else if (isIncluded) {
            continue;
        } else if (language == Language::Fortran) {
            for (const QString& module : definedModules(file.text)) {
                m_providers[module] << file.name;
            }
        }
        m_sourcesByFolder[folderPart(file.name)] << file.name;
    }
}

QString TestPrograms::included(const QString& from, const QString& name) const
{
    if (const QString beside = QDir::cleanPath(folderPart(from) + name); m_files.contains(beside)) {
        return beside;
    }
    QStringList candidates = m_pathsByName.value(namePart(name));
    candidates.removeIf([&](const QString& path) { return !(u'/' + path).endsWith(u'/' + QDir::cleanPath(name)); });
    return nearestTo(from, candidates);
}

QStringList TestPrograms::helpersOf(const QStringList& paths) const
{
    QStringList helpers;
    QStringList defined;
    QStringList used;
    for (const QString& path : paths) {
        const QString text = m_files[path].text;
        if (compiledLanguage(paths.first()) == Language::Fortran) {
            defined << definedModules(text);
            used << usedModules(text);
        }
        for (const QString& source : compiledLanguage(path) ? QStringList() : m_sourcesByFolder[folderPart(path)]) {
            if (!isProgram(source) && source.section(u'.', 0, -2) == path.section(u'.', 0, -2)) {
                helpers << source;
            }
        }
    }
    for (const QString& module : std::as_const(used)) {
        if (!defined.contains(module) && m_providers.contains(module)) {
            helpers << nearestTo(paths.first(), m_providers[module]);
        }
    }
    return helpers;
}

QStringList TestPrograms::neighboursOf(const QString& path) const
{
    const QStringList sources = m_sourcesByFolder[folderPart(path)];
    const auto programs = std::ranges::count_if(sources, [this](const QString& source) { return isProgram(source); });
    return programs == 1 ? sources : QStringList();
}

TestPrograms::Found TestPrograms::of(const QString& path, bool withNeighbours) const
{
    Found found{.paths = {path}};
    QSet<QString> compiled{path};
    bool needsFolders = false;
    QStringList helpers = withNeighbours ? neighboursOf(path) : QStringList();
    for (qsizetype next = 0; next < found.paths.size();) {
        for (; next < found.paths.size(); ++next) {
            const QString from = found.paths[next];
            for (const QString& name : m_includes[from]) {
                const QString header = included(from, name);
                if (header.isEmpty()) {
                    continue;
                }
                appendOnce(found.paths, header);
                needsFolders |= QDir::cleanPath(name).contains(u'/');
                if (header != QDir::cleanPath(folderPart(from) + name)) {
                    appendOnce(found.includeFolders,
                               QDir::cleanPath(u"./"_s + header.chopped(QDir::cleanPath(name).size())));
                }
            }
        }
        for (const QString& helper : std::exchange(helpers, {}) + helpersOf(found.paths)) {
            if (!found.paths.contains(helper)) {
                found.paths << helper;
                compiled << helper;
            }
        }
    }
    QStringList names;
    std::ranges::transform(found.paths, std::back_inserter(names), namePart);
    needsFolders |= names.removeDuplicates() > 0;
    for (const QString& each : std::as_const(found.paths)) {
        SourceFile& file = found.files.emplace_back(m_files[each]);
        file.name = needsFolders ? each : namePart(each);
        file.setLanguage(compiled.contains(each) ? compiledLanguage(each) : std::nullopt);
    }
    found.main = found.files.first().name;
    found.files = inDependencyOrder(found.files);
    if (!needsFolders) {
        // Unlike #include "…", #include <…> does not look beside the source.
        const bool usesBrackets = std::ranges::any_of(found.files, [&](const SourceFile& file) {
            return std::ranges::any_of(names,
                                       [&](const QString& name) { return file.text.contains(u'<' + name + u'>'); });
        });
        found.includeFolders = usesBrackets ? QStringList{u"."_s} : QStringList();
    }
    return found;
}

} // namespace faultline
