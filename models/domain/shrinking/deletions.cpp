#include "models/domain/shrinking/deletions.h"

#include "models/domain/outline/lists.h"
#include "models/domain/shrinking/unused.h"

namespace faultline::shrinking {
namespace {

using Kind = Node::Kind;
using Mentions = QHash<QString, QList<const Node*>>;

/// Returns a constant that can stand for a call of the function.
QString valueOfCall(const Node& function)
{
    const QString result = Header::of(function.code).result;
    QString type = function.code.word(0);
    for (const Node& child : function.children) {
        type = child.is(Kind::Declaration) && declaredBy(child).contains(result) ? child.code.word(0) : type;
    }
    return type == u"logical" ? u".true."_s : type == u"character" ? u"'a'"_s : u"1"_s;
}

/// Finds the statements that may mean a procedure. Several modules may each have one of the same name.
class Callers
{
public:
    explicit Callers(const Outline& outline) : m_mentions(mentionsIn(rootsOf(outline)))
    {
        for (const Node* procedure : proceduresOf(outline)) {
            m_definitions[procedure->name] << procedure;
        }
        for (const File& file : outline.files) {
            for (const Node& unit : file.root.children) {
                forEachNode(unit, [&](const Node& node) {
                    m_unitOf[node.id] = unit.name;
                    m_seenBy[unit.name] << unit.name << moduleUsedBy(node);
                });
            }
        }
    }

