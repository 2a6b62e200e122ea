#include "models/domain/outline/printing.h"

namespace faultline::outline {
namespace {

constexpr int indentWidth = 2;
constexpr int widestIndent = 24;
constexpr qsizetype freeWidth = 100;
constexpr qsizetype fixedWidth = 72;

/// Divides the code into pieces of at most this width, between tokens. A longer token is cut if `mayCut` is set.
QStringList wrapped(const Code& code, qsizetype width, bool mayCut)
{
    // In Fortran, what looks like a bare call is a macro, whose arguments cannot be continued.
    const bool isMacro =
        code.isFortran() && code.is(1, u"(") && code.after(1) == code.size() &&
        !isOneOf(code.word(0),
                 u"allocate deallocate nullify open close inquire format parameter case associate forall where");
    if (code.text().size() <= width || code.text().contains(u'\n') || isMacro) {
        return {code.text()};
    }
    QStringList pieces;
    for (int from = 0; from < code.size();) {
        int to = from + 1;
        int lastGap = from;
        while (to < code.size() && code.at(to).end - code.at(from).start <= width) {
            lastGap = code.at(to).start > code.at(to - 1).end || code.is(to - 1, u",") ? to : lastGap;
            ++to;
        }
        to = to < code.size() && lastGap > from ? lastGap : to;
        QString piece = code.textOf({std::exchange(from, to), to});
        while (mayCut && piece.size() > width) {
            pieces << piece.first(width);
            piece.remove(0, width);
        }
        pieces << piece;
    }
    return pieces;
}

QStringList fixedFormLines(const Code& code, bool isDirective, int indent, const QString& label)
{
    constexpr int prefixWidth = 6;
    const QString sentinel = isDirective ? u"!$"_s + code.textOf({0, 1}) : label.rightJustified(prefixWidth - 1);
    const Code rest = isDirective ? code.withText(code.textOf({1, code.size()})) : code;
    // A string that is cut must fill its line, and go on in column 7.
    const bool hasLongToken = std::ranges::any_of(std::views::iota(0, rest.size()), [&](int index) {
        return rest.word(index).size() > fixedWidth - prefixWidth - indent;
    });
    indent = hasLongToken ? 0 : indent;
    QStringList lines;
    for (const QString& piece : wrapped(rest, fixedWidth - prefixWidth - indent, true)) {
        const QString start =
            lines.isEmpty() ? sentinel + u' ' : (isDirective ? sentinel : QString(prefixWidth - 1, u' ')) + u'&';
        lines << start + QString(indent, u' ') + piece;
    }
    return lines;
}

class Lister
{
public:
    using Kind = Node::Kind;

    explicit Lister(Syntax syntax) : m_syntax(syntax) {}

    void addAll(const Nodes& nodes, int depth)
    {
        for (const Node& node : nodes) {
            add(node, depth);
        }
    }

    Listing listing;

private:
    void addLines(const QStringList& lines, const Node& node)
    {
        for (const QString& line : lines.join(u'\n').split(u'\n')) {
            listing.lines << line;
            listing.ids << node.id;
        }
    }

    void addCode(const Code& code, const Node& node, int depth, bool isHead = false)
    {
        const QString label = isHead ? node.label : QString();
        QStringList lines = linesOfStatement(code, node.isDirective(), m_syntax, depth * indentWidth, label);
        if (isHead && !node.comment.isEmpty() && !node.isDirective()) {
            lines.last() += u' ' + node.comment;
        }
        addLines(lines, node);
    }

    void add(const Node& node, int depth, bool keepsBraces = false)
    {
        if (node.is(Kind::Preprocessor) || node.is(Kind::Verbatim)) {
            addLines({node.code.text()}, node);
        } else if (isCOrCxx(m_syntax)) {
            addC(node, depth, keepsBraces);
        } else {
            addFortran(node, depth);
        }
    }

    static bool fitsIfStatement(const Node& node)
    {
        return node.is(Kind::Block) && node.code.is(0, u"if") && node.children.size() == 1 &&
               node.children[0].is(Kind::Action) && node.children[0].label.isEmpty() &&
               !node.children[0].code.is(0, u"if");
    }

