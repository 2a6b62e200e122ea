#include "models/remote/thiscomputer.h"

#include "models/domain/planning/presets.h"
#include "models/domain/vendormessages/compileridentity.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace faultline {
namespace {

constexpr int versionMilliseconds = 5000;

QString bannerOf(const QString& program)
{
    QProcess process;
    process.start(program, {u"--version"_s});
    if (!process.waitForFinished(versionMilliseconds) || process.exitCode() != 0) {
        return {};
    }
    return QString::fromUtf8(process.readAll());
}

void addCompiler(Machine& machine, const QString& driver, const QString& path)
{
    const QString family = driver.startsWith(u'g') ? u"GCC"_s : driver.startsWith(u"nv") ? u"NVHPC"_s : u"LLVM"_s;
    // A program named clang may be AMD's or HPE's, and would be refused under the name LLVM.
    const QString banner = bannerOf(path);
    const Toolchain toolchain = toolchainIn(banner).value_or(Toolchain{family, versionIn(banner)});
    if (toolchain.version.isEmpty() || !confirmCompiler(toolchain, banner)) {
        return;
    }
    auto install = std::ranges::find(machine.installs, toolchain, &Install::toolchain);
    if (install == machine.installs.end()) {
        const QMap<Model, QString> flags = presets::install({family, toolchain.version}, {}).flags;
        install = machine.installs.insert(install, {.toolchain = toolchain, .flags = flags});
    }
    Language language = driver.endsWith(u"++") ? Language::Cxx : Language::C;
    if (driver.contains(u'f')) {
        language = Language::Fortran;
    }
    if (!install->compilers.contains(language)) {
        install->compilers[language] = path.contains(u' ') ? u'"' + path + u'"' : path;
    }
}

} // namespace

Machine detectThisComputer()
{
    static const QRegularExpression compiler(
        uR"(^(gfortran|gcc|g\+\+|flang(?:-new)?|clang(?:\+\+)?|nvfortran|nvc(?:\+\+)?)(?:-\d+)?$)"_s);
    Machine machine{.name = u"local"_s, .targets = {{.name = u"CPU"_s}}};
    QSet<std::pair<QString, QString>> seen;
    for (const QString& folder : qEnvironmentVariable("PATH").split(u':', Qt::SkipEmptyParts)) {
        for (const QFileInfo& file :
             QDir(folder).entryInfoList({u"g[fc+]*"_s, u"[cf]lang*"_s, u"nv[fc]*"_s}, QDir::Files | QDir::Executable)) {
            const QString driver = compiler.match(file.fileName()).captured(1);
            if (!driver.isEmpty() && !seen.contains({driver, file.canonicalFilePath()})) {
                seen.insert({driver, file.canonicalFilePath()});
                addCompiler(machine, driver, file.absoluteFilePath());
            }
        }
    }
    std::ranges::sort(machine.installs, precedes, &Install::toolchain);
    return machine;
}

} // namespace faultline
