#pragma once

#include "models/workspace/edit/edits.h"

/// Changing a finding's program: in a draft, which is then dropped, or kept as a revision or a control.
namespace faultline::edits {

/// A copy of the program with its check and flags, unless there is a draft already.
Edit startDraft();
Edit setDraftFile(const QString& name, const QString& text);
Edit setDraftProgram(const Reproducer& program);
Edit discardDraft();
Edit keepDraftAsRevision();
/// `what` says how it differs.
Edit keepDraftAsControl(const QString& what);
Edit removeControl(const QString& id);
/// Drops the triager's revision.
Edit restoreProgram();

} // namespace faultline::edits
