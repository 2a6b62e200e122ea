#include "models/domain/shrinking/unused.h"

#include "models/domain/outline/commonblocks.h"
#include "models/domain/outline/directive.h"
#include "models/domain/outline/lists.h"

namespace faultline::shrinking {
namespace {

/// A module that exports this may be needed for what has no name, such as an operator.
const QString anything = u"*"_s;

/// Returns true for `declare target(a)` and its like, which have no use without what they name.
bool onlyDescribes(const Node& node)
{
    return node.is(Node::Kind::Directive) &&
           (isOneOf(node.code.word(1), u"threadprivate routine") ||
            (node.code.is(1, u"declare") && !isOneOf(node.code.word(2), u"reduction mapper")));
}

bool isImplicitNone(const Node& node)
{
    return node.code.is(0, u"implicit") && node.code.is(1, u"none");
}

Nodes withoutLabel(Node node)
{
    node.label.clear();
    return {node};
}

class UnusedFinder
{
public:
    using Kind = Node::Kind;

    explicit UnusedFinder(const Subject& subject) : m_subject(subject)
    {
        for (const Node* procedure : proceduresOf(subject.outline)) {
            m_procedures << procedure->name;
        }
        for (const File& file : subject.outline.files) {
            m_global += freeNamesOf(file.root);
        }
        for (const File& file : subject.outline.files) {
            visitChildren(file.root, {&m_global});
        }
    }

    Changes changes;

private:
    struct Scope {
        const Names* needed = nullptr;
        bool hasImplicitNone = false; ///< This is true if the host has it.
        Names numbers;                ///< Any of these may refer to a label.
    };

    static bool opensScope(const Node& node)
    {
        return node.is(Kind::Procedure) ||
               (node.isExecutable() && !node.is(Kind::Action) && node.closingLines.to == 0 && !node.code.isFortran());
    }

    /// Returns the names that the node needs from outside.
    Names freeNamesOf(const Node& node)
    {
        Names names;
        if (!onlyDescribes(node)) {
            addNeededNames(node, names);
        }
        m_anywhere += names;
        for (const Node& child : node.children) {
            names += freeNamesOf(child);
        }
        if (node.is(Kind::Unit)) {
            noteExports(node);
        }
        if (!opensScope(node)) {
            return names;
        }
        m_neededIn[node.id] = node.is(Kind::Procedure) ? names + Names{Header::of(node.code).result} : names;
        for (const Node& child : node.children) {
            for (const QString& name : child.is(Kind::Declaration) ? declaredBy(child) : QStringList()) {
                if (!m_procedures.contains(name) && !child.code.is(0, u"extern")) {
                    names.remove(name);
                }
            }
        }
        names.remove(node.name);
        return names;
    }

    void noteExports(const Node& module)
    {
        Names exports;
        for (const Node& child : module.children) {
            const QStringList declared = declaredBy(child);
            exports += Names(declared.begin(), declared.end());
            if (child.is(Kind::Use)) {
                exports += m_exports.value(moduleUsedBy(child), {anything});
            } else if (child.name.isEmpty() && !child.is(Kind::Declaration) && !child.code.is(0, u"implicit")) {
                exports += child.is(Kind::Interface) ? namesBelow(child) << anything : namesBelow(child) & m_anywhere;
            }
        }
        m_exports[module.name] = exports;
    }

    bool isModuleNeeded(const QString& module, const Names& needed) const
    {
        if (m_exports.contains(module)) {
            return m_exports[module].contains(anything) || m_exports[module].intersects(needed);
        }
        const QString prefix = module == u"omp_lib" ? u"omp_"_s : module == u"openacc" ? u"acc_"_s : QString();
        return std::ranges::any_of(needed,
                                   [&](const QString& name) { return name != module && name.startsWith(prefix); });
    }

    bool isUnneeded(const Node& node, const Node& parent, const Scope& scope) const
    {
        const QStringList declared = declaredBy(node);
        const bool isNamed = std::ranges::any_of(declared, [&](const QString& name) {
            return scope.needed->contains(name) || name.startsWith(u'_') || m_anywhere.contains(u'%' + name);
        });
        switch (node.kind) {
        case Kind::Unit:
            // A module that nobody uses is unneeded even if another module's names are spelt like its own.
            return node.name.isEmpty()
                       ? node.children.isEmpty()
                       : !isNamed &&
                             (m_subject.isRun || !anyNode(node, [](const Node& each) { return each.isExecutable(); }));
        case Kind::Procedure:
            return !isNamed && !declared.isEmpty() && !node.isMain() &&
                   (!parent.is(Kind::Interface) || parent.name.isEmpty()) &&
                   (m_subject.isRun || std::ranges::none_of(node.children, &Node::isExecutable));
        case Kind::Interface: return node.children.isEmpty() || (!declared.isEmpty() && !isNamed);
        case Kind::Block:
        case Kind::Construct: return m_subject.isRun && node.children.isEmpty();
        case Kind::Use:
            return ItemList::of(node).items.isEmpty() && node.code.is(0, u"use") &&
                   !isModuleNeeded(moduleUsedBy(node), *scope.needed);
        case Kind::Action:
            return node.code.text() == u";" ||
                   (node.code.isFortran() && isOneOf(node.code.word(0), u"continue format") &&
                    !scope.numbers.contains(node.label));
        case Kind::Declaration: return false;
        default: return isImplicitNone(node) ? scope.hasImplicitNone : !declared.isEmpty() && !isNamed;
        }
    }

