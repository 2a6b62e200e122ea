#pragma once

#include <QStringList>

namespace faultline {

/// What a finding asks of a run, beside its program and its flags. A run decides only while these stay the same.
struct Conditions {
    QString familyFlags;   ///< Those that the finding gives to this family or toolchain alone.
    QStringList variables; ///< "NAME=value".
    QString buildFolder;   ///< Empty unless the finding names one.
    int compileSeconds = 0;
    int runSeconds = 0;
    int memoryMib = 0;

    bool operator==(const Conditions&) const = default;
};

/// What the machines file adds to a run. A run decides only while its machine's entry says the same.
struct MachineSetup {
    QString code;          ///< The machine's and the toolchain's set-up commands.
    QStringList compilers; ///< Those of the program's languages.
    QString toolchainFlags;
    QString targetFlags;
    QStringList variables; ///< "NAME=value", or a bare name for one that is unset.
    QString launcher;
    bool device = false;

    bool operator==(const MachineSetup&) const = default;
};

} // namespace faultline
