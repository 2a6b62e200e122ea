#pragma once

#include "models/domain/cell.h"

namespace faultline {

/// The triager's decision that one run, or a page's report of one cell, no longer counts.
struct Retirement {
    Place place;
    QString run;                             ///< Empty when the report is retired.
    CellState reported = CellState::Unknown; ///< What the report said. A report that later says otherwise counts again.
    QString why;
    QString revision; ///< It holds for this program alone.

    bool covers(const Run& other) const { return run == other.id; }
    bool covers(const Report& report) const;
    bool operator==(const Retirement&) const = default;
};

/// All that bears on one revision of a finding, built with one set of flags.
struct Evidence {
    Check check;
    QList<Target> targets; ///< The source's columns, in its order.
    QList<Report> reports;
    QList<Run> runs; ///< Oldest first.
    QList<Retirement> retirements;
};

struct Matrix {
    QList<Toolchain> toolchains; ///< By family, then in natural version order.
    QList<Target> targets;       ///< Those of one GPU are adjacent.
    QList<Cell> cells;           ///< Row by row.

    const Cell& at(qsizetype row, qsizetype column) const { return cells[(row * targets.size()) + column]; }
    const Cell* find(const Place& place) const;
    QStringList families() const;
};

Matrix buildMatrix(const Evidence& evidence);

/// The matrix with a row and a column for each of `places`. New cells read "not run".
Matrix widened(const Matrix& matrix, const QList<Place>& places);

/// Toolchains with a correct cell, in families that never show the finding.
QList<Toolchain> witnessesOf(const Matrix& matrix);

} // namespace faultline
