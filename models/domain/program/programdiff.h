#pragma once

#include "models/domain/program/source.h"

namespace faultline {

struct Program {
    QString text;
    Syntax syntax = Syntax::Plain;

    bool operator==(const Program&) const = default;
};

/// Two programs, line beside line.
struct ProgramDiff {
    enum class Scope {
        Code, ///< Without comments, blank lines and spacing.
        Text,
    };
    struct Line {
        int number = 0; ///< From 1. 0 where this side has no line.
        QString text;
    };
    struct Row {
        Line left;
        Line right;
        bool differs = false;
    };

    QList<Row> rows;

    static ProgramDiff of(const Program& left, const Program& right, Scope scope);
    /// The first row of each stretch that differs.
    QList<int> changes() const;
};

} // namespace faultline
