#pragma once

#include "models/domain/matrix/tile.h"

namespace faultline {

/// A table to show or export. Its entries are computed on demand, so it may have any number of rows.
struct Table {
    struct Entry {
        QString text;
        std::optional<Tile> tile;
        QString brief; ///< If set, this short text is drawn on the tile instead of its symbol.
    };

    QString title;
    QStringList notes;
    QStringList columns;
    qsizetype rows = 0;
    std::function<Entry(qsizetype row, qsizetype column)> at;
};

} // namespace faultline
