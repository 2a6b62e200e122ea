#pragma once

#include <QStringList>

namespace faultline {

/// The settings that a finding requires of a run, besides its program and flags. A run counts only while they stay the
/// same.
struct Conditions {
    QString familyFlags;   ///< The finding gives these flags to this family or toolchain only.
    QStringList variables; ///< Each has the form "NAME=value".
    QString buildFolder;   ///< This is empty unless the finding names a folder.
    int compileSeconds = 0;
    int runSeconds = 0;
    int memoryMib = 0;

    bool operator==(const Conditions&) const = default;
};

/// The settings that the machines file adds to a run. A run counts only while its machine's entry stays the same.
struct MachineSetup {
    QString code;          ///< These are the set-up commands of the machine and the toolchain.
    QStringList compilers; ///< These are the compilers for the program's languages.
    QString toolchainFlags;
    QString targetFlags;
    QStringList variables; ///< Each is "NAME=value", or a bare name for a variable that is unset.
    QString launcher;
    bool device = false;

    bool operator==(const MachineSetup&) const = default;
};

} // namespace faultline
