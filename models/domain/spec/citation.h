#pragma once

#include "models/domain/base/result.h"

#include <QList>

namespace faultline {

/// A reference to a passage of a specification. It has no id: two citations with the same content are the same.
struct Citation {
    QString spec;
    QString version;
    QString section;
    QString page;  ///< This is "311" or "311-312". It may be empty, and so may `lines` and `quote`.
    QString lines; ///< This is "14" or "29-30".
    QString quote;
    QString borrowedFrom; ///< The citation came from this duplicate finding. Comparisons ignore this field.

    /// Returns a label such as "OpenMP 5.2 §15.8.4 p.311 l.29-30".
    QString label() const;
    /// Returns the label and the quote in the form that `parseCitations` reads.
    QString line() const { return quote.isEmpty() ? label() : u"%1 “%2”"_s.arg(label(), quote); }
    bool operator==(const Citation& other) const;
};

/// Parses one line, which may have a quote before or after it. Each page or range of lines becomes its own citation.
Result<QList<Citation>> parseCitations(const QString& line);

/// Validates the fields as the user typed them, and returns them in their usual spelling.
Result<Citation> tidied(Citation citation);

} // namespace faultline
