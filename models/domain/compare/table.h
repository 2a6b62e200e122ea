#pragma once

#include "models/domain/matrix/tile.h"

namespace faultline {

/// A table to show or export. Its entries are made when they are asked for, so it may have any number of rows.
struct Table {
    struct Entry {
        QString text;
        std::optional<Tile> tile;
        QString brief; ///< On the tile, in place of its shape.
    };

    QString title;
    QStringList notes;
    QStringList columns;
    qsizetype rows = 0;
    std::function<Entry(qsizetype row, qsizetype column)> at;
};

} // namespace faultline
