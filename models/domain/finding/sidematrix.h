#pragma once

#include "models/domain/finding/finding.h"

namespace faultline {

/// A small matrix beside the finding's own: cells against environments, settings or programs. It decides no cell.
struct SideMatrix {
    struct Entry {
        Cell cell;
        std::optional<Run> latest;
    };

    QList<CellKey> rows;
    QStringList columns;
    QList<Entry> entries; ///< Row by row.
    QStringList remarks;  ///< One for each row.

    const Entry& at(qsizetype row, qsizetype column) const { return entries[(row * columns.size()) + column]; }
};

enum class SideMatrixKind {
    Gate,  ///< The four environments and the controls, for each cell that has run more than the baseline.
    Sweep, ///< Each setting that was tried.
    Draft, ///< The draft beside the present program.
    Cases, ///< The further cases that a checkout has for the finding, each judged by its own check.
};
EnumNames<SideMatrixKind> enumNames(SideMatrixKind);

/// Without rows where there is nothing to show. The finding must be derived in detail.
SideMatrix sideMatrixOf(SideMatrixKind kind, const Finding& finding);

/// "baseline" for "a".
QString environmentName(const QString& env);

} // namespace faultline
