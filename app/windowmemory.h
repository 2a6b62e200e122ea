#pragma once

#include "models/state/openworkspace.h"
#include <QSettings>

/// Stores what the window remembers between starts, in the user's configuration folder.
namespace faultline::memory {

enum class Mode {
    Remember, ///< The window restores its layout, appearance and selection, and saves them on closing.
    Fresh,    ///< This is for screenshots, which must neither depend on the user's layout nor change it.
};

QSettings settings();

Selected selectionIn(const QString& workspace);
void setSelectionIn(const QString& workspace, const Selected& selected);

/// Returns the workspace that a window opened last, or an empty text if that no longer exists.
QString lastWorkspace();

/// Returns absolute paths, the latest first. Some may no longer exist, because checking them could block on an
/// unreachable file server.
QStringList recentWorkspaces();
void addRecentWorkspace(const QString& path);
void clearRecentWorkspaces();

} // namespace faultline::memory
