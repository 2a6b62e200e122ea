#include "models/domain/outline/fortrantree.h"

#include "models/domain/outline/directive.h"
#include "models/domain/outline/lists.h"

namespace faultline::outline {
namespace {

using Kind = Node::Kind;

/// Statements that are nested more deeply stay flat, so that no walk over a tree can use up the stack.
constexpr qsizetype deepestFortranBlock = 200;

bool isEnd(const Code& code)
{
    static const QRegularExpression end(
        uR"(^end\s*(?:$|do|if|select|type|interface|block|associate|enum|program|where|forall|critical|procedure|)"
        R"((?:sub)?module|subroutine|function))"_s,
        anyCase);
    return assignmentIn(code) < 0 && code.text().contains(end);
}

bool isProcedureHeader(const Code& code, Kind parent)
{
    const int keyword = code.find(u"subroutine function", code.all());
    return code.is(0, u"program") ||
           (keyword >= 0 && code.isName(keyword + 1) && code.find(u":: ,", {0, keyword}) < 0) ||
           (code.is(0, u"module") && code.is(1, u"procedure") && parent == Kind::Unit);
}

bool opensBlock(const Node& node)
{
    const int last = node.code.size() - 1;
    const QString& keyword = node.keyword();
    return isOneOf(keyword, u"do dowhile select selectcase selecttype block associate critical") ||
           (keyword == u"if" && node.code.is(last, u"then")) ||
           (isOneOf(keyword, u"where forall") && node.code.after(node.keywordIndex() + 1) > last);
}

Kind kindOfStatement(const Node& node, Kind parent)
{
    const Code& code = node.code;
    const QString& first = code.word(0);
    if (assignmentIn(code) >= 0) {
        return Kind::Action;
    }
    if (isProcedureHeader(code, parent)) {
        return Kind::Procedure;
    }
    if ((first == u"module" && code.size() == 2) || isOneOf(first, u"submodule blockdata") ||
        (first == u"block" && code.is(1, u"data"))) {
        return Kind::Unit;
    }
    if (isOneOf(first, u"else elseif elsewhere case rank") ||
        (isOneOf(first, u"type class") && isOneOf(code.word(1), u"is default"))) {
        return Kind::Branch;
    }
    if (first == u"enum" || (first == u"type" && !code.is(1, u"("))) {
        return Kind::Type;
    }
    if (isOneOf(first, u"interface abstract")) {
        return Kind::Interface;
    }
    if (isOneOf(first, u"use import")) {
        return Kind::Use;
    }
    if (isOneOf(first, u"integer real double doubleprecision complex logical character type class byte enumerator "
                       "procedure")) {
        return Kind::Declaration;
    }
    if (isOneOf(first, u"implicit parameter dimension common save data external intrinsic public private protected "
                       "allocatable pointer target optional intent value volatile contiguous equivalence namelist "
                       "module generic final sequence contains include bind")) {
        return Kind::Attribute;
    }
    return opensBlock(node) ? Kind::Block : Kind::Action;
}

QString nameOfScope(const Node& node)
{
    const Code& code = node.code;
    switch (node.kind) {
    case Kind::Procedure: return code.word(Header::of(code).name);
    case Kind::Unit: return code.is(0, u"module") ? code.word(1) : QString();
    case Kind::Interface: return code.size() == 2 && code.is(0, u"interface") ? code.word(1) : QString();
    case Kind::Type: return code.is(0, u"type") ? code.word(std::max(0, code.find(u"::", code.all())) + 1) : QString();
    default: return {};
    }
}

/// Gives each directive that applies to the next statement that statement as its body.
Nodes withLoopsFolded(const Nodes& nodes)
{
    Nodes reversed;
    qsizetype depth = 0;
    for (Node node : nodes | std::views::reverse) {
        const Directive directive = node.is(Kind::Directive) ? Directive::of(node.code) : Directive();
        const bool takesOne = directive.takesLoop() || (directive.name() == u"atomic" && !directive.clause(u"capture"));
        if (takesOne && !reversed.isEmpty() && reversed.last().isExecutable() && ++depth < deepestFortranBlock) {
            node.kind = Kind::Construct;
            node.children << reversed.takeLast();
        } else {
            depth = 0;
        }
        reversed << node;
    }
    std::ranges::reverse(reversed);
    return reversed;
}

/// Closes the construct that an `end` directive belongs to. Returns false if there is none.
bool closeConstruct(Nodes& nodes, const Node& end)
{
    Directive ending = Directive::of(end.code);
    const auto isOpener = [name = ending.words.mid(1)](const Node& node) {
        return node.isDirective() && node.closingLines.to == 0 && Directive::of(node.code).words == name;
    };
    if (!nodes.isEmpty() && nodes.last().is(Kind::Construct) && nodes.last().closing.size() == 0 &&
        isOpener(nodes.last())) {
        nodes.last().closing = ending.clauses.isEmpty() ? Code() : end.code; // Otherwise it is optional.
        nodes.last().closingLines = end.lines;
        return true;
    }
    for (qsizetype index = nodes.size() - 1; index >= 0; --index) {
        if (Node& opener = nodes[index]; opener.is(Kind::Directive) && isOpener(opener)) {
            opener.kind = Kind::Construct;
            opener.children = nodes.mid(index + 1);
            opener.closing = end.code;
            opener.closingLines = end.lines;
            nodes.resize(index + 1);
            return true;
        }
    }
    return false;
}

Nodes withConstructsFolded(const Nodes& nodes)
{
    Nodes folded;
    qsizetype open = 0;
    for (const Node& node : withLoopsFolded(nodes)) {
        const bool ends = node.is(Kind::Directive) && node.code.is(1, u"end");
        open = ends ? open + 1 : 0;
        if (!ends || open > deepestFortranBlock || !closeConstruct(folded, node)) {
            folded << node;
        }
    }
    return folded;
}

class FortranNester
{
public:
    void add(Node node)
    {
        if (!node.is(Kind::Action)) {
            top().children << node;
        } else if (isEnd(node.code) && m_open.size() > 1) {
            addEnd(node);
        } else if (node.code.text().toLower() != u"contains" || top().is(Kind::Type)) {
            node.kind = kindOfStatement(node, top().kind);
            node.name = nameOfScope(node);
            addStatement(node);
        }
    }

