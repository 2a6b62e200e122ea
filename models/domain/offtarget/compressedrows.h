#pragma once

#include <QByteArray>
#include <QMap>
#include <QString>

namespace faultline {

/// Holds a packed `RowTable` as the workspace stores it, in one Zstandard frame. Uncompressed, rows would fill most of
/// a workspace, and writing them would take much of an import's time. Any thread may compress and expand.
struct CompressedRows {
    QByteArray bytes; ///< This is empty if there are no rows.

    static CompressedRows of(const QByteArray& packed);
    /// Returns the packed table. Bytes that are not a whole frame are returned as they are: either an older format
    /// stored them uncompressed, or they are damaged and `RowTable::unpacked` refuses them.
    QByteArray expanded() const;
};

/// Maps each case's name to its rows.
using RowsByCase = QMap<QString, CompressedRows>;

} // namespace faultline
