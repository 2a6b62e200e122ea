#pragma once

#include "models/domain/matrix/cell.h"

namespace faultline {

/// The triager's decision that one run, or a page's report of one cell, no longer counts.
struct Voiding {
    CellKey cellKey;
    QString run;                             ///< Empty when the reported cell is voided.
    CellState reported = CellState::Unknown; ///< What the report said. A report that later says otherwise counts again.
    QString why;
    QString revision; ///< It holds for this program alone.

    bool covers(const Run& other) const { return run == other.id; }
    bool covers(const ReportedCell& report) const;
    bool operator==(const Voiding&) const = default;
};

/// The triager's decision that a failing cell is this issue, or is not.
struct CellMove {
    CellKey cellKey;
    CellState state = CellState::FailsLike;
    QString why;
    QString revision; ///< It holds for this program alone,
    QString failure;  ///< and for this failure alone: see `failureKey`.

    bool operator==(const CellMove&) const = default;
};

/// What a cell's failure is, with addresses and node numbers set aside.
QString failureKey(const Cell& cell);

/// The rows and columns that a source lays out, in its order.
struct Grid {
    QList<Toolchain> toolchains;
    QList<Target> targets;
    QList<CellKey> notApplicable; ///< These read n/a unless they have runs.
};

/// All that bears on one revision of a finding, built with one set of flags.
struct Evidence {
    Check check;
    Grid grid;
    QList<ReportedCell> reports;
    QList<Run> runs; ///< Oldest first.
    QList<Voiding> voidings;
    QList<CellMove> cellMoves;
};

struct Matrix {
    QList<Toolchain> toolchains; ///< By family, then from the oldest release.
    QList<Target> targets;       ///< Those of one GPU are adjacent.
    QList<Cell> cells;           ///< Row by row.

    const Cell& at(qsizetype row, qsizetype column) const { return cells[(row * targets.size()) + column]; }
    const Cell* find(const CellKey& cellKey) const;
    QStringList families() const;
};

Matrix buildMatrix(const Evidence& evidence);

/// The matrix with a row and a column for each of `cellKeys`. New cells read "not run".
Matrix widened(const Matrix& matrix, const QList<CellKey>& cellKeys);

/// Toolchains with a sound pass, in families that never show the finding.
QList<Toolchain> witnessesOf(const Matrix& matrix);

} // namespace faultline
