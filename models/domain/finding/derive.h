#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Holds what `derive` needs to know besides the finding itself.
struct DeriveContext {
    QList<Machine> machines; ///< The machines file says which runs are still current.
    /// This returns the specification with a label such as "OpenMP 5.2", or null if it is not registered.
    std::function<SpecificationPtr(const QString& label)> specification = [](const QString&) { return nullptr; };
    QList<Citation> borrowedCitations; ///< These are shown if the source has no citation.
};

/// Applies the triager's decisions to the source's values, and judges the runs.
DerivedFinding derive(StoredFinding stored, const DeriveContext& context = {});

/// Adds messages, controls and commands. `members` are the other findings of the same defect in the workspace.
Finding withDetails(DerivedFinding derived, const QStringList& members = {});

} // namespace faultline
