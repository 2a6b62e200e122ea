#include "models/domain/outline/code.h"

namespace faultline::outline {

bool isOneOf(QStringView word, QStringView words)
{
    for (qsizetype at = word.isEmpty() ? -1 : words.indexOf(word); at >= 0; at = words.indexOf(word, at + 1)) {
        const qsizetype end = at + word.size();
        if ((at == 0 || words[at - 1] == u' ') && (end == words.size() || words[end] == u' ')) {
            return true;
        }
    }
    return false;
}

Code::Code(const QString& text, bool isFortran) : m_text(text), m_isFortran(isFortran)
{
    // The groups are a string, a name and a number. In `1.0_dp`, the kind is a name of its own.
    static const QRegularExpression fortran(
        uR"re(('(?:[^']++|'')*+'|"(?:[^"]++|"")*+")|((?<!\d|\d\.)_\w*|[a-z][\w$]*)|)re"
        R"(((?:\d+(?:\.(?![a-z]+\.)\d*)?|\.\d+)(?:[edq][-+]?\d+)?)|\.[a-z]+\.|::|=>|[=/<>]=|\*\*|//|\S)"_s,
        anyCase);
    static const QRegularExpression c(
        uR"re(((?:u8|[uUL])?(?:R"(?<tag>[^ ()\\]{0,16})\([\s\S]*?\)\k<tag>"|"(?:[^"\\\n]++|\\[\s\S])*+"|'(?:[^'\\\n]++|\\.)*+'))|)re"
        R"(([A-Za-z_][\w$]*)|(\.?\d(?:[eEpP][-+]|[\w.']|)*+)|<<=|>>=|\.\.\.|->|\+\+|--|&&|\|\||<<|>>|::|##|[-+*/%&|^=!<>]=|\S)"_s);
    const int nameGroup = isFortran ? 2 : 3;
    QList<int> open;
    for (const QRegularExpressionMatch& match : (isFortran ? fortran : c).globalMatch(text)) {
        const Kind kind = match.hasCaptured(1)               ? Kind::String
                          : match.hasCaptured(nameGroup)     ? Kind::Name
                          : match.hasCaptured(nameGroup + 1) ? Kind::Number
                                                             : Kind::Symbol;
        const QString word = isFortran && kind != Kind::String ? match.captured().toLower() : match.captured();
        if (kind == Kind::Symbol && isOneOf(word, u"( [ {")) {
            open << size();
        } else if (kind == Kind::Symbol && isOneOf(word, u") ] }") && !open.isEmpty()) {
            m_tokens[open.takeLast()].partner = size();
        }
        m_tokens << Token{kind, word, int(match.capturedStart()), int(match.capturedEnd())};
    }
}

const Code::Token& Code::at(int index) const
{
    static const Token none;
    return index >= 0 && index < size() ? m_tokens[index] : none;
}

bool Code::isComponent(int index) const
{
    return isName(index) && (m_isFortran ? is(index - 1, u"%") : is(index - 1, u".") || is(index - 1, u"->"));
}

bool Code::mentions(const QString& name, Range range) const
{
    for (int index = range.from; index < range.to; ++index) {
        if (word(index) == name && !isComponent(index)) {
            return true;
        }
    }
    return false;
}

int Code::afterDesignator(int index) const
{
    ++index;
    while (is(index, u"[") || (m_isFortran && is(index, u"(")) || isComponent(index + 1)) {
        index = isOneOf(word(index), u"( [") ? after(index) : index + 2;
    }
    return index;
}

int Code::find(QStringView words, Range range) const
{
    for (int index = range.from; index < range.to; index = after(index)) {
        if (isOneOf(word(index), words)) {
            return index;
        }
    }
    return -1;
}

QList<Range> Code::split(Range range, QStringView separators) const
{
    QList<Range> parts;
    while (!range.isEmpty()) {
        const int separator = find(separators, range);
        parts << Range{range.from, separator < 0 ? range.to : separator};
        range.from = parts.last().to + 1;
    }
    return parts;
}

QString Code::textOf(Range range) const
{
    QString text;
    for (int index = std::max(0, range.from); index < std::min(range.to, size()); ++index) {
        if (!text.isEmpty() && at(index).start > at(index - 1).end) {
            text += u' ';
        }
        text += QStringView(m_text).sliced(at(index).start, at(index).end - at(index).start);
    }
    return text;
}

Code Code::replaced(Range range, const QString& text) const
{
    const qsizetype start = range.from < size() ? at(range.from).start : m_text.size();
    const qsizetype end = range.isEmpty() ? start : at(std::min(range.to, size()) - 1).end;
    return withText((m_text.left(start) + text + m_text.mid(end)).trimmed());
}

Code Code::substituted(const QHash<QString, QString>& texts) const
{
    QString text = m_text;
    for (int index = size() - 1; index >= 0; --index) {
        const auto found =
            isName(index) ? texts.find(isComponent(index) ? u'%' + word(index) : word(index)) : texts.end();
        if (found != texts.end()) {
            text.replace(at(index).start, at(index).end - at(index).start, *found);
        }
    }
    return text == m_text ? *this : withText(text);
}

} // namespace faultline::outline
