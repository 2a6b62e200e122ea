#pragma once

#include "models/domain/base/text.h"
#include <QMap>

namespace faultline::tickets {

/// The value of one placeholder in a template. It has no parts if nothing was recorded.
struct Value {
    struct Part {
        enum class Kind {
            Prose, ///< Markdown's marks in it are escaped, apart from `code`.
            Own,   ///< The triager wrote it for this tracker, so its marks are meant.
            Item,
            Code,
            File, ///< It is code whose start and end must show even in plain text.
        };
        Kind kind = Kind::Prose;
        QString text;
        QString language;
    };
    QList<Part> parts;

    /// Each of these returns an empty value for blank text.
    static Value prose(const QString& text);
    static Value own(const QString& text);
    static Value list(const QStringList& items);
    static Value code(const QString& text, const QString& language = {});
    static Value file(const QString& text, const QString& language);

    bool isEmpty() const { return parts.isEmpty(); }
    /// Returns this value after a line that introduces it, or an empty value.
    Value under(const QString& caption) const { return isEmpty() ? *this : prose(caption) + *this; }
    QString rendered(bool asMarkdown) const;

    Value operator+(const Value& other) const { return {parts + other.parts}; }
    void operator+=(const Value& other) { parts += other.parts; }
};
using Values = QMap<QString, Value>;

} // namespace faultline::tickets
