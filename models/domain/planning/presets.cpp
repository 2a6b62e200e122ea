#include "models/domain/planning/presets.h"

namespace faultline::presets {
namespace {

using enum Model;

QMap<Language, QString> drivers(const QString& fortran, const QString& c, const QString& cxx)
{
    return {{Language::Fortran, fortran}, {Language::C, c}, {Language::Cxx, cxx}};
}

QString gccOffload(const QString& arch)
{
    const bool nvidia = arch.startsWith(u"sm_");
    return (u" -foffload=%1 -foffload-options=%1=-march=%2"_s +
            (nvidia ? u" -foffload-options=%1=-latomic"_s : QString()))
        .arg(nvidia ? u"nvptx-none"_s : u"amdgcn-amdhsa"_s, arch);
}

Offer offerOf(const CatalogToolchain& known, const CatalogInstall& catalogInstall, const Catalog& catalog,
              const Machine& machine)
{
    QString arch;
    QStringList targets;
    for (const CatalogTarget& column : catalog.targets) {
        if (known.buildsFor(column) && (catalogInstall.machine.isEmpty() || column.machine == catalogInstall.machine)) {
            const bool isHere = machine.targetNamed(column.target.name) != nullptr;
            if (arch.isEmpty() || isHere) {
                arch = column.target.arch;
            }
            if (isHere) {
                targets << column.target.name;
            }
        }
    }
    Offer offer{known.toolchain.label() +
                    (catalogInstall.machine.isEmpty() ? QString() : u", as on "_s + catalogInstall.machine),
                install(known.toolchain, arch)};
    if (!catalogInstall.setup.isEmpty()) {
        offer.install.setup = catalogInstall.setup;
    }
    offer.install.targets = targets.isEmpty() ? std::nullopt : std::optional(targets);
    return offer;
}

} // namespace

QStringList families()
{
    return {u"CCE"_s, u"AFAR"_s, u"NVHPC"_s, u"GCC"_s, u"LLVM"_s};
}

Install install(const Toolchain& toolchain, const QString& arch)
{
    const auto forGpu = [&](const QString& text) { return arch.isEmpty() ? QString() : text; };
    const QString& family = toolchain.family;
    Install preset{.toolchain = toolchain};
    if (family == u"CCE") {
        const QString modules = arch.startsWith(u"sm_") ? u" craype-accel-nvidia%1 cuda"_s.arg(arch.mid(3))
                                                        : u" craype-accel-amd-%1 rocm"_s.arg(arch);
        preset.setup = u"module load PrgEnv-cray\nmodule load cce/"_s + toolchain.release() + forGpu(modules);
        preset.compilers = drivers(u"ftn"_s, u"cc"_s, u"CC"_s);
        preset.flags = {{OpenMp, u"-fopenmp"_s}, {OpenAcc, u"-h acc"_s}};
    } else if (family == u"NVHPC") {
        const QString gpu = forGpu(u"=gpu -gpu=cc"_s + arch.section(u'_', -1));
        preset.setup = u"module load nvhpc/"_s + toolchain.release();
        preset.compilers = drivers(u"nvfortran"_s, u"nvc"_s, u"nvc++"_s);
        preset.flags = {{OpenMp, u"-mp"_s + gpu}, {OpenAcc, u"-acc"_s + (gpu.isEmpty() ? u"=multicore"_s : gpu)}};
    } else if (family == u"GCC") {
        const QString gpu = forGpu(gccOffload(arch));
        preset.compilers = drivers(u"gfortran"_s, u"gcc"_s, u"g++"_s);
        preset.flags = {{OpenMp, u"-fopenmp"_s + gpu}, {OpenAcc, u"-fopenacc"_s + gpu}};
    } else if (family == u"AFAR" || family == u"LLVM") {
        const QString prefix = family == u"AFAR" ? u"$AFAR/bin/amd"_s : QString();
        preset.compilers = drivers(prefix + u"flang"_s, prefix + u"clang"_s, prefix + u"clang++"_s);
        preset.flags = {{OpenMp, u"-fopenmp"_s + forGpu(u" --offload-arch="_s + arch)}};
    }
    return preset;
}

Install successor(const Machine& machine, const Toolchain& toolchain)
{
    QList<Install> sameFamily = machine.installs;
    sameFamily.removeIf([&](const Install& other) { return other.toolchain.family != toolchain.family; });
    if (sameFamily.isEmpty()) {
        return install(toolchain, {});
    }
    Install next = std::ranges::max(sameFamily, precedes, &Install::toolchain);
    const QString old = std::exchange(next.toolchain, toolchain).release();
    const QRegularExpression major(uR"(-%1$)"_s.arg(QRegularExpression::escape(old.section(u'.', 0, 0))));
    next.setup.replace(old, toolchain.release());
    for (QString& compiler : next.compilers) {
        compiler.replace(old, toolchain.release()).replace(major, u'-' + toolchain.release().section(u'.', 0, 0));
    }
    return next;
}

MachineTarget target(const CatalogTarget& known)
{
    MachineTarget preset{.name = known.target.name, .device = true};
    for (const QString& variable : known.variables.split(u' ', Qt::SkipEmptyParts)) {
        preset.env[variable.section(u'=', 0, 0)] = variable.section(u'=', 1);
    }
    for (const QString& memory : {u"separate"_s, u"managed"_s, u"unified"_s}) {
        if (known.gpuKind == u"nvidia" && known.target.mode.contains(memory)) {
            preset.flags[u"NVHPC"_s] = u"-gpu=mem:"_s + memory;
        }
    }
    return preset;
}

QList<Offer> offers(const Catalog& catalog, const Machine& machine)
{
    QList<Offer> list;
    for (const CatalogToolchain& known : catalog.toolchains) {
        QList<CatalogInstall> installs = catalog.installs;
        installs.removeIf([&](const CatalogInstall& other) { return other.base != known.key; });
        if (installs.isEmpty()) {
            installs.emplace_back();
        }
        for (const CatalogInstall& catalogInstall : std::as_const(installs)) {
            const Offer offer = offerOf(known, catalogInstall, catalog, machine);
            if (!std::ranges::contains(list, offer.title, &Offer::title)) {
                list << offer;
            }
        }
    }
    return list;
}

} // namespace faultline::presets
