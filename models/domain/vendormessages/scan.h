#pragma once

#include "models/domain/vendormessages/messagetable.h"

#include <QMap>

namespace faultline::vendors {

/// A known message that was found in an output.
struct Sighting {
    const Form* form = nullptr;
    qsizetype position = 0; ///< This orders the sightings of one output.
    QStringList lines;      ///< The message has one line or two. For a frame, this is the function's name.
};

/// The result of a scan, which holds one message for each sign that occurred.
class Sightings
{
public:
    /// Returns the message with this sign, or null.
    const Sighting* of(Sign sign) const;
    /// Returns whichever message with one of these signs was printed first, or null.
    const Sighting* earliest(std::initializer_list<Sign> signs) const;
    /// Returns the message for the first of these signs that occurred, or null.
    const Sighting* best(std::initializer_list<Sign> signs) const;

    QMap<Sign, Sighting> bySign;
};

/// Finds the messages with certain signs in an output, in time proportional to its length. It skips lines that quote
/// the program's source.
class Scanner
{
public:
    explicit Scanner(std::initializer_list<Sign> signs);

    /// Finds the first message of each sign. For `Died` it finds the one whose form comes first in the tables, because
    /// a crash is often reported several times, and the most informative words come last.
    Sightings scan(const QByteArray& output) const;
    const QList<const Form*>& forms() const { return m_forms; }

private:
    QList<const Form*> m_forms;
};

/// Returns the start of the line that contains this position.
qsizetype startOfLine(QByteArrayView text, qsizetype position);

/// Removes the escape sequences that colour a terminal's text.
QByteArray withoutColours(const QByteArray& output);

/// Decodes a line, or the start of a very long one, with single blanks between its words.
QString tidied(QByteArrayView line);

} // namespace faultline::vendors
