#pragma once

#include "models/domain/capture/captureanalysis.h"
#include "models/workspace/edit/newfinding.h"
#include "models/workspace/workspace.h"

// These are the steps that follow a capture, which the window and the command line share.
namespace faultline {

/// Returns a line for each thing that the capture has worked out, apart from its files.
QStringList summaryOf(const CapturedFinding& captured);

NewFinding newFindingFrom(const CapturedFinding& captured);

/// Stores the finding, and returns the job that reruns it in a clean folder.
Result<JobPlan> storeCaptured(Workspace& workspace, const NewFinding& request, const CapturedFinding& captured);

struct Confirmation {
    bool reproduces = false;
    QString text;             ///< This sentence says so, or says what happened instead.
    bool asksForMore = false; ///< The text also says what the triager must still do.
};

/// Says whether that rerun has shown what the capture saw. If it has not, the failure is kept as a reported cell, so
/// that the rerun cannot leave the cell green.
Result<Confirmation> confirmCaptured(Workspace& workspace, const QString& id, const CapturedFinding& captured);

} // namespace faultline
