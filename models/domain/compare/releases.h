#pragma once

#include "models/domain/compare/packedmatrix.h"

namespace faultline {

/// The history of the findings across all releases of one compiler family.
struct Releases {
    enum class Event { None, LastGood, FirstBad, Fixed, CameBack };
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

        /// Returns true if no release has fixed the finding since the last one that shows it.
        bool isOpen() const;
    };
    /// Counts the findings in one release.
    struct Tally {
        int open = 0;
        /// This counts the open findings that are regressions: they first broke, or came back, in this release.
        int fresh = 0;
        int fixed = 0;
        int unknown = 0;
    };

    QString family;
    QStringList versions; ///< The oldest release comes first.
    QList<Strip> strips;  ///< Each finding that some release shows has a strip.
    QList<Tally> tallies;

    static Releases of(const QList<PackedMatrix>& packedMatrices, const QString& family);
};

EnumNames<Releases::Event> enumNames(Releases::Event);

} // namespace faultline
