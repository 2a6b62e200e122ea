#include "models/domain/shrinking/change.h"

#include "models/domain/outline/directive.h"
#include "models/domain/outline/lists.h"

namespace faultline::shrinking {
namespace {

using EditsById = QHash<int, QList<NodeEdit>>;

bool hasLostItsBody(const Node& node)
{
    if (!node.is(Node::Kind::Construct)) {
        return false;
    }
    const Directive directive = Directive::of(node.code);
    if (!directive.takesLoop()) {
        return node.children.isEmpty() && directive.has(u"atomic declare");
    }
    return node.children.size() != 1 || !(node.children[0].isLoop() || node.children[0].is(Node::Kind::Construct));
}

/// Returns nothing if no edit concerns the node or any below it.
std::optional<Nodes> edited(const Node& node, const EditsById& edits)
{
    std::optional<Nodes> children;
    for (qsizetype index = 0; index < node.children.size(); ++index) {
        const std::optional<Nodes> replacement = edited(node.children[index], edits);
        if (replacement && !children) {
            children = node.children.first(index);
        }
        if (children) {
            *children << replacement.value_or(Nodes{node.children[index]});
        }
    }
    if (!children && !edits.contains(node.id)) {
        return std::nullopt;
    }
    Nodes result{node};
    result[0].children = children.value_or(node.children);
    for (const NodeEdit& edit : edits.value(node.id)) {
        if (result.size() == 1 && result[0].id == node.id) {
            result = edit(result[0]);
        }
    }
    return children && result.size() == 1 && hasLostItsBody(result[0]) ? result[0].children : result;
}

bool hasNameAt(const Code& code, int index, const QString& name)
{
    return code.isName(index) && (code.isComponent(index) ? u'%' + code.word(index) : code.word(index)) == name;
}

bool hasNameIn(const Code& code, Range range, const QString& name)
{
    return std::ranges::any_of(std::views::iota(range.from, std::max(range.from, range.to)),
                               [&](int index) { return hasNameAt(code, index, name); });
}

Nodes forgetInDirective(Node node, const QString& name)
{
    Directive directive = Directive::of(node.code);
    directive.removeItems([&](const Clause&, const QString& item) { return node.code.withText(item).mentions(name); });
    const bool isIdle = directive.movesData() ? std::ranges::none_of(directive.clauses, &Clause::maps)
                                              : directive.clauses.isEmpty() || directive.has(u"routine");
    if (isIdle && (directive.movesData() || node.is(Node::Kind::Directive))) {
        return node.children;
    }
    directive.storeIn(node);
    return {node};
}

Code withCallsReplaced(const Node& node, const QString& name, const QString& value)
{
    Code code = node.code;
    const bool declaresIt = declaredBy(node).contains(name);
    for (int index = code.size() - 1; index > 0 && !declaresIt; --index) {
        if (hasNameAt(code, index, name) && !code.isComponent(index) && code.is(index + 1, u"(") &&
            !code.is(index - 1, u"call")) {
            code = code.replaced({index, code.after(index + 1)}, value);
        }
    }
    return code;
}

void addProcedures(const Node& node, QList<const Node*>& procedures)
{
    if (node.is(Node::Kind::Procedure)) {
        procedures << &node;
    }
    for (const Node& child : node.children) {
        if (!child.is(Node::Kind::Interface)) {
            addProcedures(child, procedures);
        }
    }
}

} // namespace

Change Change::of(const Node& node, NodeEdit edit, const QString& detail)
{
    return {u"%1 %2"_s.arg(QString::number(node.id), detail), {{node.id, std::move(edit)}}};
}

Nodes deleting(const Node& node)
{
    if (node.label.isEmpty() || node.code.is(0, u"format")) {
        return {};
    }
    return {Node{.code = node.code.withText(u"continue"_s), .id = node.id, .label = node.label}};
}

Nodes unwrapping(const Node& node)
{
    Nodes body = node.children;
    body.removeIf([](const Node& child) { return child.is(Node::Kind::Branch); });
    return deleting(node) + body;
}

NodeEdit rewriting(const Code& code)
{
    return [code](Node node) {
        node.setCode(code);
        return Nodes{node};
    };
}

NodeEdit undeclaring(const QString& name)
{
    return [name](const Node& node) {
        const auto isOther = [&](const ItemList::Item& item) {
            return node.is(Node::Kind::Action) || !node.code.is(item.name, name);
        };
        const std::optional<Code> rest = ItemList::of(node).filtered(node.code, isOther);
        return rest ? rewriting(*rest)(node) : Nodes();
    };
}

NodeEdit forgetting(const QString& name, const QString& value)
{
    return [name, value](Node node) -> Nodes {
        if (node.isDirective()) {
            return forgetInDirective(node, name);
        }
        if (!value.isEmpty()) {
            node.setCode(withCallsReplaced(node, name, value));
        }
        const std::optional<Code> rest = ItemList::of(node).filtered(
            node.code, [&](const ItemList::Item& item) { return !hasNameIn(node.code, item.range, name); });
        if (!rest || hasNameIn(*rest, rest->all(), name)) {
            return deleting(node);
        }
        node.setCode(*rest);
        return {node};
    };
}

Outline changed(const Outline& outline, std::span<const Change> changes)
{
    EditsById edits;
    for (const Change& change : changes) {
        for (const auto& [id, edit] : change.edits) {
            edits[id] << edit;
        }
    }
    Outline result = outline;
    for (File& file : result.files) {
        file.root = edited(file.root, edits).value_or(Nodes()).value(0, file.root);
    }
    for (const Change& change : changes) {
        if (change.editAll) {
            change.editAll(result);
        }
    }
    if (result.variant.program.build.isEmpty()) {
        result.files.removeIf(
            [](const File& file) { return file.syntax != Syntax::Plain && file.root.children.isEmpty(); });
    }
    result.numberNodes();
    return result;
}

std::pair<qint64, qint64> weightOf(const Outline& outline)
{
    constexpr int tokensPerLine = 8;
    qint64 tokens = 0;
    qint64 characters = 0;
    outline.forEach([&](const Node& node) {
        tokens += tokensPerLine + node.code.size() + node.closing.size() + (node.label.isEmpty() ? 0 : 1);
        characters += node.code.text().size();
    });
    const Variant& variant = outline.variant;
    characters += (variant.flags + variant.extras.flagsText() + variant.extras.variablesText() +
                   variant.program.commands() + variant.program.arguments + variant.program.input)
                      .size();
    for (const File& file : outline.files) {
        characters += file.source.flags.size() + file.source.name.size();
    }
    return {tokens - int(variant.program.stopAfter), characters};
}

QHash<QString, QList<const Node*>> mentionsIn(const QList<const Node*>& roots)
{
    QHash<QString, QList<const Node*>> mentions;
    for (const Node* root : roots) {
        forEachNode(*root, [&](const Node& node) {
            for (const QString& name : namesBelow({.code = node.code})) {
                mentions[name] << &node;
            }
        });
    }
    return mentions;
}

QList<const Node*> rootsOf(const Outline& outline)
{
    QList<const Node*> roots;
    for (const File& file : outline.files) {
        roots << &file.root;
    }
    return roots;
}

QList<const Node*> proceduresOf(const Outline& outline)
{
    QList<const Node*> procedures;
    for (const File& file : outline.files) {
        addProcedures(file.root, procedures);
    }
    return procedures;
}

} // namespace faultline::shrinking
