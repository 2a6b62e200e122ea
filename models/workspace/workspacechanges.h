#pragma once

#include <QStringList>

namespace faultline {

/// Says which parts of a workspace some writes have changed, so that the window reads only those again.
struct WorkspaceChanges {
    QStringList findings; ///< These findings have other decisions or runs.
    /// An edit, an undo or a redo was made. That changes the undo state, and can change findings that are not among
    /// `findings`, because duplicates list each other and borrow each other's citations.
    bool decisions = false;
    bool matrices = false; ///< A matrix that comparisons use has changed, or the runs behind it have.
    bool inbox = false;    ///< Findings have been marked as read or unread.
    bool savedSearches = false;
    bool jobs = false;
    bool suiteResults = false;
    bool everything = false; ///< Anything may have changed. All the flags above are then set too.

    static WorkspaceChanges all();

    void add(const WorkspaceChanges& other);
    bool operator==(const WorkspaceChanges&) const = default;
};

} // namespace faultline
