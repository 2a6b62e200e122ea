#pragma once

#include "models/domain/finding/summary.h"

namespace faultline {

/// What a comparison needs of a cell or a test's result. Its bytes are stored.
struct PackedCell {
    enum class Source : char { Recorded = 'r', Unrecorded = 'u', Older = 'o' };
    enum class Doubt : char { None = '.', Caution = 'c', MayHideBug = '!' };

    Tile tile = Tile::NotRun;
    char failure = '.'; ///< The class of its signature, or '.' where that is not known.
    char envs = '0';    ///< How many environments agree, as a digit.
    Source source = Source::Unrecorded;
    char flags = '.'; ///< Cells of one finding have the same letter if they ran with the same flags. '.' if unknown.
    Doubt doubt = Doubt::None;

    bool fails() const { return tile == Tile::FailsLike || tile == Tile::FailsDifferently; }
    bool isDecided() const { return fails() || tile == Tile::Correct; }
};

/// For `PackedCell::failure`, from a `Signature`'s kind.
char failureClass(QStringView kind);
/// And back. Empty for one that is not known.
QString failureKind(char failure);

/// A finding's matrix, small enough to hold for all findings at once.
struct PackedMatrix {
    /// Most findings share theirs.
    struct Layout {
        QList<Toolchain> toolchains;
        QStringList targets;
    };

    QString id;
    QString title;
    std::shared_ptr<const Layout> layout;
    QByteArray cells; ///< Row by row.

    static PackedMatrix of(const Finding& finding);
    /// "Not run" for a row or column of -1.
    PackedCell at(qsizetype row, qsizetype column) const;
};

} // namespace faultline
