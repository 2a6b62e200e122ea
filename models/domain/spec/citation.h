#pragma once

#include "models/domain/base/result.h"

#include <QList>

namespace faultline {

/// A place in a specification. Its content is its identity.
struct Citation {
    QString spec;
    QString version;
    QString section;
    QString page;  ///< "311" or "311-312". May be empty, like `lines` and `quote`.
    QString lines; ///< "14" or "29-30".
    QString quote;
    QString borrowedFrom; ///< The same-as finding that it came from. No part of the identity.

    /// "OpenMP 5.2 §15.8.4 p.311 l.29-30".
    QString label() const;
    /// The label and the quote, as `parseCitations` reads them.
    QString line() const { return quote.isEmpty() ? label() : u"%1 “%2”"_s.arg(label(), quote); }
    bool operator==(const Citation& other) const;
};

/// Reads one line, with an optional quote before or after. Each page group is a citation of its own.
Result<QList<Citation>> parseCitations(const QString& line);

/// Checks fields as typed, and returns them in their usual spelling.
Result<Citation> tidied(Citation citation);

} // namespace faultline
