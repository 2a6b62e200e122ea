#pragma once

#include "models/domain/outline/code.h"
#include "models/domain/program/reproducer.h"

namespace faultline::outline {

/// One statement, with those that it encloses.
struct Node {
    enum class Kind : quint8 {
        File,
        Unit,      ///< A Fortran module, or a C++ namespace.
        Procedure, ///< The main program is one too.
        Type,
        Interface,
        Block,        ///< A loop, an `if` or the like. Its branches are its last children.
        Branch,       ///< An `else`, or a Fortran `case`.
        Construct,    ///< An OpenMP or OpenACC directive with its body. The code starts with "omp" or "acc".
        Directive,    ///< The same without a body.
        Use,          ///< Fortran's `use` or `import`.
        Declaration,  ///< It gives names a type.
        Attribute,    ///< Any other statement in a specification part, such as `save` or `implicit none`.
        Action,       ///< An executable statement that encloses none.
        Preprocessor, ///< This is also a vendor's own directive. It is printed as it was written.
        Verbatim,     ///< A line of a file that is not understood.
    };

    Kind kind = Kind::Action;
    Code code;
    Code closing; ///< This is `end do`, or the `}` with what follows it.
    QList<Node> children;
    int id = 0;      ///< It is unique in the outline, and survives edits. A statement that an edit adds has 0.
    QString name;    ///< A unit, procedure, type or interface may have one.
    QString label;   ///< This is Fortran's statement label.
    QString comment; ///< The statement's line ended with this.
    /// The statement and its closing stood on these lines, which count from 1. They are empty for included text.
    Range lines;
    Range closingLines;

    bool is(Kind wanted) const { return kind == wanted; }
    bool isDirective() const { return is(Kind::Construct) || is(Kind::Directive); }
    bool isExecutable() const { return is(Kind::Action) || is(Kind::Block) || is(Kind::Construct); }
    bool isMain() const;
    bool isLoop() const;
    /// Returns the index of the statement's keyword, which may follow a Fortran construct's name.
    int keywordIndex() const { return code.isFortran() && code.is(1, u":") ? 2 : 0; }
    const QString& keyword() const { return code.word(keywordIndex()); }
    /// Changes the statement, and drops a comment that may no longer be true.
    void setCode(const Code& other);
};

using Nodes = QList<Node>;

/// Calls `visit` with the node, and then with all below it in their order.
template <class AnyNode, class Visit>
void forEachNode(AnyNode& node, const Visit& visit)
{
    visit(node);
    for (auto& child : node.children) {
        forEachNode(child, visit);
    }
}

template <class Test>
bool anyNode(const Node& node, const Test& test)
{
    return test(node) || std::ranges::any_of(node.children, [&](const Node& child) { return anyNode(child, test); });
}

struct File {
    SourceFile source;
    Syntax syntax = Syntax::Plain; ///< A `Plain` file has no nodes, and keeps the text of `source`.
    Node root{Node::Kind::File};
};

struct Outline {
    Variant variant; ///< It holds all but the files.
    QList<File> files;
    int lastId = 0;

    template <class Visit>
    void forEach(const Visit& visit) const
    {
        for (const File& file : files) {
            forEachNode(file.root, visit);
        }
    }
    /// Gives an id to each node that has none.
    void numberNodes();
};

/// Returns a node without children.
inline Node statement(Node::Kind kind, const Code& code)
{
    return {kind, code};
}

} // namespace faultline::outline
