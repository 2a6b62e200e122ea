#pragma once

#include "models/domain/finding/storedfinding.h"
#include "models/domain/offtarget/catalog.h"
#include "models/domain/offtarget/rowhash.h"
#include "models/domain/offtarget/rowtable.h"

namespace faultline {

enum class RunDetail {
    /// Reads only what a matrix needs. The runs get no ids, so they cannot be voided or told apart from their copies.
    Rules,
    Whole,
};

/// Gives a finding what it takes from its checkout: the grid, the wording, and the rows of its case, which go before
/// its own runs. Each table is one source's, and a row that an earlier table or an own run already stands for is left
/// out. The catalog is empty for a finding that is not a checkout's. `detail` is raised where the finding needs more.
void addImportedRuns(StoredFinding& finding, const Catalog& catalog, const QList<RowTable>& tables, RunDetail detail);

/// Adds the rows of one of the finding's further cases to its side runs, where they are the only imported ones.
void addFurtherRuns(StoredFinding& finding, const Catalog& catalog, const FurtherCase& further,
                    const QList<RowTable>& tables);

} // namespace faultline
