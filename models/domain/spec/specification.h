#pragma once

#include "models/domain/spec/citation.h"

#include <QRect>

namespace faultline {

/// The text of a specification's PDF, with its sections, printed page numbers and margin line numbers.
class Specification
{
public:
    struct Line {
        int sheet = 0;  ///< The PDF's own page, from 1.
        int number = 0; ///< In the margin. 0 for none, as in a table.
        QRect box;      ///< In points.
        QString text;
    };
    struct Section {
        QString number;
        QString title;
        int firstLine = 0;
    };
    struct Contents {
        QString name; ///< OpenMP or OpenACC.
        QString version;
        QString path;
        qint64 fileSize = 0;
        int sheets = 0;
        int frontSheets = 0; ///< Before printed page 1.
        QList<Line> lines;
        QList<Section> sections;
    };
    /// Indexes of lines, both included.
    struct Passage {
        int first = 0;
        int last = 0;
        bool operator==(const Passage&) const = default;
    };
    /// A quote's parts, divided at its gaps and at the ends of pages.
    using Occurrence = QList<Passage>;

    explicit Specification(Contents contents);

    const Contents& contents() const { return m_contents; }
    QString label() const { return m_contents.name + u' ' + m_contents.version; }
    const Line& line(int index) const { return m_contents.lines[index]; }
    int pageOf(int index) const { return line(index).sheet - m_contents.frontSheets; }
    /// Whether each page numbers its lines from 1.
    bool restartsLines() const { return m_restartsLines; }

    /// Empty before the first section.
    QString sectionOf(int index) const;
    /// With its subsections.
    std::optional<Passage> extentOf(const QString& section) const;
    /// The first section whose title is about one of these, such as "map clause" or "target teams".
    std::optional<Passage> headingAbout(const QStringList& topics) const;

    /// Case, blanks, hyphens, quote marks and ligatures are set aside. "..." and "[words]" are gaps.
    QList<Occurrence> find(const QString& quote) const;
    /// With its section, page, lines and words.
    Citation cite(Passage passage) const;

private:
    int lineAt(qsizetype offset) const;
    void addPassages(qsizetype from, qsizetype to, Occurrence& occurrence) const;

    Contents m_contents;
    bool m_restartsLines = false;
    QString m_folded;           ///< The numbered lines, then the others, so that no marker interrupts a sentence.
    QList<int> m_order;         ///< The lines of `m_folded`,
    QList<qsizetype> m_offsets; ///< and where each starts.
};

using SpecificationPtr = std::shared_ptr<const Specification>;

} // namespace faultline
