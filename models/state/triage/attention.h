#pragma once

#include "models/workspace/edit/edits.h"

namespace faultline {

/// A field on which the user's decision disagrees with the source or with a merged workspace.
struct Conflict {
    Field field = Field::Title;
    bool isFromMerge = false;
    QString summary; ///< This names the cause and quotes the beginning of both values.
    QString details; ///< This quotes both values in full.

    Edit keepMine() const { return edits::keepMine(field); }
    Edit takeTheirs() const { return isFromMerge ? edits::takeMerged(field) : edits::takeSource(field); }
};

/// Returns the conflict that the user should resolve first, if the finding has one.
std::optional<Conflict> firstConflictOf(const Finding& finding);

/// Returns what the user should know before relying on the finding, one sentence to a line.
QString noticeOf(const Finding& finding);

/// Returns true if the cell is unknown because its runs disagree with each other or with the page, or because one of
/// them may hide the bug.
bool isInDoubt(const Cell& cell, const Finding& finding);

} // namespace faultline