    void addFortran(const Node& node, int depth)
    {
        const Code& code = node.code;
        if (fitsIfStatement(node)) {
            addCode(code.replaced({code.size() - 1, code.size()}, node.children[0].code.text()), node, depth, true);
            return;
        }
        addCode(code, node, node.is(Kind::Branch) || code.is(0, u"contains") ? std::max(0, depth - 1) : depth, true);
        bool needsContains = node.is(Kind::Unit) || node.is(Kind::Procedure);
        for (const Node& child : node.children) {
            if (child.is(Kind::Procedure) && std::exchange(needsContains, false)) {
                addCode(code.withText(code.text().front().isUpper() ? u"CONTAINS"_s : u"contains"_s), node, depth);
            }
            const bool staysLeft = node.is(Kind::Construct) || node.is(Kind::Branch) ||
                                   (m_syntax == Syntax::FixedFortran && node.is(Kind::Procedure));
            add(child, staysLeft ? depth : depth + 1);
        }
        if (node.closing.size() > 0) {
            addCode(node.closing, node, depth);
        }
    }

    static bool needsBraces(const Node& node)
    {
        if (node.is(Kind::Construct) && node.closing.size() > 0) {
            return false;
        }
        const bool mayOmit = node.is(Kind::Construct)
                                 ? !node.code.mentions(u"sections"_s)
                                 : node.is(Kind::Block) && isOneOf(node.keyword(), u"if for while");
        return !mayOmit || node.children.size() != 1 || !node.children[0].isExecutable() ||
               node.children[0].code.text().endsWith(u':');
    }

    void addC(const Node& node, int depth, bool keepsBraces)
    {
        if (node.kind > Kind::Construct) {
            addCode(node.code, node, depth, true);
            return;
        }
        const bool hasBraces = needsBraces(node) || keepsBraces;
        const auto opened = [](const QString& text) { return Code((text + u" {"_s).trimmed(), false); };
        addCode(hasBraces && !node.isDirective() ? opened(node.code.text()) : node.code, node, depth, true);
        const Node plain{.id = node.id};
        if (hasBraces && node.isDirective()) {
            addCode(opened({}), plain, depth);
        }
        for (const Node& child : node.children) {
            if (child.is(Kind::Branch)) {
                addCode(opened(u"} "_s + child.code.text()), child, depth);
                addAll(child.children, depth + 1);
            } else {
                // `atomic compare` prescribes the braces of its `if`.
                add(child, hasBraces || !node.isDirective() ? depth + 1 : depth,
                    node.isDirective() && node.code.is(1, u"atomic"));
            }
        }
        if (hasBraces) {
            addCode(Code((node.closing.isName(0) ? u"} "_s : u"}"_s) + node.closing.text(), false), plain, depth);
        } else if (node.closing.size() > 0) {
            addCode(node.closing, node, depth);
        }
    }

    Syntax m_syntax;
};

} // namespace

QStringList linesOfStatement(const Code& code, bool isDirective, Syntax syntax, int indent, const QString& label)
{
    indent = std::min(indent, widestIndent);
    if (syntax == Syntax::FixedFortran) {
        return fixedFormLines(code, isDirective, indent, label);
    }
    const bool isFortran = syntax == Syntax::FreeFortran;
    const QString margin(indent, u' ');
    const QString sentinel = !isDirective ? QString() : isFortran ? u"!$"_s : u"#pragma "_s;
    const QString resumption = isDirective && isFortran ? sentinel + code.textOf({0, 1}) + u"& "_s : u"    "_s;
    QStringList lines;
    for (const QString& piece : wrapped(code, freeWidth - indent - sentinel.size(), false)) {
        if (lines.isEmpty()) {
            lines << (label.isEmpty() ? margin : (label + u' ').leftJustified(indent)) + sentinel + piece;
        } else {
            lines.last() += isFortran ? u" &"_s : isDirective ? u" \\"_s : QString();
            lines << margin + resumption + piece;
        }
    }
    return lines;
}

Listing Listing::of(const Nodes& nodes, Syntax syntax)
{
    Lister lister(syntax);
    lister.addAll(nodes, 0);
    return lister.listing;
}

Variant variantOf(const Outline& outline)
{
    Variant variant = outline.variant;
    for (const File& file : outline.files) {
        SourceFile& source = variant.program.files.emplace_back(file.source);
        if (file.syntax != Syntax::Plain) {
            source.text = Listing::of(file.root.children, file.syntax).lines.join(u'\n') + u'\n';
            source.original.clear();
        }
    }
    variant.program.language = languageOf(variant.program.files).value_or(variant.program.language);
    return variant;
}

int lineCountOf(const QList<SourceFile>& files)
{
    qsizetype lines = 0;
    for (const SourceFile& file : files) {
        lines += file.text.count(u'\n') + (file.text.isEmpty() || file.text.endsWith(u'\n') ? 0 : 1);
    }
    return int(lines);
}

} // namespace faultline::outline
