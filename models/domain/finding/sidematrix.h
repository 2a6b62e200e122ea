#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// Holds a small table of results beside the finding's matrix. Its rows are cells, and its columns are environments,
/// settings or programs. It decides no cell.
struct SideMatrix {
    struct Entry {
        Cell cell;
        std::optional<Run> latest;
    };

    QList<CellKey> rows;
    QStringList columns;
    QList<Entry> entries; ///< The entries are stored in row-major order.
    QStringList remarks;  ///< There is one remark for each row.

    const Entry& at(qsizetype row, qsizetype column) const { return entries[(row * columns.size()) + column]; }
};

enum class SideMatrixKind {
    Gate,  ///< Shows the four environments and the controls, for each cell that has run more than the baseline.
    Sweep, ///< Shows each setting that was tried.
    Draft, ///< Shows the draft beside the present program.
    Cases, ///< Shows the further cases that a checkout has for the finding, each judged by its own check.
};
EnumNames<SideMatrixKind> enumNames(SideMatrixKind);

/// Builds a side matrix. It has no rows if there is nothing to show. The finding must come from `withDetails`.
SideMatrix sideMatrixOf(SideMatrixKind kind, const Finding& finding);

/// Returns the display name of an environment, such as "baseline" for "a".
QString environmentName(const QString& env);

} // namespace faultline
