#pragma once

#include "models/domain/machine/schedulerkind.h"
#include "models/domain/program/reproducer.h"

#include <QMap>

namespace faultline {

/// A job has at most this many workers, since each takes two of the shell's file descriptors.
constexpr int mostWorkers = 384;

struct MachineTarget {
    QString name;
    bool device = false; ///< A run here counts only if it can be shown to have used the device.
    QMap<QString, QString> env;
    QStringList unset;
    QMap<QString, QString> flags; ///< The compiler flags for this target, by toolchain family.
    QString launcher;             ///< The words to put before each program, such as `srun -n1`.
    QString otherKeys;            ///< The JSON of unknown keys, which is written back unchanged.

    bool operator==(const MachineTarget&) const = default;
};

/// Returns the name of the flags for one model in one language, such as "omp/fc".
QString flagsKeyOf(std::pair<Model, Language> scope);
std::optional<std::pair<Model, Language>> modelAndLanguageIn(const QString& flagsKey);

/// A toolchain as installed on one machine.
struct Install {
    Toolchain toolchain;
    QString setup; ///< This and `versionCommand` are shell code. The other members are plain words.
    QString versionCommand;
    QMap<Language, QString> compilers;
    QMap<Model, QString> flags;
    /// These replace `flags` for one language, as where only the Fortran compiler needs a library's folder.
    QMap<std::pair<Model, Language>, QString> languageFlags;
    std::optional<QStringList> targets; ///< If this is set, the toolchain builds only for these targets.
    QString otherKeys;

    /// Returns the flags that switch the model on, or nothing if there are none. Without them the compiler would drop
    /// the directives, and the program would pass.
    std::optional<QString> flagsFor(Model model, Language language) const;
    bool operator==(const Install&) const = default;
};

struct Machine {
    QString name;
    QString ssh; ///< The destination to give to ssh. It is empty for this computer.
    QStringList sshOptions;
    QString workdir = u".cache/faultline/jobs"_s; ///< A relative path starts at the home folder there.
    SchedulerKind scheduler = SchedulerKind::Direct;
    QStringList schedulerOptions;
    std::optional<double> pollSeconds;
    /// This many builds and programs run at once. Without it, see `Machine::usesAllCores`.
    std::optional<int> parallel;
    std::optional<int> memoryMib; ///< A job's steps may use this much together, if the node has as much free.
    QString profile;              ///< This names the profile that the entry started from.
    QString project;              ///< The centre's help desk knows the user's project by this id.
    QString setup; ///< Shell code that runs before each toolchain's own, and before the scheduler's commands.
    QList<MachineTarget> targets;
    QList<Install> installs;
    QString otherKeys;
    QStringList warnings; ///< They name the parts of its entry that have no effect, and may be misspelt.

    /// Returns the name with the host, such as "lab (me@lab)", for messages.
    QString label() const { return ssh.isEmpty() || ssh == name ? name : u"%1 (%2)"_s.arg(name, ssh); }
    /// Returns false for a host that runs jobs where the login lands, since that may be a shared login node.
    bool usesAllCores() const { return !parallel && (ssh.isEmpty() || scheduler != SchedulerKind::Direct); }
    /// Returns the first install that can build the program for this cell, or null.
    const Install* installFor(const CellKey& cellKey, const Reproducer& program) const;
    const MachineTarget* targetNamed(const QString& targetName) const;
    /// Returns what this machine adds to a run of the program in this cell, or nothing if it cannot run it.
    std::optional<MachineSetup> setupFor(const CellKey& cellKey, const Reproducer& program) const;
    /// Returns the cells in which this machine can build and run a program.
    QList<CellKey> cellsFor(const Reproducer& program) const;
    bool operator==(const Machine&) const = default;
};

/// Returns the machine's project or else the account in its scheduler's options, or an empty string if it has neither.
QString projectOf(const Machine& machine);

} // namespace faultline
