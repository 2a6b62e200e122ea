#pragma once

#include "models/domain/compare/packedmatrix.h"

namespace faultline {

/// One family's findings over all its releases.
struct Releases {
    enum class Event { None, LastGood, FirstBad, Fixed, CameBack };
    struct Step {
        /// Correct only if it is so on every target where the finding fails in the nearest failing release.
        Tile tile = Tile::NotRun;
        Event event = Event::None;
        PackedCell::Doubt doubt = PackedCell::Doubt::None; ///< The gravest among its cells.
    };
    struct Strip {
        QString id;
        QString title;
        QList<Step> steps;

        /// No release since the last one that shows it has fixed it.
        bool isOpen() const;
    };
    struct Tally {
        int open = 0;
        int fresh = 0; ///< Of the open: those that an earlier release ran correctly, and the last one did not show.
        int fixed = 0;
        int unknown = 0;
    };

    QString family;
    QStringList versions; ///< From the oldest.
    QList<Strip> strips;  ///< Of the findings that some release shows.
    QList<Tally> tallies;

    static Releases of(const QList<PackedMatrix>& packedMatrices, const QString& family);
};

EnumNames<Releases::Event> enumNames(Releases::Event);

} // namespace faultline
