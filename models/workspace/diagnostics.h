#pragma once

#include <QString>

namespace faultline {

/// Returns text for a bug report about Faultline itself: the versions in use and the recent log. It names no user,
/// host, machine or path. `windowSystem` is Qt's name for it, such as "xcb".
QString diagnostics(const QString& windowSystem);

} // namespace faultline
