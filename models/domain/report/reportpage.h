#pragma once

#include "models/domain/compare/tally.h"

namespace faultline {

/// A report for people, in no particular format. All its texts are plain, and each format escapes them.
struct ReportPage {
    /// Says what a colour means. Each format has its own colours.
    enum class Ink { Plain, Bad, Good, Changed, Warning, Correct, Unknown };
    /// A file is always light. The window follows its theme.
    enum class Shade { Light, Dark };

    /// The report's conclusion, which comes first.
    struct Answer {
        Ink ink = Ink::Plain;
        QString headline;
        QString detail;
    };
    /// One of the totals. It also names a colour of the chart.
    struct Figure {
        Count count;
        QString label;
        Ink ink = Ink::Plain;
    };
    struct Bar {
        QString label;
        QString caption;
        QList<std::pair<Ink, int>> parts;
        int whole = 0; ///< A bar whose parts add up to this fills the chart's width.
    };
    struct Cell {
        QString text;
        QString aside; ///< This follows the text in a quieter colour.
        Ink ink = Ink::Plain;

        QString joined() const { return text.isEmpty() || aside.isEmpty() ? text + aside : text + u" · "_s + aside; }
    };
    struct Row {
        QList<Cell> cells;
        Count count; ///< The row stands for these findings and tests, if any.
    };
    struct Column {
        QString heading;
        int percent = 0; ///< The column has this share of the table's width.
    };
    struct Section {
        QString heading;
        QString text;
        QList<Column> columns;
        QList<Row> rows;
        qsizetype shown = 0; ///< The summary shows this many rows. If that is not all, the appendix lists them.
        int weight = 1;      ///< If room is short, the sections share it in proportion to their weights.

        /// Returns a line such as "and 7 more rows, for 2 findings and 31 tests" for the rows from `first` on, if any.
        QString more(qsizetype first) const;
    };

    /// The appendix shows at most this many rows of a section.
    static constexpr qsizetype mostRows = 500;

    QString title;
    QString subtitle;
    Answer answer;
    QList<Figure> figures;
    QList<Bar> bars;
    QList<Section> sections;

    /// Lowers `shown` in the longest sections until the summary fits two printed pages.
    void fitTwoPages();
    /// Returns the sections that the summary cuts short, each with up to `mostRows` shown.
    QList<Section> appendix() const;
};

using ReportPagePtr = std::shared_ptr<const ReportPage>;

/// Returns the text on one line, and cuts it after `most` characters.
QString shortened(const QString& text, qsizetype most);
/// Joins the first `most` items, and says how many are left, as in "a, b and 3 more".
QString listedUpTo(const QStringList& items, qsizetype most);

} // namespace faultline
