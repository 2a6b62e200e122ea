#pragma once

#include "models/domain/finding/editablefields.h"
#include "models/store/sqlite/database.h"

namespace faultline {

/// Brings back the edits that a checkout's file held and has lost, as after `git checkout`, `git stash` or a switch of
/// branch. `before` is what the source said until this import. Returns a warning for each such field.
///
/// An edit that is written back is dropped, but the journal still has the values before and after it. A field counts as
/// reverted if it goes from a value that the triager gave it to one that the triager had replaced. Any other new value
/// is somebody's later change, and stands. A verdict is stricter: it stands down only for one that lists it as
/// replaced. The caller holds a transaction.
QStringList restoreRevertedEdits(Database& database, const QString& id, const FindingFields& before);

} // namespace faultline