    QList<const Node*> of(const Node& procedure, const QString& name) const
    {
        const QList<const Node*> namesakes = m_definitions.value(procedure.name);
        QList<const Node*> nodes = m_mentions.value(name);
        nodes.removeIf([&](const Node* node) {
            const bool isOtherProcedure = node->is(Kind::Procedure) && (node->name != name || namesakes.contains(node));
            return isOtherProcedure ||
                   (namesakes.size() > 1 &&
                    !m_seenBy.value(m_unitOf.value(node->id)).contains(m_unitOf.value(procedure.id)));
        });
        return nodes;
    }

private:
    Mentions m_mentions;
    Mentions m_definitions;
    QHash<int, QString> m_unitOf;
    QHash<QString, Names> m_seenBy; ///< For each outermost unit, this has itself and the modules that it uses.
};

Change deletionOf(const Node& procedure, const Callers& callers)
{
    Change change = Change::of(procedure, deleting);
    QStringList names{procedure.name};
    for (const Node* node : callers.of(procedure, procedure.name)) {
        // A type-bound procedure is called by the name of its binding.
        for (const ItemList::Item& item :
             node->code.is(0, u"procedure") ? ItemList::of(*node).items : QList<ItemList::Item>()) {
            if (node->code.mentions(procedure.name, item.range)) {
                names << u'%' + node->code.word(item.name);
            }
        }
    }
    for (const QString& name : std::as_const(names)) {
        for (const Node* node : callers.of(procedure, name)) {
            change.edits.emplace_back(node->id, forgetting(name, valueOfCall(procedure)));
        }
    }
    return change;
}

bool encloses(const Node& node, int id)
{
    return anyNode(node, [id](const Node& each) { return each.id == id; });
}

/// Lets a procedure be compiled although nothing calls it.
void addExporting(const Outline& outline, Change& change)
{
    outline.forEach([&](const Node& node) {
        Code code = node.code;
        if (node.is(Kind::Attribute) && code.isFortran() && isOneOf(code.word(0), u"private public")) {
            change.edits.emplace_back(node.id, deleting);
        }
        while (!code.isFortran() && node.is(Kind::Procedure) && isOneOf(code.word(0), u"static inline")) {
            code = code.replaced({0, 1}, {});
            change.edits.emplace_back(node.id, rewriting(code));
        }
    });
}

/// Returns the statements of a procedure that first allocate or define each variable, unless its caller does.
Mentions firstDefinitionsIn(const Node& procedure, const WrittenArguments& arguments)
{
    const QString result = Header::of(procedure.code).result;
    Mentions definitions;
    Names seen;
    forEachNode(procedure, [&](const Node& node) {
        const bool mayDefine = node.isExecutable() && !node.isDirective() && !node.isLoop();
        for (const Access& access : mayDefine ? accessesOf(node, arguments) : QList<Access>()) {
            const QString key = access.name + (access.kind == Access::Kind::Allocates ? u"()"_s : QString());
            const bool isArgument = procedure.code.mentions(access.name) && access.name != result;
            if (access.kind != Access::Kind::Reads && !isArgument && !seen.contains(key)) {
                seen << key;
                definitions[access.name] << &node;
            }
        }
    });
    return definitions;
}

/// Deletes the statements of a procedure that neither enclose the kept ones nor first define what those need.
Change sliceOf(const Node& procedure, QSet<int> kept, const WrittenArguments& arguments)
{
    QList<const Node*> order;
    forEachNode(procedure, [&](const Node& node) { order << &node; });
    const Mentions definitions = firstDefinitionsIn(procedure, arguments);
    const auto keepDefinitionsOf = [&](const QString& name) {
        for (const Node* definition : definitions.value(name)) {
            kept << definition->id;
        }
    };
    keepDefinitionsOf(Header::of(procedure.code).result);
    Change change{u"slice %1"_s.arg(kept.size())};
    for (const Node* node : order | std::views::reverse) {
        const bool isKept =
            kept.contains(node->id) || node->code.is(0, u"return") ||
            std::ranges::any_of(node->children, [&](const Node& child) { return kept.contains(child.id); });
        if (isKept) {
            kept << node->id;
            for (const Access& access : node->isDirective() ? QList<Access>() : accessesOf(*node, arguments)) {
                keepDefinitionsOf(access.name);
            }
        } else if (node->isExecutable() || node->is(Kind::Branch) || node->is(Kind::Directive)) {
            change.edits.emplace_back(node->id, deleting);
        }
    }
    return change;
}

void addStatements(const Node& parent, int depth, Changes& changes)
{
    for (const Node& node : parent.children | std::views::reverse) {
        const bool isInBody = !parent.is(Kind::File) && !parent.is(Kind::Unit);
        const bool counts = node.is(Kind::Verbatim) ||
                            (isInBody && (node.isExecutable() || node.is(Kind::Directive) || node.is(Kind::Branch)));
        if (counts && depth == 0) {
            changes << Change::of(node, deleting);
        } else {
            addStatements(node, counts ? depth - 1 : depth, changes);
        }
    }
}

void addAttributes(const Node& node, Changes& changes)
{
    const Code& code = node.code;
    if (!code.isFortran()) {
        for (int index = 0; index < code.size(); ++index) {
            if (isOneOf(code.word(index), u"inline volatile restrict __restrict __restrict__") ||
                (code.is(index, u"static") && node.is(Kind::Procedure))) {
                changes << Change::of(node,
                                      rewriting(code.replaced({index, index + 2}, code.textOf({index + 1, index + 2}))),
                                      code.word(index));
            }
        }
        return;
    }
    if (isOneOf(code.word(0), u"real integer logical complex") && code.is(1, u"(")) {
        changes << Change::of(node, rewriting(code.replaced({1, code.after(1)}, {})), u"kind"_s);
    }
    const QList<Range> parts = code.split({0, std::max(0, code.find(u"::", code.all()))});
    for (qsizetype index = 1; index < parts.size(); ++index) {
        if (isOneOf(code.word(parts[index].from),
                    u"public private protected save target contiguous optional volatile")) {
            changes << Change::of(node, rewriting(withoutPart(code, parts, index)), code.textOf(parts[index]));
        }
    }
}

/// Returns what runs a loop's body once.
Nodes firstIterationOf(const Node& loop)
{
    const Code& code = loop.code;
    if (!namesBelow({.children = loop.children}).contains(indexOfLoop(loop))) {
        return unwrapping(loop);
    }
    const Range start = code.isFortran() ? code.split({loop.keywordIndex() + 1, code.size()}).value(0)
                                         : code.split(code.inside(1), u";").value(0);
    const Code assignment = code.withText(code.textOf(start) + (code.isFortran() ? QString() : u";"_s));
    const bool declares = !code.isFortran() && declaredNameInC(assignment, assignment.all()) >= 0;
    return Nodes{statement(declares ? Kind::Declaration : Kind::Action, assignment)} + unwrapping(loop);
}

/// Keeps one branch of each `#if` among these statements.
void addConditionals(const Nodes& nodes, Changes& changes)
{
    QList<QList<qsizetype>> open;
    for (qsizetype index = 0; index < nodes.size(); ++index) {
        const QString& keyword = nodes[index].is(Kind::Preprocessor) ? nodes[index].code.word(1) : QString();
        if (isOneOf(keyword, u"if ifdef ifndef")) {
            open.emplace_back();
        }
        if (open.isEmpty() || !isOneOf(keyword, u"if ifdef ifndef elif else endif")) {
            continue;
        }
        open.last() << index;
        const QList<qsizetype> marks = keyword == u"endif" ? open.takeLast() : QList<qsizetype>();
        for (qsizetype kept = marks.size() - 1; kept >= 0; --kept) {
            Change& change = changes.emplace_back(Change{u"%1 branch"_s.arg(nodes[marks[kept]].id)});
            for (qsizetype each = marks.first(); each <= marks.last(); ++each) {
                if (each <= marks[kept] || each >= marks.value(kept + 1)) {
                    change.edits.emplace_back(nodes[each].id, deleting);
                }
            }
        }
    }
}

} // namespace

Changes allButNamedLine(const Subject& subject)
{
    const Callers callers(subject.outline);
    Change others{u"others"_s};
    const Node* named = nullptr;
    for (const Node* procedure : proceduresOf(subject.outline)) {
        if (encloses(*procedure, subject.namedNode)) {
            named = procedure;
        } else if (!procedure->isMain() || subject.outline.variant.program.stopAfter == LastStep::Compile) {
            others.edits << deletionOf(*procedure, callers).edits;
        }
    }
    if (!named) {
        return {};
    }
    addExporting(subject.outline, others);
    QSet<int> heads{subject.namedNode};
    QSet<int> whole;
    forEachNode(*named, [&](const Node& node) {
        if (node.isExecutable() &&
            (node.id == subject.namedNode || (node.is(Kind::Construct) && encloses(node, subject.namedNode)))) {
            forEachNode(node, [&](const Node& each) { whole << each.id; });
        }
        if (node.is(Kind::Construct) && heads.contains(node.id) && node.children.size() == 1) {
            heads << node.children[0].id;
        }
    });
    Changes changes{followedBySweep(others, subject)};
    for (const QSet<int>& kept : whole.isEmpty() ? QList<QSet<int>>() : QList{heads, whole}) {
        changes << followedBySweep(sliceOf(*named, kept, writtenArgumentsOf(subject.outline)), subject);
    }
    return changes;
}

Changes otherFiles(const Subject& subject)
{
    Changes changes;
    for (const File& file : subject.outline.files) {
        if (file.syntax == Syntax::Plain) {
            changes << Change{.what = file.source.name, .editAll = [name = file.source.name](Outline& outline) {
                                  outline.files.removeIf([&](const File& each) { return each.source.name == name; });
                                  if (outline.variant.program.input == name) {
                                      outline.variant.program.input.clear();
                                  }
                              }};
        }
    }
    return changes;
}

Changes procedures(const Subject& subject)
{
    const Callers callers(subject.outline);
    Changes changes;
    for (const Node* procedure : proceduresOf(subject.outline)) {
        if (!procedure->isMain() || subject.outline.variant.program.stopAfter == LastStep::Compile) {
            changes.prepend(procedure->isMain() ? Change::of(*procedure, deleting) : deletionOf(*procedure, callers));
            if (!subject.isRun && changes.size() == 1) {
                addExporting(subject.outline, changes.first());
            }
        }
    }
    return changes;
}

Changes statements(const Subject& subject, int depth)
{
    Changes changes;
    for (const File& file : subject.outline.files | std::views::reverse) {
        addStatements(file.root, depth, changes);
    }
    return changes;
}

Changes variables(const Subject& subject)
{
    const Mentions everywhere = mentionsIn(rootsOf(subject.outline));
    Changes changes;
    subject.outline.forEach([&](const Node& scope) {
        const bool isGlobal = scope.is(Kind::File) || scope.is(Kind::Unit) || scope.is(Kind::Type);
        if (std::ranges::none_of(scope.children, [](const Node& node) { return node.is(Kind::Declaration); })) {
            return;
        }
        const Mentions mentions = isGlobal ? everywhere : mentionsIn({&scope});
        for (const Node& node : scope.children) {
            for (const QString& declared : node.is(Kind::Declaration) ? declaredBy(node) : QStringList()) {
                const QString name = scope.is(Kind::Type) ? u'%' + declared : declared;
                const QList<const Node*> users = mentions.value(name);
                // What a procedure's header, a loop or a declaration of something else has is seldom to be spared.
                if (std::ranges::any_of(users, [&](const Node* user) {
                        return user->is(Kind::Procedure) || indexOfLoop(*user) == name;
                    })) {
                    continue;
                }
                changes.prepend(Change::of(node, forgetting(declared), name));
                for (const Node* user : users) {
                    changes.first().edits.emplace_back(user->id, forgetting(name));
                }
            }
        }
    });
    return changes;
}

Changes specifications(const Subject& subject)
{
    Changes changes;
    subject.outline.forEach([&](const Node& parent) {
        for (const Node& node : parent.children) {
            const bool isGlobal = parent.is(Kind::File) || parent.is(Kind::Unit);
            const bool isOwn =
                node.is(Kind::Use) || node.is(Kind::Interface) || node.is(Kind::Unit) || node.is(Kind::Type) ||
                (node.is(Kind::Attribute) &&
                 !isOneOf(node.code.word(0), u"implicit dimension parameter allocatable")) ||
                (node.is(Kind::Preprocessor) && !isOneOf(node.code.word(1), u"if ifdef ifndef elif else endif"));
            if (isOwn || (isGlobal && (node.is(Kind::Directive) || node.is(Kind::Action) || node.is(Kind::Block)))) {
                changes << Change::of(node, deleting);
            } else if (node.is(Kind::Declaration) || node.is(Kind::Procedure)) {
                addAttributes(node, changes);
            }
            const ItemList list = node.is(Kind::Action) || node.is(Kind::Use) ? ItemList::of(node) : ItemList();
            for (const ItemList::Item& item : list.items.size() > 1 ? list.items : QList<ItemList::Item>()) {
                const auto isOther = [&](const ItemList::Item& each) { return each.name != item.name; };
                changes << Change::of(node, rewriting(list.filtered(node.code, isOther).value_or(node.code)),
                                      node.code.textOf(item.range));
            }
        }
    });
    return changes;
}

Changes blocks(const Subject& subject)
{
    Changes changes;
    subject.outline.forEach([&](const Node& parent) {
        addConditionals(parent.children, changes);
        for (const Node& node : parent.children) {
            const bool isNamespace = node.is(Kind::Unit) && !node.code.isFortran();
            if ((!node.is(Kind::Block) && !isNamespace) || node.children.isEmpty() ||
                (parent.is(Kind::Construct) && node.isLoop() && parent.children.size() == 1 && !subject.isRun)) {
                continue;
            }
            changes << Change::of(node, firstIterationOf);
            for (const Node& branch : node.children) {
                if (branch.is(Kind::Branch)) {
                    changes << Change::of(
                        node, [branch](const Node&) { return branch.children; }, QString::number(branch.id));
                }
            }
        }
    });
    return changes;
}

} // namespace faultline::shrinking
