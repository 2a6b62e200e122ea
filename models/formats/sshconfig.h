#pragma once

#include <QStringList>

namespace faultline {

/// The hosts that `config` in this folder names, with those of the files that it includes. Patterns are left out.
QStringList sshAliases(const QString& folder);

} // namespace faultline
