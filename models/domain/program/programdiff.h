#pragma once

#include "models/domain/program/source.h"

namespace faultline {

struct Program {
    QString text;
    Syntax syntax = Syntax::Plain;

    bool operator==(const Program&) const = default;
};

/// A side-by-side diff of two programs.
struct ProgramDiff {
    enum class Scope {
        Code, ///< Comments, blank lines and spacing are ignored.
        Text,
    };
    struct Line {
        int number = 0; ///< Lines count from 1. The number is 0 where this side has no line.
        QString text;
    };
    struct Row {
        Line left;
        Line right;
        bool differs = false;
    };

    QList<Row> rows;

    static ProgramDiff of(const Program& left, const Program& right, Scope scope);
    /// Returns the first row of each block of rows that differ.
    QList<int> changes() const;
};

} // namespace faultline
