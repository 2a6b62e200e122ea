#pragma once

#include "models/domain/machine/machine.h"

#include <array>

namespace faultline {

/// Reads the machines file's text. Unknown keys give warnings. An error gives the place in the text, not the file.
Result<QList<Machine>> parseMachines(const QString& text);

/// `before` with these machines in place of its own. Keys that have no meaning here stay; comments do not.
QString machinesText(const QList<Machine>& machines, const QString& before = {});

/// Whether `machinesText` would lose comments of this text.
bool hasComments(const QString& text);

inline constexpr auto compilerKeys = std::to_array<std::pair<Language, const char*>>(
    {{Language::Fortran, "fc"}, {Language::C, "cc"}, {Language::Cxx, "cxx"}});

} // namespace faultline
