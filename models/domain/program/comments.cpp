#include "models/domain/program/comments.h"

#include "models/domain/base/enumnames.h"

#include <QRegularExpression>
#include <QVarLengthArray>

namespace faultline {
namespace {

enum class Part : char { Code, String, Comment };
/// Says for each character of a line what it is part of.
using LineMap = QVarLengthArray<Part, 256>;

/// Returns true if the line is blank, or has only blanks before a `!`. Typographic blanks do not count.
bool isFreeFormComment(QStringView line)
{
    const auto isBlank = [](QChar character) { return character.unicode() < 0x80 && character.isSpace(); };
    const auto* const first = std::ranges::find_if_not(line, isBlank);
    return first == line.end() || *first == u'!';
}

LineMap mapFortran(QStringView line, Syntax syntax, CommentState& state)
{
    static const QRegularExpression freeSentinel(uR"(^\s*![a-z]*\$)"_s, anyCase);
    static const QRegularExpression fixedSentinel(uR"(^[!c*][a-z]*\$)"_s, anyCase);
    static const QRegularExpression fixedComment(uR"(^(?:[c*]|(?! {5}!)\s*(?:!|$)))"_s, anyCase);
    const bool fixed = syntax == Syntax::FixedFortran;

    LineMap map(line.size(), Part::Code);
    if (line.trimmed().startsWith(u'#')) {
        return map;
    }
    qsizetype at = line.contains(u'$') ? (fixed ? fixedSentinel : freeSentinel).matchView(line).capturedLength() : 0;
    if (at == 0 && (fixed ? line.contains(fixedComment) : isFreeFormComment(line))) {
        std::ranges::fill(map, Part::Comment);
        return map;
    }
    if (fixed && !line.left(6).contains(u'\t')) {
        at = 6; // Column 6 may hold any character, `!` and quotes too.
        if (line.size() > 5 && (line[5] == u' ' || line[5] == u'0')) {
            state.stringEnd.clear();
        }
    }
    for (; at < line.size(); ++at) {
        if (!state.stringEnd.isEmpty()) {
            map[at] = Part::String;
            if (line[at] == state.stringEnd[0]) {
                state.stringEnd.clear();
            }
        } else if (line[at] == u'\'' || line[at] == u'"') {
            state.stringEnd = line[at];
        } else if (line[at] == u'!') {
            std::fill(map.begin() + at, map.end(), Part::Comment);
            return map;
        }
    }
    if (!fixed && !line.trimmed().endsWith(u'&')) {
        state.stringEnd.clear();
    }
    return map;
}

LineMap mapC(QStringView line, CommentState& state)
{
    // A quote after a digit separates digits, as in 1'000.
    static const QRegularExpression opener(uR"(//|/\*|R"([^ ()\\]{0,16})\(|"|(?<![0-9a-fA-F])')"_s);
    const auto mayOpen = [](QChar character) { return character == u'/' || character == u'"' || character == u'\''; };
    if (!state.inBlock && state.stringEnd.isEmpty() && std::ranges::none_of(line, mayOpen)) {
        return LineMap(line.size(), Part::Code);
    }
    LineMap map;
    map.reserve(line.size());
    const auto extendTo = [&](qsizetype end, Part kind) { map.resize(std::clamp(end, map.size(), line.size()), kind); };

    while (map.size() < line.size()) {
        const qsizetype at = map.size();
        if (state.inBlock) {
            const qsizetype close = line.indexOf(u"*/", at);
            state.inBlock = close < 0;
            extendTo(close < 0 ? line.size() : close + 2, Part::Comment);
        } else if (state.stringEnd.size() == 1 && line[at] == u'\\') {
            extendTo(at + 2, Part::String);
        } else if (!state.stringEnd.isEmpty()) {
            const bool closes = line.mid(at).startsWith(state.stringEnd);
            extendTo(at + (closes ? state.stringEnd.size() : 1), Part::String);
            if (closes) {
                state.stringEnd.clear();
            }
        } else if (const QRegularExpressionMatch match = opener.matchView(line, at); !match.hasMatch()) {
            extendTo(line.size(), Part::Code);
        } else if (match.captured().startsWith(u'/')) {
            state.inBlock = match.captured() == u"/*";
            extendTo(match.capturedStart(), Part::Code);
            extendTo(state.inBlock ? match.capturedEnd() : line.size(), Part::Comment);
        } else {
            state.stringEnd = match.hasCaptured(1) ? u')' + match.captured(1) + u'"' : match.captured();
            extendTo(match.capturedEnd(), Part::Code);
        }
    }
    if (state.stringEnd.size() == 1 && !line.endsWith(u'\\')) {
        state.stringEnd.clear();
    }
    return map;
}

LineMap mapLine(QStringView line, Syntax syntax, CommentState& state)
{
    switch (syntax) {
    case Syntax::FreeFortran:
    case Syntax::FixedFortran: return mapFortran(line, syntax, state);
    case Syntax::C:
    case Syntax::Cxx: return mapC(line, state);
    case Syntax::Plain: break;
    }
    return LineMap(line.size(), Part::String);
}

/// Returns the line without comments and outer blanks. Each run of blanks in code becomes one space, except in fixed
/// form, which keeps its columns.
QString essenceOf(QStringView line, Syntax syntax, CommentState& state)
{
    const LineMap map = mapLine(line, syntax, state);
    if (std::ranges::all_of(map, [](Part part) { return part == Part::Comment; })) {
        return {};
    }
    const auto isBlank = [&](qsizetype at) {
        return map[at] == Part::Comment || (map[at] == Part::Code && line[at].isSpace());
    };
    QString essence(line.size(), Qt::Uninitialized);
    QChar* const start = essence.data();
    QChar* end = start;
    qsizetype blanks = 0;
    for (qsizetype at = 0; at < line.size(); ++at) {
        if (isBlank(at)) {
            ++blanks;
            continue;
        }
        if (syntax == Syntax::FixedFortran) {
            end = std::copy_n(line.begin() + at - blanks, blanks, end);
        } else if (blanks > 0 && end != start) {
            *end++ = u' ';
        }
        blanks = 0;
        *end++ = line[at];
    }
    essence.truncate(end - start);
    return essence;
}

} // namespace

QString blankComments(const QString& line, Syntax syntax, CommentState& state)
{
    const LineMap map = mapLine(line, syntax, state);
    QString code = line;
    for (qsizetype at = 0; at < code.size(); ++at) {
        if (map[at] == Part::Comment) {
            code[at] = u' ';
        }
    }
    return code;
}

int leadingCommentLines(const QString& text, Syntax syntax)
{
    CommentState state;
    int count = 0;
    for (const QString& line : text.split(u'\n')) {
        if (!blankComments(line, syntax, state).trimmed().isEmpty()) {
            return count;
        }
        ++count;
    }
    return 0;
}

QStringList essenceOfLines(const QString& text, Syntax syntax)
{
    CommentState state;
    QStringList lines;
    lines.reserve(text.count(u'\n') + 1);
    for (const QStringView line : qTokenize(text, u'\n')) {
        lines << essenceOf(line, syntax, state);
    }
    return lines;
}

} // namespace faultline
