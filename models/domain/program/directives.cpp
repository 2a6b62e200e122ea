#include "models/domain/program/directives.h"

#include "models/domain/base/enumnames.h"

#include "models/domain/program/comments.h"

#include <QRegularExpression>

#include <array>

namespace faultline {
namespace {

constexpr int fixedFormColumns = 72;

/// Lists the words that may follow `word` in a directive's name. Any other word starts the clauses. That is why
/// `update` is part of the name after `target`, but a clause after `atomic`.
struct NameWord {
    QStringView word;
    QStringView followers;
};
constexpr auto nameWords = std::to_array<NameWord>({
    {u"", u""}, // This entry stands for `noWordYet`.
    {u"", u""}, // This entry stands for `nameEnded`.
    {u"begin", u"*"},
    {u"end", u"*"},
    {u"target", u"teams parallel simd loop data enter exit update"},
    {u"teams", u"distribute loop workdistribute"},
    {u"distribute", u"parallel simd"},
    {u"parallel", u"do for loop sections workshare master masked"},
    {u"do", u"simd"},
    {u"for", u"simd"},
    {u"master", u"taskloop"},
    {u"masked", u"taskloop"},
    {u"taskloop", u"simd"},
    {u"enter", u"data"},
    {u"exit", u"data"},
    {u"kernels", u"loop"},
    {u"serial", u"loop"},
    {u"declare", u"target simd reduction mapper variant induction"},
    {u"cancellation", u"point"},
});
constexpr int noWordYet = 0;
constexpr int nameEnded = 1;

SpanRole scanWord(const QString& word, ScanState& state)
{
    const QStringView followers = nameWords.at(state.name).followers;
    if (state.name != noWordYet && followers != u"*" && !std::ranges::contains(qTokenize(followers, u' '), word)) {
        state.name = nameEnded;
        return SpanRole::Clause;
    }
    const auto* const found = std::ranges::find(nameWords, QStringView(word), &NameWord::word);
    state.name = found == nameWords.end() ? nameEnded : int(found - nameWords.begin());
    return SpanRole::Name;
}

/// Returns the position after the parenthesis that closes the argument, or `end` if it stays open.
int skipArgument(const QString& code, int at, int end, ScanState& state)
{
    QChar quote;
    do {
        const QChar character = code[at++];
        if (!quote.isNull()) {
            if (character == quote) {
                quote = QChar();
            }
        } else if (character == u'"' || character == u'\'') {
            quote = character;
        } else if (character == u'(') {
            ++state.depth;
        } else if (character == u')') {
            --state.depth;
        }
    } while (at < end && state.depth > 0);
    return at;
}

void scanBody(const QString& code, int at, int end, ScanState& state, QList<Span>& spans)
{
    const auto inWord = [&](int index) { return code[index].isLetterOrNumber() || code[index] == u'_'; };
    while (at < end) {
        const int start = at;
        if (!code[at].isSpace() && (state.depth > 0 || code[at] == u'(')) {
            at = skipArgument(code, at, end, state);
            state.name = nameEnded;
            spans << Span{start, at - start, SpanRole::Argument};
        } else if (inWord(at)) {
            while (at < end && inWord(at)) {
                ++at;
            }
            spans << Span{start, at - start, scanWord(code.mid(start, at - start).toLower(), state)};
        } else {
            ++at;
        }
    }
}

Span spanOf(const QRegularExpressionMatch& match, int group, SpanRole role)
{
    return {int(match.capturedStart(group)), int(match.capturedLength(group)), role};
}

int trimmedLength(const QString& code)
{
    int end = int(code.size());
    while (end > 0 && code[end - 1].isSpace()) {
        --end;
    }
    return end;
}

void beginDirective(ScanState& state)
{
    state = {.inComment = state.inComment};
}

/// Scans from `at` to the end of the code, and records whether the line ends with the continuation mark.
void scanToMark(const QString& code, int at, QChar mark, ScanState& state, QList<Span>& spans)
{
    const int end = trimmedLength(code);
    state.continued = end > at && code[end - 1] == mark;
    scanBody(code, at, state.continued ? end - 1 : end, state, spans);
    if (state.continued) {
        spans << Span{end - 1, 1, SpanRole::Sentinel};
    }
}

QList<Span> scanFreeForm(const QString& line, ScanState& state)
{
    static const QRegularExpression directive(uR"(^\s*(!\$(?:ompx?|acc)(?:\s*&(?=\s*[^\s!])|(?=[\s&]|$))))"_s, anyCase);
    static const QRegularExpression conditional(uR"(^\s*(!\$[\s&].*\S))"_s);
    CommentState comments;
    const QString code = blankComments(line, Syntax::FreeFortran, comments);
    const QRegularExpressionMatch sentinel = directive.match(code);
    if (!sentinel.hasMatch()) {
        state.continued = state.continued && code.trimmed().isEmpty();
        const QRegularExpressionMatch match = conditional.match(code);
        return match.hasMatch() ? QList{spanOf(match, 1, SpanRole::Conditional)} : QList<Span>{};
    }
    if (!state.continued) {
        beginDirective(state);
    }
    QList<Span> spans{spanOf(sentinel, 1, SpanRole::Sentinel)};
    scanToMark(code, int(sentinel.capturedEnd()), u'&', state, spans);
    return spans;
}

QList<Span> scanFixedForm(const QString& line, ScanState& state)
{
    static const QRegularExpression directive(uR"(^([!c*]\$(?:om[px]|acc)([^\s0])?)0?)"_s, anyCase);
    static const QRegularExpression conditional(uR"(^([!c*]\$[ \d]{3}.*\S))"_s, anyCase);
    CommentState comments;
    const QString code = blankComments(line, Syntax::FixedFortran, comments).left(fixedFormColumns);
    const QRegularExpressionMatch sentinel = directive.match(code);
    if (!sentinel.hasMatch()) {
        const QRegularExpressionMatch match = conditional.match(code);
        return match.hasMatch() ? QList{spanOf(match, 1, SpanRole::Conditional)} : QList<Span>{};
    }
    if (!sentinel.hasCaptured(2)) {
        beginDirective(state);
    }
    QList<Span> spans{spanOf(sentinel, 1, SpanRole::Sentinel)};
    scanBody(code, int(sentinel.capturedEnd()), trimmedLength(code), state, spans);
    return spans;
}

/// Scans `_Pragma("omp ...")` and `[[omp::directive(...)]]`, each of which must fit on one line.
QList<Span> scanInlineDirectives(const QString& code)
{
    static const QRegularExpression forms(uR"re((?|(\b_Pragma\s*\(\s*"\s*(?:omp|acc)\b)((?:\\.|[^"\\])*)("\s*\))|)re"
                                          R"re((\[\[\s*omp\s*::\s*directive\s*\()(.*?)(\)\s*\]\])))re"_s);
    QList<Span> spans;
    for (const QRegularExpressionMatch& match : forms.globalMatch(code)) {
        ScanState state;
        spans << spanOf(match, 1, SpanRole::Sentinel);
        scanBody(code, int(match.capturedStart(2)), int(match.capturedEnd(2)), state, spans);
        spans << spanOf(match, 3, SpanRole::Sentinel);
    }
    return spans;
}

QList<Span> scanC(const QString& line, ScanState& state)
{
    static const QRegularExpression directive(uR"(^\s*(#\s*pragma\s+(?:ompx?|acc)\b))"_s);
    CommentState comments{.inBlock = state.inComment};
    const QString code = blankComments(line, Syntax::C, comments);
    state.inComment = comments.inBlock;

    QList<Span> spans;
    int at = 0;
    if (!state.continued) {
        const QRegularExpressionMatch sentinel = directive.match(code);
        if (!sentinel.hasMatch()) {
            return scanInlineDirectives(code);
        }
        beginDirective(state);
        spans << spanOf(sentinel, 1, SpanRole::Sentinel);
        at = int(sentinel.capturedEnd());
    }
    scanToMark(code, at, u'\\', state, spans);
    return spans;
}

} // namespace

