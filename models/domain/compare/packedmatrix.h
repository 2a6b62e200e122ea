#pragma once

#include "models/domain/finding/summary.h"

namespace faultline {

/// The part of a cell, or of a test's result, that a comparison needs. The workspace stores these bytes.
struct PackedCell {
    enum class Source : char { Recorded = 'r', Unrecorded = 'u', Older = 'o' };
    enum class Doubt : char { None = '.', Caution = 'c', MayHideBug = '!' };

    Tile tile = Tile::NotRun;
    char failure = '.'; ///< This letter comes from `failureClass`. It is '.' if the kind of failure is unknown.
    char envs = '0';    ///< This digit counts the environments that agree.
    Source source = Source::Unrecorded;
    /// Cells of one finding share a letter if they ran with the same flags. It is '.' if the flags are unknown.
    char flags = '.';
    Doubt doubt = Doubt::None;

    bool fails() const { return tile == Tile::FailsLike || tile == Tile::FailsDifferently; }
    bool isDecided() const { return fails() || tile == Tile::Correct; }
    bool ran() const { return tile != Tile::NotRun && tile != Tile::NotApplicable; }
};

/// Returns the letter that `PackedCell::failure` holds for a kind of failure.
char failureClass(SignatureKind kind);
/// Returns the key of the kind that `failureClass` gave this letter, or an empty string for '.'.
QString failureKind(char failure);

/// How bad a failure is, worst first. A wrong answer leads because nothing warns the user of it.
enum class Severity { WrongAnswer, CrashOrHang, Refusal, Other };
Severity severityOf(char failure);

/// A finding's matrix in a form small enough to keep in memory for all findings at once.
struct PackedMatrix {
    /// The rows and columns of a matrix. Most findings share one layout.
    struct Layout {
        QList<Toolchain> toolchains;
        QStringList targets;
    };

    /// The reason why a finding says nothing about a compiler, and so stands apart from all counts.
    enum class Apart : char { No = '.', Illegal = 'i', SetAside = 's' };

    QString id;
    QString title;
    std::shared_ptr<const Layout> layout;
    QByteArray cells; ///< The packed cells are stored row by row.
    Apart apart = Apart::No;

    static PackedMatrix of(const DerivedFinding& finding);
    /// Returns the cell at this position. A row or column of -1 gives a cell that reads "not run".
    PackedCell at(qsizetype row, qsizetype column) const;
    bool ranWith(const Toolchain& toolchain) const;
};

EnumNames<PackedMatrix::Apart> enumNames(PackedMatrix::Apart);

} // namespace faultline
