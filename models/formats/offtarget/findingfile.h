#pragma once

#include "models/domain/finding/editablefields.h"
#include "models/domain/program/source.h"

namespace faultline::offtarget {

constexpr qsizetype maxColumns = 132;

/// Describes a range of line indexes that includes `last`.
struct LineRange {
    qsizetype first = 0;
    qsizetype last = -1;

    qsizetype count() const { return last + 1 - first; }
    bool contains(qsizetype line) const { return line >= first && line <= last; }
};

/// Holds a finding's file as lines that keep their line ends, so that joining them gives the original bytes.
class FindingFile
{
public:
    FindingFile(const QByteArray& bytes, Language language);

    const QByteArrayList& lines() const { return m_lines; }
    Language language() const { return m_language; }
    QByteArray bytes() const { return m_mark + m_lines.join(); }
    /// Returns the text with Unix line ends.
    QString text() const;
    /// Returns what follows the comment leader, if the line is a comment and not a directive.
    std::optional<QByteArrayView> comment(qsizetype line) const;
    /// Returns the program's hash as a review record stores it in `program_sha`.
    QString programHash() const;

    /// Puts comment lines with these texts in place of the range, which may be empty.
    void replace(LineRange range, const QStringList& comments);
    QByteArray leader() const { return m_language == Language::Fortran ? "!" : "//"; }

private:
    QByteArray m_mark; ///< This is the byte-order mark, if there is one.
    QByteArrayList m_lines;
    Language m_language;
};

/// Describes a problem in a file. Lines are counted from 1.
struct Problem {
    qsizetype line = 0;
    QString cause;

    QString in(const QString& path) const { return u"%1:%2: %3."_s.arg(path, QString::number(line), cause); }
};

struct SiteBlock {
    struct Entry {
        QString key;
        QString value;
        LineRange lines;
    };

    LineRange lines; ///< The range includes `site:` and `end site`. It is empty if the file has no block.
    QList<Entry> entries;
    QList<Problem> warnings;

    /// Returns the entry with this key, or null if the block has none.
    const Entry* find(QStringView key) const;
    QString value(QStringView key) const;
    /// Returns the fields that the block holds.
    FindingFields values() const;
};

std::expected<SiteBlock, Problem> siteBlockOf(const FindingFile& file);

/// Returns the key under which a site block stores a field, or an empty string if it does not store that field.
QString siteKeyOf(Field field);
QString siteValueOf(Field field, const FindingFields& values);

struct FuzzHeader {
    QStringList toolchains;
    QString outcome;
};

std::optional<FuzzHeader> fuzzHeaderOf(const FindingFile& file);

} // namespace faultline::offtarget