    bool isItemNeeded(const Node& node, const ItemList::Item& item, const Node& parent, const Names& needed) const
    {
        const Code& code = node.code;
        const QString& name = code.word(item.name);
        if (!code.isName(item.name) || isOneOf(name, u"operator assignment") ||
            isOneOf(code.word(0), u"module final")) {
            return true;
        }
        if (parent.is(Kind::Type) && !parent.code.is(0, u"enum")) {
            // C allows no empty structure, and C++ names a member without its object.
            return m_anywhere.contains(u'%' + name) ||
                   (!code.isFortran() &&
                    (m_anywhere.contains(name) || (&node == parent.children.data() && parent.children.size() == 1)));
        }
        if (code.is(0, u"common")) {
            // The block keeps one layout in all procedures that still have it.
            return m_anywhere.contains(name) &&
                   std::ranges::any_of(ItemList::of(node).items, [&](const ItemList::Item& each) {
                       return needed.contains(code.word(each.name));
                   });
        }
        const bool callsProcedure =
            !code.isFortran() &&
            std::ranges::any_of(std::views::iota(item.name + 1, std::max(item.name + 1, item.range.to)),
                                [&](int index) { return m_procedures.contains(code.word(index)); });
        return needed.contains(name) || callsProcedure || std::ranges::any_of(parent.children, [&](const Node& other) {
                   return other.code.is(0, u"common") && other.code.mentions(name);
               });
    }

    void visitItems(const Node& node, const Node& parent, const Scope& scope)
    {
        for (const ItemList::Item& item : node.is(Kind::Action) ? QList<ItemList::Item>() : ItemList::of(node).items) {
            if (isItemNeeded(node, item, parent, *scope.needed)) {
                continue;
            }
            changes << Change::of(node, undeclaring(node.code.word(item.name)), node.code.word(item.name));
        }
        for (const Clause& clause : onlyDescribes(node) ? Directive::of(node.code).clauses : QList<Clause>()) {
            for (const QString& name : clause.variables) {
                if (!name.isEmpty() && !scope.needed->contains(name) && name != parent.name) {
                    changes << Change::of(node, forgetting(name), name);
                }
            }
        }
    }

    /// A directive may name a common block only where a `common` statement declares it.
    void visitBlocks(const Node& node, const Node& parent)
    {
        for (const QString& block : onlyDescribes(node) ? blocksListedBy(node) : QStringList()) {
            if (std::ranges::all_of(parent.children,
                                    [&](const Node& other) { return membersOfBlock(other, block).isEmpty(); })) {
                changes << Change::of(node, forgetting(block), block);
            }
        }
    }

    Scope scopeInside(const Node& node, Scope scope) const
    {
        if (const auto own = m_neededIn.constFind(node.id); own != m_neededIn.cend()) {
            scope.needed = &*own;
        }
        if (node.is(Kind::Procedure)) {
            forEachNode(node, [&](const Node& each) {
                for (int index = 0; index < each.code.size() &&
                                    isOneOf(each.code.word(0), u"go goto if read write print open call inquire close");
                     ++index) {
                    scope.numbers << each.code.word(index);
                }
            });
        }
        return scope;
    }

    void visitChildren(const Node& parent, const Scope& scope)
    {
        Scope inner = scope;
        inner.hasImplicitNone = !parent.is(Kind::Interface) &&
                                (scope.hasImplicitNone || std::ranges::any_of(parent.children, isImplicitNone));
        for (const Node& node : parent.children) {
            if (isUnneeded(node, parent, scope)) {
                changes << Change::of(node,
                                      [](const Node& now) { return now.is(Kind::Action) ? Nodes() : deleting(now); });
                continue;
            }
            if (!node.label.isEmpty() && !scope.numbers.contains(node.label)) {
                changes << Change::of(node, withoutLabel, u"label"_s);
            }
            visitItems(node, parent, scope);
            visitBlocks(node, parent);
            if (!node.children.isEmpty()) {
                visitChildren(node, scopeInside(node, parent.is(Kind::Interface) ? Scope{scope.needed} : inner));
            }
        }
    }

    const Subject& m_subject;
    Names m_procedures;
    Names m_global;   ///< These are needed from the files' and the modules' scopes.
    Names m_anywhere; ///< These are needed in any scope.
    QHash<int, Names> m_neededIn;
    QHash<QString, Names> m_exports;
};

} // namespace

Changes unusedParts(const Subject& subject)
{
    return UnusedFinder(subject).changes;
}

Changes allUnusedParts(const Subject& subject)
{
    const auto sweep = [isRun = subject.isRun](Outline& outline) {
        for (auto before = weightOf(outline);;) {
            outline = changed(outline, unusedParts({outline, isRun}));
            if (std::exchange(before, weightOf(outline)) == before) {
                return;
            }
        }
    };
    return {{.editAll = sweep}};
}

Change followedBySweep(Change change, const Subject& subject)
{
    change.editAll = allUnusedParts(subject).first().editAll;
    return change;
}

} // namespace faultline::shrinking