    Nodes finish()
    {
        while (m_open.size() > 1) {
            close();
        }
        return top().children;
    }

private:
    struct Open {
        Node node;
        QString lastLabel; ///< A labelled `do` ends at the statement with this label.
    };

    Node& top() { return m_open.last().node; }

    void close()
    {
        Node node = m_open.takeLast().node;
        node.children = withConstructsFolded(node.children);
        top().children << node;
    }

    void closeBranch()
    {
        if (top().is(Kind::Branch)) {
            close();
        }
    }

    void addEnd(const Node& end)
    {
        if (!end.label.isEmpty()) {
            top().children << Node{.code = end.code.withText(u"continue"_s), .label = end.label};
        }
        closeBranch();
        if (m_open.size() > 1) {
            top().closing = end.code;
            close();
        }
    }

    /// Returns the keyword in the case that the statement is written in.
    static Code inCaseOf(const Code& code, const QString& keyword)
    {
        return code.withText(code.text().front().isUpper() ? keyword.toUpper() : keyword);
    }

    void addStatement(const Node& node)
    {
        if (m_open.size() == 1 && !node.is(Kind::Unit) && !node.is(Kind::Procedure) && !node.code.is(0, u"include")) {
            m_open << Open{
                {.kind = Kind::Procedure, .code = inCaseOf(node.code, u"program main"_s), .name = u"main"_s}};
        }
        if (node.is(Kind::Branch)) {
            closeBranch();
        }
        if (node.kind <= Kind::Branch && m_open.size() < deepestFortranBlock) {
            open(node);
            return;
        }
        const QString label = node.label;
        top().children << (node.is(Kind::Action) && node.code.is(0, u"if") ? ifBlockOf(node) : node);
        while (!label.isEmpty() && m_open.last().lastLabel == label) {
            close();
        }
    }

    void open(Node node)
    {
        QString lastLabel;
        const int label = node.keywordIndex() + 1;
        if (node.keyword() == u"do" && node.code.at(label).kind == Code::Kind::Number) {
            lastLabel = QString::number(node.code.word(label).toInt());
            const int rest = label + (node.code.is(label + 1, u",") ? 2 : 1);
            node.code = node.code.replaced({label, node.code.size()}, node.code.textOf({rest, node.code.size()}));
            node.closing = inCaseOf(node.code, (u"end do "_s + node.code.textOf({0, label - 2})).trimmed());
        }
        m_open << Open{node, lastLabel};
    }

    static Node ifBlockOf(Node node)
    {
        const Range rest{node.code.after(1), node.code.size()};
        if (assignmentIn(node.code) >= 0 || !node.code.isName(rest.from)) {
            return node;
        }
        node.kind = Kind::Block;
        node.children << Node{.code = node.code.withText(node.code.textOf(rest)), .lines = node.lines};
        node.closing = inCaseOf(node.code, u"end if"_s);
        node.code = node.code.replaced(rest, inCaseOf(node.code, u"then"_s).text());
        return node;
    }

    QList<Open> m_open{{{Kind::File}}};
};

} // namespace

Nodes fortranTree(const Nodes& statements)
{
    FortranNester nester;
    for (const Node& node : statements) {
        nester.add(node);
    }
    return nester.finish();
}

} // namespace faultline::outline
