#pragma once

#include "models/domain/finding/editablefields.h"
#include "models/domain/program/source.h"

namespace faultline::offtarget {

constexpr qsizetype maxColumns = 132;

/// Lines of a file by index, the last included.
struct LineRange {
    qsizetype first = 0;
    qsizetype last = -1;

    qsizetype count() const { return last + 1 - first; }
    bool contains(qsizetype line) const { return line >= first && line <= last; }
};

/// A finding's bytes as lines that keep their ends, so that joining them gives the same bytes.
class FindingFile
{
public:
    FindingFile(const QByteArray& bytes, Language language);

    const QByteArrayList& lines() const { return m_lines; }
    Language language() const { return m_language; }
    QByteArray bytes() const { return m_mark + m_lines.join(); }
    /// With Unix line ends.
    QString text() const;
    /// What follows the leader, if the line is a comment and no directive.
    std::optional<QByteArrayView> comment(qsizetype line) const;
    /// The `program_sha` of a review record.
    QString programHash() const;

    /// Puts comment lines with these texts in place of the range, which may be empty.
    void replace(LineRange range, const QStringList& comments);
    QByteArray leader() const { return m_language == Language::Fortran ? "!" : "//"; }

private:
    QByteArray m_mark; ///< The byte-order mark, if there is one.
    QByteArrayList m_lines;
    Language m_language;
};

/// What is wrong, and on which line, counted from 1.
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

    LineRange lines; ///< With `site:` and `end site`. Empty without a block.
    QList<Entry> entries;
    QList<Problem> warnings;

    /// Null for a key that the block lacks.
    const Entry* find(QStringView key) const;
    QString value(QStringView key) const;
    /// The fields that the block holds.
    FindingFields values() const;
};

std::expected<SiteBlock, Problem> siteBlockOf(const FindingFile& file);

/// The key under which a site block holds a field. Empty for a field that it does not hold.
QString siteKeyOf(Field field);
QString siteValueOf(Field field, const FindingFields& values);

struct FuzzHeader {
    QStringList toolchains;
    QString outcome;
};

std::optional<FuzzHeader> fuzzHeaderOf(const FindingFile& file);

} // namespace faultline::offtarget
