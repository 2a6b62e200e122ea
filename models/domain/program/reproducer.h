#pragma once

#include "models/domain/check/check.h"
#include "models/domain/program/source.h"

namespace faultline {

/// Files in the order in which they are compiled, and how to build and start them.
struct Reproducer {
    QList<SourceFile> files;
    Language language = Language::Fortran;
    Model model = Model::OpenMp;
    QString build;    ///< Shell code, in place of the usual compiler commands.
    QString run;      ///< Shell code, in place of `./repro`.
    QString launcher; ///< Words before the program, such as `mpirun -n 2`.

    /// See `revisionOf`.
    QString revision() const;
    /// The build and run steps and the launcher, as one text. Empty if it has none.
    QString commands() const;
    /// Returns true if a file is in this language, or its own steps name that language's compiler.
    bool uses(Language wanted) const;
    /// With the language and model that these files call for.
    Reproducer withFiles(const QList<SourceFile>& others) const;
    bool operator==(const Reproducer&) const = default;
};

/// Returns what own steps call the compiler of this language: "FC", "CC" or "CXX".
QString compilerVariableOf(Language language);

/// Refuses files that cannot be built in one folder.
Result<> validate(const Reproducer& program);

struct ScopedFlags {
    QString scope; ///< A family, in any case, or a toolchain's label.
    QString flags;

    bool operator==(const ScopedFlags&) const = default;
};

/// The folder in which a program must be built to show its failure.
struct BuildFolder {
    QString env; ///< As `Run::env`.
    QString path;

    bool operator==(const BuildFolder&) const = default;
};

/// What a checkout's case adds to the commands.
struct Extras {
    QList<ScopedFlags> flags;
    QStringList variables; ///< "NAME=value", for the program.
    QList<BuildFolder> buildFolders;

    QString flagsFor(const Toolchain& toolchain) const;
    /// Empty where any folder will do.
    QString buildFolderFor(const QString& env) const;
    bool operator==(const Extras&) const = default;
};

/// All that is needed to build, run and judge a program: the finding's own, a control or a draft.
struct Variant {
    QString id;   ///< What its runs call it.
    QString what; ///< For a control: how it differs.
    Reproducer program;
    Check check;
    QString flags;
    Extras extras;

    bool operator==(const Variant&) const = default;
};

/// A program that the triager has put in place of the source's.
struct Revision {
    Reproducer program;
    QString draft; ///< The id that it had as a draft. Those trials count as its runs.
    QString base;  ///< The source's revision at the time.

    bool operator==(const Revision&) const = default;
};

} // namespace faultline
