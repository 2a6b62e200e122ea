#include "models/domain/outline/ctree.h"

#include "models/domain/outline/directive.h"
#include "models/domain/outline/lists.h"
#include "models/domain/program/comments.h"

namespace faultline::outline {
namespace {

/// Statements that are nested more deeply stay one statement, so that no walk over a tree can use up the stack.
constexpr int deepestCBlock = 200;

class CReader
{
public:
    using Kind = Node::Kind;

    /// In the text that is read, an `@` stands for each line that is meant for the preprocessor.
    explicit CReader(const QList<SourceLine>& lines)
    {
        QString text;
        CommentState comments;
        for (qsizetype index = 0; index < lines.size(); ++index) {
            const bool isInString = !comments.stringEnd.isEmpty();
            QString code = blankComments(lines[index].text, Syntax::C, comments);
            Line line{.lines = {lines[index].number, 0}, .comment = commentAfter(lines[index].text, code)};
            if (!isInString && code.trimmed().startsWith(u'#')) {
                while (code.trimmed().endsWith(u'\\') && index + 1 < lines.size()) {
                    code = code.trimmed().chopped(1) + u' ' +
                           blankComments(lines[++index].text, Syntax::C, comments).trimmed();
                }
                line.forPreprocessor = std::exchange(code, u"@"_s).trimmed();
            }
            line.lines.to = lines[index].number == 0 ? 0 : lines[index].number + 1;
            m_lines[int(text.size())] = line;
            text += code + u'\n';
        }
        m_code = Code(text, false);
    }

    Nodes read() { return readAll(m_code.all(), false, 0); }

private:
    struct Line {
        Range lines;
        QString comment;
        QString forPreprocessor;
    };

    const Line& lineOf(int token) const { return *std::prev(m_lines.upperBound(m_code.at(token).start)); }
    bool isForPreprocessor(int token) const
    {
        return m_code.is(token, u"@") && !lineOf(token).forPreprocessor.isEmpty();
    }

    Node nodeOf(Kind kind, Range range) const
    {
        QString text;
        int from = range.from;
        for (int token = range.from; token < range.to; ++token) {
            if (isForPreprocessor(token)) {
                text += u"%1\n%2\n"_s.arg(m_code.textOf({from, token}), lineOf(token).forPreprocessor);
                from = token + 1;
            }
        }
        Node node = statement(kind, Code(text + m_code.textOf({from, range.to}), false));
        node.lines = {lineOf(range.from).lines.from, lineOf(std::max(range.from, range.to - 1)).lines.to};
        if (node.lines.size() == 1 && (range.to == m_code.size() || &lineOf(range.to) != &lineOf(range.from))) {
            node.comment = lineOf(range.from).comment;
        }
        return node;
    }

    Nodes readAll(Range range, bool isInFunction, int depth)
    {
        Nodes nodes;
        while (!range.isEmpty()) {
            nodes << readOne(range, isInFunction, depth);
            closeDeclareTarget(nodes);
        }
        return nodes;
    }

    static void closeDeclareTarget(Nodes& nodes)
    {
        const auto isNamed = [](const Node& node, QStringView ending) {
            return node.is(Kind::Directive) && node.code.text().endsWith(ending);
        };
        const bool ends = isNamed(nodes.last(), u"end declare target");
        for (qsizetype index = nodes.size() - 2; ends && index >= 0 && !nodes[index].is(Kind::Construct); --index) {
            if (isNamed(nodes[index], u"declare target")) {
                const Node end = nodes.takeLast();
                nodes[index].kind = Kind::Construct;
                nodes[index].closing = end.code;
                nodes[index].closingLines = end.lines;
                nodes[index].children = nodes.mid(index + 1);
                nodes.resize(index + 1);
                return;
            }
        }
    }

    /// This and the functions below move the start of `rest` past what they read.
    Nodes readBody(Range& rest, int depth)
    {
        if (rest.isEmpty()) {
            return {};
        }
        if (!m_code.is(rest.from, u"{")) {
            return {readOne(rest, true, depth + 1)};
        }
        const int brace = std::exchange(rest.from, m_code.after(rest.from));
        return readAll(m_code.inside(brace), true, depth + 1);
    }

    Node readOne(Range& rest, bool isInFunction, int depth)
    {
        const int first = rest.from;
        const QString& word = m_code.word(first);
        if (depth > deepestCBlock) {
            return nodeOf(Kind::Action, {std::exchange(rest.from, rest.to), rest.to});
        }
        if (isForPreprocessor(first)) {
            return readPreprocessorLine(rest, depth);
        }
        if (isInFunction && isOneOf(word, u"if for while switch do {")) {
            return readControl(rest, depth);
        }
        if (const int colon = word == u"case" ? m_code.find(u":", rest) : first + 1;
            m_code.isName(first) && m_code.is(colon, u":") && !isOneOf(word, u"class struct enum")) {
            rest.from = colon + 1;
            return nodeOf(isInFunction ? Kind::Action : Kind::Attribute, {first, rest.from});
        }
        // A macro that stands for a directive has no semicolon.
        const int next = m_code.is(first + 1, u"(") ? m_code.after(first + 1) : first + 1;
        if (isInFunction && m_code.isName(first) && next < rest.to && isOneOf(m_code.word(next), u"for while if do")) {
            rest.from = next;
            return nodeOf(Kind::Action, {first, next});
        }
        return readStatement(rest, isInFunction, depth);
    }

