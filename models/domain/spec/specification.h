#pragma once

#include "models/domain/spec/citation.h"

#include <QRect>

namespace faultline {

/// The text of a specification's PDF, with its sections, printed page numbers and margin line numbers.
class Specification
{
public:
    struct Line {
        int sheet = 0;  ///< This is the page of the PDF file, counted from 1, not the printed page number.
        int number = 0; ///< This is the number in the margin. It is 0 for a line without one, as in a table.
        QRect box;      ///< The box is measured in points.
        QString text;
    };
    struct Section {
        QString number;
        QString title;
        int firstLine = 0;
    };
    struct Contents {
        QString name; ///< This is "OpenMP" or "OpenACC".
        QString version;
        QString path;
        qint64 fileSize = 0;
        int sheets = 0;
        int frontSheets = 0; ///< This many pages of the PDF come before printed page 1.
        QList<Line> lines;
        QList<Section> sections;
    };
    /// A range of indexes in `Contents::lines` that includes both ends.
    struct Passage {
        int first = 0;
        int last = 0;
        bool operator==(const Passage&) const = default;
    };
    /// The passages that one match of a quote covers. A new passage starts at each gap in the quote and on each page.
    using Occurrence = QList<Passage>;

    explicit Specification(Contents contents);

    const Contents& contents() const { return m_contents; }
    QString label() const { return m_contents.name + u' ' + m_contents.version; }
    const Line& line(int index) const { return m_contents.lines[index]; }
    int pageOf(int index) const { return line(index).sheet - m_contents.frontSheets; }
    /// Returns true if each page numbers its lines from 1.
    bool restartsLines() const { return m_restartsLines; }

    /// Returns the number of the section that contains a line, or an empty string before the first section.
    QString sectionOf(int index) const;
    /// Returns the lines of a section, including its subsections.
    std::optional<Passage> extentOf(const QString& section) const;
    /// Returns the heading of the section about the first topic that has one. A topic is a name such as "map clause" or
    /// "target teams".
    std::optional<Passage> headingAbout(const QStringList& topics) const;

    /// Returns every occurrence of a quote, ignoring case, blanks, hyphens, quotation marks and ligatures. In the
    /// quote, "..." and "[words]" stand for omitted text.
    QList<Occurrence> find(const QString& quote) const;
    /// Returns a citation of the passage, with its section, page, lines and text.
    Citation cite(Passage passage) const;

private:
    int lineAt(qsizetype offset) const;
    void addPassages(qsizetype from, qsizetype to, Occurrence& occurrence) const;

    Contents m_contents;
    bool m_restartsLines = false;
    /// This is the text that is searched. The numbered lines come first, so that an unnumbered marker such as "C / C++"
    /// cannot interrupt a sentence.
    QString m_folded;
    QList<int> m_order;         ///< These are the indexes of the lines, in the order of `m_folded`.
    QList<qsizetype> m_offsets; ///< Each of those lines starts at this offset in `m_folded`.
};

using SpecificationPtr = std::shared_ptr<const Specification>;

} // namespace faultline
