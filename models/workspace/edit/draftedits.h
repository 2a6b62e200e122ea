#pragma once

#include "models/workspace/edit/edits.h"

/// These edits change a finding's program through a draft, which is then discarded, or kept as a revision or a control.
namespace faultline::edits {

/// Starts a draft as a copy of the program with its check and flags, unless there is a draft already.
Edit startDraft();
Edit setDraftFile(const QString& name, const QString& text);
Edit setDraftProgram(const Reproducer& program);
Edit discardDraft();
Edit keepDraftAsRevision();
/// Keeps the draft as a control. `what` says how it differs from the program.
Edit keepDraftAsControl(const QString& what);
/// Stores what a reduction has found, in one step. With `keeps`, the draft becomes the program at once.
Edit takeReduction(const std::optional<Variant>& draft, const std::optional<Dependence>& dependence, bool keeps);
Edit removeControl(const QString& id);
/// Drops the triager's revision.
Edit restoreProgram();

} // namespace faultline::edits