    Node readPreprocessorLine(Range& rest, int depth)
    {
        const Line& line = lineOf(rest.from++);
        const Code code(line.forPreprocessor, false);
        if (!code.is(1, u"pragma") || !isOneOf(code.word(2), u"omp acc")) {
            return {.kind = Kind::Preprocessor, .code = code, .lines = line.lines};
        }
        Node node{.kind = Kind::Directive, .code = Code(code.textOf({2, code.size()}), false), .lines = line.lines};
        if (Directive::of(node.code).takesBody() && !rest.isEmpty() &&
            (!isForPreprocessor(rest.from) || lineOf(rest.from).forPreprocessor.contains(u"pragma"))) {
            node.kind = Kind::Construct;
            node.children = readBody(rest, depth);
        }
        return node;
    }

    /// Reads `keyword (condition)`, a bare keyword, or nothing before a brace, and then the body.
    Node readHeadAndBody(Kind kind, Range& rest, int depth)
    {
        const int first = rest.from;
        rest.from += m_code.is(first, u"else") ? 1 : 0;
        if (isOneOf(m_code.word(rest.from), u"if for while switch") &&
            (rest.from == first || m_code.is(rest.from, u"if"))) {
            rest.from = m_code.after(rest.from + (m_code.is(rest.from + 1, u"constexpr") ? 2 : 1));
        } else if (m_code.is(first, u"do")) {
            ++rest.from;
        }
        Node node = nodeOf(kind, {first, std::min(rest.from, rest.to)});
        node.children = readBody(rest, depth);
        return node;
    }

    Node readControl(Range& rest, int depth)
    {
        Node node = readHeadAndBody(Kind::Block, rest, depth);
        for (bool mayGoOn = node.code.is(0, u"if"); mayGoOn && !rest.isEmpty() && m_code.is(rest.from, u"else");) {
            node.children << readHeadAndBody(Kind::Branch, rest, depth);
            mayGoOn = node.children.last().code.is(1, u"if");
        }
        if (node.code.is(0, u"do")) {
            node.closing = readClosing(rest);
        }
        return node;
    }

    Code readClosing(Range& rest)
    {
        int end = rest.from;
        while (end < rest.to && !m_code.is(end, u";")) {
            end = m_code.after(end);
        }
        const Range range{std::exchange(rest.from, end + 1), std::min(end + 1, rest.to)};
        return range.isEmpty() ? Code() : nodeOf(Kind::Action, range).code;
    }

    /// Returns true for a brace that holds statements or members, and not the values of an initialiser.
    bool opensBody(int brace, int first, bool isInFunction) const
    {
        const Range inside = m_code.inside(brace);
        const bool isValue =
            m_code.find(u"= return enum", {first, brace}) >= 0 && m_code.find(u"operator template", {first, brace}) < 0;
        if (isValue || isInFunction) {
            return m_code.find(u"; for if while", inside) >= 0;
        }
        return m_code.find(u"namespace extern struct class union", {first, brace}) >= 0 ||
               (m_code.find(u"(", {first, brace}) >= 0 && !isOneOf(m_code.word(m_code.after(brace)), u", {"));
    }

    Node readStatement(Range& rest, bool isInFunction, int depth)
    {
        const int first = rest.from;
        // A lambda's body may stand inside parentheses, so this steps over braces alone.
        for (int token = first; token < rest.to; token = m_code.is(token, u"{") ? m_code.after(token) : token + 1) {
            if (m_code.is(token, u"{") && opensBody(token, first, isInFunction)) {
                rest.from = first;
                return readBraced(rest, token, isInFunction, depth);
            }
            rest.from = m_code.after(token);
            if (m_code.is(token, u";")) {
                break;
            }
        }
        rest.from = std::min(rest.from, rest.to);
        Node node = nodeOf(isInFunction ? Kind::Action : Kind::Attribute, {first, rest.from});
        if (node.code.is(node.code.size() - 1, u";") && declaredNameInC(node.code, node.code.all()) >= 0 &&
            (node.code.find(u"enum", node.code.all()) < 0 || node.code.find(u"{", node.code.all()) < 0)) {
            node.kind = Kind::Declaration;
        }
        return node;
    }

    Node readBraced(Range& rest, int brace, bool isInFunction, int depth)
    {
        Node node = nodeOf(Kind::Block, {rest.from, brace});
        const Code& head = node.code;
        const int keyword =
            head.find(u"struct class union", {std::max(0, head.find(u"> >>", head.all())), head.size()});
        const bool isLambda =
            head.find(u"= return", head.all()) >= 0 && head.find(u"operator template", head.all()) < 0;
        if (head.is(0, u"namespace") || (head.is(0, u"extern") && head.size() == 2)) {
            node.kind = Kind::Unit;
        } else if (head.find(u"struct class union", head.all()) >= 0 && head.find(u"(", head.all()) < 0) {
            node.kind = Kind::Type;
            const int name = (keyword < 0 ? head.find(u"struct class union", head.all()) : keyword) + 1;
            node.name = head.isName(name) ? head.word(name) : QString();
        } else if (!isInFunction && !isLambda) {
            node.kind = Kind::Procedure;
            const int name = Header::of(head).name;
            node.name = head.isName(name) ? head.word(name) : QString();
        }
        node.children = readAll(m_code.inside(brace), node.is(Kind::Block) || node.is(Kind::Procedure), depth + 1);
        rest.from = m_code.after(brace);
        if (node.is(Kind::Type) || (node.is(Kind::Block) && isOneOf(m_code.word(rest.from), u"; ) , ("))) {
            node.closing = readClosing(rest);
        }
        return node;
    }

    Code m_code;
    QMap<int, Line> m_lines; ///< Each is found by the position at which it starts.
};

} // namespace

Nodes cTree(const QList<SourceLine>& lines)
{
    return CReader(lines).read();
}

} // namespace faultline::outline
