#include "models/domain/shrinking/lifting.h"

#include "models/domain/outline/lists.h"
#include "models/domain/shrinking/hazards.h"

namespace faultline::shrinking {
namespace {

bool isCompiledAlike(const File& one, const File& other)
{
    return one.syntax != Syntax::Plain && one.source.language() == other.source.language() &&
           !other.root.children.value(0).is(Node::Kind::Verbatim);
}

/// Appends a file. What both have included is there only once. The result is named after the file with the main
/// program, or else after the later one, since that is compiled after the modules that it needs.
void absorb(File& into, const File& other)
{
    const bool yieldsName = into.syntax == other.syntax && std::ranges::none_of(into.root.children, &Node::isMain);
    QSet<QString> present;
    const auto keyOfNode = [](const Node& node) { return node.code.text() + node.closing.text(); };
    for (const Node& node : std::as_const(into.root.children)) {
        present << keyOfNode(node);
    }
    for (const Node& node : other.root.children) {
        const bool isConditional = node.is(Node::Kind::Preprocessor) && !isOneOf(node.code.word(1), u"include define");
        if (node.isDirective() || isConditional || !present.contains(keyOfNode(node))) {
            into.root.children << node;
        }
    }
    const bool hasMain = std::ranges::any_of(other.root.children, &Node::isMain);
    const QString ending = other.source.name.section(u'.', -1);
    const bool needsPreprocessor = into.source.name.section(u'.', -1).contains(u'F') || ending.contains(u'F');
    if (hasMain || yieldsName || (into.syntax == Syntax::FixedFortran && other.syntax == Syntax::FreeFortran)) {
        into.source.name = other.source.name;
        into.syntax = other.syntax;
    }
    if (const qsizetype dot = into.source.name.lastIndexOf(u'.'); needsPreprocessor) {
        into.source.name = into.source.name.left(dot) + into.source.name.mid(dot).toUpper();
    }
    into.source.flags = into.source.flags.size() >= other.source.flags.size() ? into.source.flags : other.source.flags;
}

void mergeFiles(Outline& outline)
{
    QList<File> merged;
    for (const File& file : std::as_const(outline.files)) {
        const auto into = std::ranges::find_if(merged, [&](const File& each) { return isCompiledAlike(each, file); });
        if (into == merged.end()) {
            merged << file;
        } else {
            absorb(*into, file);
        }
    }
    for (File& file : merged) {
        file.source.name = file.syntax == Syntax::Plain ? file.source.name : file.source.name.section(u'/', -1);
    }
    outline.files = merged;
}

/// Returns the statements of a module as another scope can hold them.
Nodes contentsOf(const Node& scope)
{
    static const QRegularExpression access(uR"(\s*,\s*(?:public|private|protected)\b)"_s, anyCase);
    Nodes contents = scope.children;
    contents.removeIf([](const Node& node) {
        return node.is(Node::Kind::Attribute) && isOneOf(node.code.word(0), u"private public protected");
    });
    for (Node& node : contents) {
        if (node.is(Node::Kind::Declaration) || node.is(Node::Kind::Type)) {
            node.code = node.code.withText(QString(node.code.text()).remove(access));
        }
    }
    return contents;
}

std::optional<Change> dissolutionOf(const Node& module, const QList<const Node*>& units)
{
    Change change = Change::of(module, deleting);
    const Node* user = nullptr;
    for (const Node* unit : units) {
        const qsizetype before = change.edits.size();
        forEachNode(*unit, [&](const Node& node) {
            if (moduleUsedBy(node) == module.name) {
                change.edits.emplace_back(node.id, deleting);
            }
        });
        if (change.edits.size() > before && std::exchange(user, unit)) {
            return std::nullopt;
        }
    }
    if (!user) {
        return std::nullopt;
    }
    change.edits.emplace_back(
        user->id, [added = contentsOf(module)](const Node& now) { return Nodes{withSpecifications(now, added)}; });
    return change;
}

/// Returns the only procedure of a host as an external one. The host's variables that it needs become its arguments.
Nodes liftedProcedure(const Node& host)
{
    Nodes contents = contentsOf(host);
    const Node inner = contents.takeLast();
    Node lifted = withSpecifications(inner, contents);
    const Header header = Header::of(lifted.code);
    QStringList names;
    for (const ItemList::Item& item : header.arguments.items) {
        names << lifted.code.textOf(item.range);
    }
    const Names undefined = hazardsOf({.files = {{.root = {.children = {lifted}}}}}, false);
    for (const Node& node : std::as_const(contents)) {
        for (const QString& name : node.is(Node::Kind::Declaration) ? declaredBy(node) : QStringList()) {
            if (undefined.contains(undefinedHazard(name))) {
                names << name;
            }
        }
    }
    const int open = header.name + 1;
    if (!names.isEmpty()) {
        const Range old{header.name, lifted.code.is(open, u"(") ? lifted.code.after(open) : open};
        lifted.setCode(
            lifted.code.replaced(old, u"%1(%2)"_s.arg(lifted.code.textOf({header.name, open}), names.join(u", "_s))));
    }
    return {lifted};
}

/// Drops an argument from each call or prototype of the procedure in a statement, or from the procedure's own header.
NodeEdit droppingArgument(const QString& procedure, const QString& argument, qsizetype position)
{
    return [=](Node node) {
        for (int index = node.code.size() - 1; index >= 0; --index) {
            const Code& code = node.code;
            if (!code.is(index, procedure) || !code.is(index + 1, u"(") || node.isDirective()) {
                continue;
            }
            const QList<Range> parts = code.split(code.inside(index + 1));
            const auto isKeyword = [&](Range part) { return code.isFortran() && code.is(part.from + 1, u"="); };
            const auto named = std::ranges::find_if(
                parts, [&](Range part) { return isKeyword(part) && code.is(part.from, argument); });
            if (named != parts.end() || (position < parts.size() && !isKeyword(parts[position]))) {
                node.setCode(withoutPart(code, parts, named == parts.end() ? position : named - parts.begin()));
            }
        }
        return Nodes{node};
    };
}

} // namespace

Node withSpecifications(Node scope, const Nodes& added)
{
    const auto partOf = [](const Node& node) {
        return node.is(Node::Kind::Use) ? 0 : node.code.is(0, u"implicit") ? 1 : node.is(Node::Kind::Procedure) ? 3 : 2;
    };
    Nodes all = added + scope.children;
    std::ranges::stable_sort(all, {}, partOf);
    QSet<QString> seen;
    all.removeIf([&](const Node& node) {
        const qsizetype before = seen.size();
        return partOf(node) < 2 && (seen << node.code.text().toLower()).size() == before;
    });
    scope.children = all;
    return scope;
}

Changes mergedFiles(const Subject& subject)
{
    return subject.outline.variant.program.build.isEmpty() ? Changes{{.editAll = mergeFiles}} : Changes();
}

Changes scopes(const Subject& subject)
{
    QList<const Node*> units;
    for (const File& file : subject.outline.files) {
        for (const Node& node : file.root.children) {
            if (node.code.isFortran() && (node.is(Node::Kind::Unit) || node.is(Node::Kind::Procedure))) {
                units.prepend(&node);
            }
        }
    }
    Changes changes;
    for (const Node* unit : std::as_const(units)) {
        const bool isModule = unit->is(Node::Kind::Unit) && !unit->name.isEmpty();
        const auto isProcedure = [](const Node& node) { return node.is(Node::Kind::Procedure); };
        if (const std::optional<Change> dissolved = isModule ? dissolutionOf(*unit, units) : std::nullopt) {
            changes << *dissolved;
        } else if (!subject.isRun && std::ranges::count_if(unit->children, isProcedure) == 1 &&
                   isProcedure(unit->children.last()) && std::ranges::none_of(unit->children, &Node::isExecutable)) {
            changes << Change::of(*unit, liftedProcedure);
        }
    }
    return changes;
}

Changes arguments(const Subject& subject)
{
    const QHash<QString, QList<const Node*>> mentions = mentionsIn(rootsOf(subject.outline));
    Changes changes;
    for (const Node* procedure : proceduresOf(subject.outline)) {
        Names needed;
        for (const Node& child : procedure->children) {
            forEachNode(child, [&](const Node& node) { addNeededNames(node, needed); });
        }
        const QList<ItemList::Item> items = Header::of(procedure->code).arguments.items;
        // The last comes first, so that the positions of the others still hold.
        for (qsizetype position = items.size() - 1; position >= 0 && !procedure->name.isEmpty(); --position) {
            const QString& name = procedure->code.word(items[position].name);
            if (needed.contains(name) || (procedure->isMain() && position == 0 && items.size() > 1)) {
                continue;
            }
            Change& change = changes.emplace_back(Change{u"%1 %2"_s.arg(procedure->name, name)});
            for (const Node* user : mentions.value(procedure->name)) {
                change.edits.emplace_back(user->id, droppingArgument(procedure->name, name, position));
            }
            for (const Node& child : procedure->children) {
                if (child.code.mentions(name)) {
                    change.edits.emplace_back(child.id, forgetting(name));
                }
            }
        }
    }
    return changes;
}

} // namespace faultline::shrinking
