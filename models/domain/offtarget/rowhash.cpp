#include "models/domain/offtarget/rowhash.h"

#include "models/domain/base/enumnames.h"
#include "models/domain/base/sha256.h"

#include <ranges>

namespace faultline {
namespace {

constexpr qsizetype rowHashLength = 12;
/// These two bound the work that one finding can cause.
constexpr qsizetype mostBulletsTried = 16;
constexpr qsizetype largestFileSearched = qsizetype(64) * 1024;

/// Describes a range of lines that excludes the line at `end`.
struct LineSpan {
    qsizetype start = 0;
    qsizetype end = 0;

    bool contains(qsizetype line) const { return line >= start && line < end; }
    bool operator==(const LineSpan&) const = default;
};

/// Finds the comments that may have been added to a file, and hashes the file without them.
class CommentedFile
{
public:
    explicit CommentedFile(const QString& text) : m_bytes(text.toUtf8())
    {
        for (QByteArrayView rest = m_bytes; !rest.isEmpty(); rest.slice(m_lines.constLast().size())) {
            const qsizetype end = rest.indexOf('\n');
            m_lines << (end < 0 ? rest : rest.first(end + 1));
        }
    }

    /// Returns the sets of lines that may have been added to the header. The first set is empty.
    QList<QList<LineSpan>> headerAdditions(Additions additions) const
    {
        const QList<LineSpan> all = bullets();
        const auto found = std::ranges::find_if(
            all, [this](const LineSpan& bullet) { return prose(bullet.start).startsWith(" - releases:"); });
        const LineSpan releases = found == all.end() ? LineSpan() : *found;
        QList<QList<LineSpan>> sets{{LineSpan()}};
        appendOnce(sets, {releases});
        if (additions == Additions::Usual) {
            return sets;
        }
        QList<LineSpan> lastOnes{releases};
        for (const LineSpan& bullet : all | std::views::reverse | std::views::take(mostBulletsTried)) {
            if (bullet != releases) {
                appendOnce(sets, {releases, bullet});
                appendOnce(sets, lastOnes << bullet);
            }
        }
        return sets << QList<LineSpan>{{0, headerEnd()}};
    }

    /// Returns the ranges of lines that may have been added after the program. The first range is empty.
    QList<LineSpan> laterAdditions(Additions additions) const
    {
        QList<LineSpan> spans{LineSpan()};
        const auto add = [&](LineSpan span) {
            appendOnce(spans, span);
            if (span.start > 0 && m_lines[span.start - 1].trimmed().isEmpty()) {
                appendOnce(spans, {span.start - 1, span.end});
            }
        };
        if (const LineSpan site{lineSaying("site:"), lineSaying("end site") + 1};
            site.start >= 0 && site.start < site.end && isAllProse(site)) {
            add(site);
        }
        qsizetype closing = m_lines.size();
        for (qsizetype line = closing - 1; line >= 0 && (isProse(line) || m_lines[line].trimmed().isEmpty()); --line) {
            closing = isProse(line) ? line : closing;
        }
        if (additions == Additions::Any && closing < m_lines.size()) {
            add({closing, m_lines.size()});
        }
        return spans;
    }

    QString hashWithout(const QList<LineSpan>& spans) const
    {
        QByteArray kept;
        kept.reserve(m_bytes.size());
        for (qsizetype line = 0; line < m_lines.size(); ++line) {
            if (std::ranges::none_of(spans, [line](const LineSpan& span) { return span.contains(line); })) {
                kept.append(m_lines[line]);
            }
        }
        return rowHashOf(kept);
    }

private:
    /// Returns what follows the comment leader, or a null view for code, a directive or a line that is continued.
    QByteArrayView prose(qsizetype line) const
    {
        const QByteArrayView text = m_lines[line].trimmed();
        const qsizetype leader = text.startsWith("//") ? 2 : qsizetype(text.startsWith('!'));
        const bool isPlain = leader > 0 && (text.size() == leader || text[leader] == ' ') && !text.endsWith('\\');
        return isPlain ? text.sliced(leader) : QByteArrayView();
    }

    bool isProse(qsizetype line) const { return !prose(line).isNull(); }

    bool isAllProse(LineSpan span) const
    {
        return std::ranges::all_of(std::views::iota(span.start, span.end),
                                   [this](qsizetype line) { return isProse(line); });
    }

    /// Returns the index of the last comment line with this text, or -1 if there is none.
    qsizetype lineSaying(QByteArrayView text) const
    {
        qsizetype line = m_lines.size() - 1;
        while (line >= 0 && prose(line).trimmed() != text) {
            --line;
        }
        return line;
    }

    qsizetype headerEnd() const
    {
        qsizetype line = 0;
        while (line < m_lines.size() && isProse(line)) {
            ++line;
        }
        return line;
    }

    /// Returns the bullets in the header. A bullet starts with a dash, and goes on over the lines that are indented by
    /// three blanks.
    QList<LineSpan> bullets() const
    {
        QList<LineSpan> found;
        for (const qsizetype line : std::views::iota(qsizetype(0), headerEnd())) {
            if (prose(line).startsWith(" - ")) {
                found << LineSpan{line, line + 1};
            } else if (!found.isEmpty() && found.constLast().end == line && prose(line).startsWith("   ")) {
                ++found.last().end;
            }
        }
        return found;
    }

    QByteArray m_bytes;
    QList<QByteArrayView> m_lines;
};

} // namespace

QString rowHashOf(QByteArrayView bytes)
{
    return sha256HexOf(bytes).left(rowHashLength);
}

QStringList rowHashesBefore(Additions additions, const QString& text)
{
    const Additions tried = text.size() > largestFileSearched ? Additions::Usual : additions;
    const CommentedFile file(text);
    const QList<LineSpan> later = file.laterAdditions(tried);
    QStringList hashes;
    for (const QList<LineSpan>& header : file.headerAdditions(tried)) {
        for (const LineSpan& span : later) {
            appendOnce(hashes, file.hashWithout(header + QList<LineSpan>{span}));
        }
    }
    return hashes;
}

} // namespace faultline
