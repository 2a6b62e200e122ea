#pragma once

#include "models/domain/base/result.h"

#include <QStringList>

namespace faultline {

/// A YAML value. Scalars stay text, so that version 25.10 does not become 25.1, and maps keep their order.
struct Yaml {
    QString text;
    QStringList keys;  ///< Only a map has keys.
    QList<Yaml> items; ///< These are a list's items or a map's values.
    int line = 0;

    /// Parses the bytes of the file `path`. An error names the file and the line.
    static Result<Yaml> parse(const QString& path, const QByteArray& bytes);

    /// Returns a map's value for the key, or an empty value if the key is missing.
    const Yaml& operator[](QStringView key) const;
    /// Returns the text of each item of a list. A scalar gives a list of one.
    QStringList texts() const;
};

} // namespace faultline
