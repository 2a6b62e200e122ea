#pragma once

#include "models/domain/compare/packedmatrix.h"

namespace faultline {

/// The history of the findings across all releases of one compiler family.
struct Releases {
    /// A first failure is `FirstBad` if an earlier release is known to be good, and otherwise `OldestTested`.
    enum class Event { None, LastGood, FirstBad, OldestTested, Fixed, CameBack };
    /// The state of one finding in one release.
    struct Step {
        /// The tile is correct only if the release passes on every target where the nearest failing release fails.
        Tile tile = Tile::NotRun;
        Event event = Event::None;
        /// This is the most serious doubt among the release's cells.
        PackedCell::Doubt doubt = PackedCell::Doubt::None;
    };
    /// The history of one finding, with a step for each release.
    struct Strip {
        QString id;
        QString title;
        QList<Step> steps;
        PackedMatrix::Apart apart = PackedMatrix::Apart::No;

        /// Returns true if no release has fixed the finding since the last one that shows it.
        bool isOpen() const;
    };

    QString family;
    QStringList versions; ///< The oldest release comes first.
    QList<Strip> strips;  ///< Each finding that some release shows has a strip. Those that stand apart come last.

    static Releases of(const QList<PackedMatrix>& packedMatrices, const QString& family);
};

EnumNames<Releases::Event> enumNames(Releases::Event);

} // namespace faultline
