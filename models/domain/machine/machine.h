#pragma once

#include "models/domain/program/reproducer.h"

#include <QMap>

namespace faultline {

enum class SchedulerKind { Direct, Slurm, Flux };
EnumNames<SchedulerKind> enumNames(SchedulerKind);

struct MachineTarget {
    QString name;
    bool device = false; ///< A run here counts only if it can be shown to have used the device.
    QMap<QString, QString> env;
    QStringList unset;
    QMap<QString, QString> flags; ///< By family.
    QString launcher;             ///< Words before each program, such as `srun -n1`.
    QString otherKeys;            ///< The JSON of keys that mean nothing here, to be written back.

    bool operator==(const MachineTarget&) const = default;
};

/// A toolchain as installed on one machine.
struct Install {
    Toolchain toolchain;
    QString setup; ///< Shell code, like `versionCommand`. Everything else is words.
    QString versionCommand;
    QMap<Language, QString> compilers;
    QMap<Model, QString> flags;
    std::optional<QStringList> targets; ///< The only ones it builds for.
    QString otherKeys;

    /// Nothing without flags for the model: the compiler would drop the directives, and the program would pass.
    std::optional<QString> flagsFor(Model model) const;
    bool operator==(const Install&) const = default;
};

struct Machine {
    QString name;
    QString ssh; ///< Empty for this computer.
    QStringList sshOptions;
    QString workdir = u".cache/faultline/jobs"_s; ///< Relative to the home folder there, unless absolute.
    SchedulerKind scheduler = SchedulerKind::Direct;
    QStringList schedulerOptions;
    std::optional<double> pollSeconds;
    QString setup; ///< Shell code that runs before each toolchain's own, and before the scheduler's commands.
    QList<MachineTarget> targets;
    QList<Install> installs;
    QString otherKeys;
    QStringList warnings; ///< What in its entry has no effect, and may be misspelt.

    /// "lab (me@lab)": for messages, which name the host.
    QString label() const { return ssh.isEmpty() || ssh == name ? name : u"%1 (%2)"_s.arg(name, ssh); }
    /// The first that can build the program there, or null.
    const Install* installFor(const CellKey& cellKey, const Reproducer& program) const;
    const MachineTarget* targetNamed(const QString& targetName) const;
    /// Returns what this machine adds to a run of the program there. Nothing where it cannot run it.
    std::optional<MachineSetup> setupFor(const CellKey& cellKey, const Reproducer& program) const;
    /// Where this machine can build and run a program.
    QList<CellKey> cellsFor(const Reproducer& program) const;
    bool operator==(const Machine&) const = default;
};

} // namespace faultline
