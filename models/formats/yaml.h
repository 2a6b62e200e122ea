#pragma once

#include "models/domain/base/result.h"

#include <QStringList>

namespace faultline {

/// A YAML value. Scalars stay text, so that version 25.10 is not 25.1, and maps keep their order.
struct Yaml {
    QString text;
    QStringList keys;  ///< Of a map.
    QList<Yaml> items; ///< Of a list, or a map's values.
    int line = 0;

    /// An error names the file and the line.
    static Result<Yaml> parse(const QString& path, const QByteArray& bytes);

    /// An empty value for a missing key.
    const Yaml& operator[](QStringView key) const;
    /// A list's texts, or a single text.
    QStringList texts() const;
};

} // namespace faultline