QList<Span> scanDirectives(const QString& line, Syntax syntax, ScanState& state)
{
    switch (syntax) {
    case Syntax::FreeFortran: return scanFreeForm(line, state);
    case Syntax::FixedFortran: return scanFixedForm(line, state);
    case Syntax::C:
    case Syntax::Cxx: return scanC(line, state);
    case Syntax::Plain: break;
    }
    return {};
}

QStringList topicsAt(const QString& text, Syntax syntax, int lineNumber, int column)
{
    QStringList topics;
    QStringList names;
    ScanState state;
    QList<Span> spans;
    for (int number = 0; const QString& line : text.split(u'\n').mid(0, lineNumber + 1)) {
        if (!state.continued) {
            names.clear();
        }
        spans = scanDirectives(line, syntax, state);
        const bool isCursorLine = number++ == lineNumber;
        for (const Span& span : std::as_const(spans)) {
            const QString word = line.mid(span.start, span.length).toLower();
            if (span.role == SpanRole::Name) {
                names << word.split(u' ', Qt::SkipEmptyParts);
            }
            if (isCursorLine && span.start <= column && span.role == SpanRole::Clause) {
                topics = {word + u" clause"_s};
            }
        }
    }
    names.removeAll(u"end"_s);
    for (qsizetype count = spans.isEmpty() ? 0 : names.size(); count > 0; --count) {
        topics << names.first(count).join(u' ');
    }
    return topics;
}

} // namespace faultline
