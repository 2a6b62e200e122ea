#pragma once

#include "models/domain/base/result.h"

#include <QMap>
#include <QStringList>

/// The outline of an OffTarget issue page that was saved as text.
namespace faultline::page {

struct Line {
    int number = 0;
    QString text; ///< Trimmed, with single spaces.
    QString raw;
};
using Lines = QList<Line>;

/// In the page's order.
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
    QMap<Section, Lines> sections; ///< Without headings. Only programs keep their blank lines.
};

/// Nothing if the text has no "Observed issues › ID" line.
std::optional<Outline> outlineOf(const QString& text);

QString joined(const Lines& lines, QChar separator);
/// The lines as they were saved, without trailing blanks, each with a newline.
QString programText(const Lines& lines);

std::unexpected<Error> failAt(const Line& line, const QString& cause);

} // namespace faultline::page
