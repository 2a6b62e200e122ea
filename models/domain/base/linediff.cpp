#include "models/domain/base/linediff.h"

#include "models/domain/base/result.h"

#include <dtl/dtl.hpp>

namespace faultline {
namespace {

constexpr qsizetype contextLines = 3;

/// Splits the text into lines, each of which keeps its newline.
QStringList linesOf(const QString& text)
{
    QStringList lines;
    for (qsizetype start = 0; start < text.size(); start += lines.last().size()) {
        const qsizetype end = text.indexOf(u'\n', start);
        lines << text.mid(start, end < 0 ? -1 : end + 1 - start);
    }
    return lines;
}

QString marked(QChar mark, const QString& line)
{
    return mark + line + (line.endsWith(u'\n') ? QString() : u"\n\\ No newline at end of file\n"_s);
}

QString hunkOf(const QList<LinePair>& pairs, qsizetype first, qsizetype end, const QStringList& left,
               const QStringList& right)
{
    const auto range = [&](qsizetype LinePair::* side) {
        const auto has = [side](const LinePair& pair) { return pair.*side >= 0; };
        const auto before = std::count_if(pairs.begin(), pairs.begin() + first, has);
        const auto inside = std::count_if(pairs.begin() + first, pairs.begin() + end, has);
        return u"%1,%2"_s.arg(before + (inside > 0 ? 1 : 0)).arg(inside);
    };
    QString text = u"@@ -%1 +%2 @@\n"_s.arg(range(&LinePair::left), range(&LinePair::right));
    QString added;
    for (const LinePair& pair : pairs.sliced(first, end - first)) {
        if (pair.same) {
            text += std::exchange(added, {}) + marked(u' ', left[pair.left]);
        } else {
            if (pair.left >= 0) {
                text += marked(u'-', left[pair.left]);
            }
            if (pair.right >= 0) {
                added += marked(u'+', right[pair.right]);
            }
        }
    }
    return text + added;
}

} // namespace

QList<LinePair> alignLines(const QStringList& left, const QStringList& right)
{
    dtl::Diff<QString> diff({left.begin(), left.end()}, {right.begin(), right.end()});
    diff.compose();

    QList<LinePair> pairs;
    qsizetype leftLine = 0;
    qsizetype rightLine = 0;
    qsizetype nextLeft = 0; // These index the first pair of the current change that has no line on that side yet.
    qsizetype nextRight = 0;
    for (const auto& [line, step] : diff.getSes().getSequence()) {
        if (step.type == dtl::SES_COMMON) {
            pairs << LinePair{leftLine++, rightLine++, true};
            nextLeft = nextRight = pairs.size();
        } else if (step.type == dtl::SES_DELETE) {
            pairs.resize(std::max(pairs.size(), nextLeft + 1));
            pairs[nextLeft++].left = leftLine++;
        } else {
            pairs.resize(std::max(pairs.size(), nextRight + 1));
            pairs[nextRight++].right = rightLine++;
        }
    }
    return pairs;
}

QString unifiedDiff(const QString& path, const QString& before, const QString& after)
{
    const QStringList left = linesOf(before);
    const QStringList right = linesOf(after);
    const QList<LinePair> pairs = alignLines(left, right);
    QString text;
    for (qsizetype at = 0; at < pairs.size(); ++at) {
        if (pairs[at].same) {
            continue;
        }
        const qsizetype first = std::max<qsizetype>(0, at - contextLines);
        for (qsizetype next = at; next < pairs.size() && next <= at + (2 * contextLines) + 1; ++next) {
            if (!pairs[next].same) {
                at = next;
            }
        }
        text += hunkOf(pairs, first, std::min(pairs.size(), at + contextLines + 1), left, right);
    }
    return text.isEmpty() ? text : u"--- a/%1\n+++ b/%1\n%2"_s.arg(path, text);
}

} // namespace faultline
