#pragma once

#include "app/cli/console.h"
#include "models/jobs/jobs.h"

namespace faultline::cli {

enum class OnInterrupt { Cancel, Leave };

/// Runs an event loop until every job that `begin` launches or collects has ended or been left.
Exit follow(const QString& workspace, OnInterrupt onInterrupt, const std::function<void(Jobs&)>& begin);
/// Says that the job was cut off, and how to resubmit the rest.
void mentionCutOff(const Job& job);
/// After the first Ctrl+C, this calls `cancel` repeatedly, so that a job that is just starting is cancelled too. A
/// second Ctrl+C ends this process.
void cancelOnInterrupt(QObject* context, const std::function<void()>& cancel);

} // namespace faultline::cli
