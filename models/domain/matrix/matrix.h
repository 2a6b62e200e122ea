#pragma once

#include "models/domain/matrix/cell.h"

namespace faultline {

/// The triager's decision that one run, or a page's report of one cell, no longer counts.
struct Voiding {
    CellKey cellKey;
    QString run; ///< This is the run's id. It is empty if the reported cell is voided.
    /// The report had this state. If a later import changes it, the report counts again.
    CellState reported = CellState::Unknown;
    QString why;
    QString revision; ///< The decision applies only to this revision of the program.

    bool covers(const Run& other) const { return run == other.id; }
    bool covers(const ReportedCell& report) const;
    bool operator==(const Voiding&) const = default;
};

/// The triager's decision that a failing cell shows this issue, or that it shows another one.
struct CellMove {
    CellKey cellKey;
    CellState state = CellState::FailsLike;
    QString why;
    QString revision; ///< The decision applies only to this revision of the program.
    QString failure;  ///< The decision applies only while the cell has this `failureKey`.

    bool operator==(const CellMove&) const = default;
};

/// Returns a text that identifies a cell's failure, ignoring addresses and node numbers. Workspaces store it.
QString failureKey(const Cell& cell);

/// The rows and columns that a finding's source defines, in the source's order.
struct Grid {
    QList<Toolchain> toolchains;
    QList<Target> targets;
    QList<CellKey> notApplicable; ///< These cells read "n/a" unless they have runs.
};

/// Everything needed to build the matrix of one revision of a finding with one set of flags.
struct Evidence {
    Check check;
    Grid grid;
    QList<ReportedCell> reports;
    QList<Run> runs; ///< The oldest run comes first.
    QList<Voiding> voidings;
    QList<CellMove> cellMoves;
};

/// A finding's results, with a row for each toolchain and a column for each target.
struct Matrix {
    QList<Toolchain> toolchains; ///< The rows are grouped by family, oldest release first.
    QList<Target> targets;       ///< The columns of one GPU are adjacent.
    QList<Cell> cells;           ///< The cells are stored row by row.

    const Cell& at(qsizetype row, qsizetype column) const { return cells[(row * targets.size()) + column]; }
    const Cell* find(const CellKey& cellKey) const;
    QStringList families() const;
};

Matrix buildMatrix(const Evidence& evidence);

/// Returns a copy of the matrix that has a row and a column for each of `cellKeys`. New cells read "not run".
Matrix widened(const Matrix& matrix, const QList<CellKey>& cellKeys);

/// Returns the toolchains that have a sound pass and whose family never shows the finding.
QList<Toolchain> witnessesOf(const Matrix& matrix);

} // namespace faultline
