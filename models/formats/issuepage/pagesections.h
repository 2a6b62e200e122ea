#pragma once

#include "models/domain/base/result.h"

#include <QMap>
#include <QStringList>

/// Divides an OffTarget issue page that was saved as text into its sections.
namespace faultline::page {

struct Line {
    int number = 0;
    QString text; ///< This is `raw`, trimmed and with single spaces.
    QString raw;
};
using Lines = QList<Line>;

/// The sections are listed in the order in which a page has them.
enum class Section {
    Head,
    Mixed,
    Matrix,
    Messages,
    Commands,
    Program,
    Links,
    Results,
    Expected,
    Observed,
    Citations,
    Evidence,
    Controls,
    Witnesses,
    Workaround,
    FoundIn,
    Members,
};

struct Outline {
    QString id;
    int statedProgramLines = 0;
    bool holdsSeveralPages = false;
    QMap<Section, Lines> sections; ///< The lines exclude the headings. Only programs keep their blank lines.
};

/// Returns the page's sections, or nothing if the text has no "Observed issues › ID" line.
std::optional<Outline> outlineOf(const QString& text);

QString joined(const Lines& lines, QChar separator);
/// Returns the lines as they were saved, without trailing blanks and each with a newline.
QString programText(const Lines& lines);

std::unexpected<Error> failAt(const Line& line, const QString& cause);

} // namespace faultline::page
