#include "models/domain/shrinking/directivesteps.h"

namespace faultline::shrinking {
namespace {

template <class Visit>
void forEachDirective(const Subject& subject, const Visit& visit)
{
    subject.outline.forEach([&](const Node& node) {
        if (node.isDirective()) {
            visit(node, Directive::of(node.code));
        }
    });
}

void addModifiers(const Node& node, const Directive& directive, qsizetype position, Changes& changes)
{
    const Clause& clause = directive.clauses[position];
    const auto add = [&](const Clause& other) {
        changes << Change::of(node, editingDirective([=](Directive& now) { now.clauses[position] = other; }),
                              other.text());
    };
    // A reduction needs its last modifier, which is the operator.
    for (qsizetype index = 0; index < clause.modifiers.size() - (clause.name.endsWith(u"reduction") ? 1 : 0); ++index) {
        Clause other = clause;
        other.modifiers.removeAt(index);
        add(other);
    }
    for (qsizetype index = 0; index < clause.items.size() && (clause.maps() || clause.privatises()); ++index) {
        Clause other = clause;
        other.items[index] = clause.items[index].left(clause.variables[index].size());
        if (!other.items[index].isEmpty() && other.items != clause.items) {
            add(other);
        }
    }
}

/// Returns a change for each variable of the data directives, which takes it out of them all.
Changes mappedVariables(const Subject& subject)
{
    QMap<QString, Change> changes;
    forEachDirective(subject, [&](const Node& node, const Directive& directive) {
        for (const Clause& clause : directive.movesData() ? directive.clauses : QList<Clause>()) {
            for (const QString& name : clause.variables) {
                changes[name].what = name;
                changes[name].edits.emplace_back(node.id, forgetting(name));
            }
        }
    });
    return changes.values();
}

} // namespace

NodeEdit editingDirective(std::function<void(Directive&)> edit)
{
    return [edit = std::move(edit)](Node node) {
        Directive directive = Directive::of(node.code);
        edit(directive);
        directive.storeIn(node);
        return Nodes{node};
    };
}

NodeEdit droppingClause(const Clause& clause, const QString& item)
{
    return editingDirective([clause, item](Directive& directive) {
        directive.clauses.removeIf([&](const Clause& each) { return item.isEmpty() && each.text() == clause.text(); });
        directive.removeItems(
            [&](const Clause& each, const QString& text) { return each.name == clause.name && text == item; });
    });
}

Changes constructs(const Subject& subject)
{
    Changes changes;
    forEachDirective(subject, [&](const Node& node, const Directive&) {
        if (node.is(Node::Kind::Construct)) {
            changes << Change::of(node, unwrapping);
        }
    });
    return changes;
}

Changes idleListItems(const Subject& subject)
{
    Changes changes;
    forEachDirective(subject, [&](const Node& node, const Directive& directive) {
        const Names used = namesBelow({.children = node.children});
        for (const Clause& clause : node.is(Node::Kind::Construct) ? directive.clauses : QList<Clause>()) {
            for (const auto& [item, name] : std::views::zip(clause.items, clause.variables)) {
                if ((clause.maps() || clause.privatises() || clause.name == u"shared") && !used.contains(name)) {
                    changes << Change::of(node, droppingClause(clause, item), clause.name + item);
                }
            }
        }
    });
    return changes;
}

Changes clauses(const Subject& subject)
{
    Changes changes = mappedVariables(subject);
    forEachDirective(subject, [&](const Node& node, const Directive& directive) {
        for (qsizetype position = 0; position < directive.clauses.size(); ++position) {
            const Clause& clause = directive.clauses[position];
            if (subject.isRun && clause.name == u"num_threads") {
                continue; // Without it, the bug may depend on the cores of whoever runs the program.
            }
            changes << Change::of(node, droppingClause(clause), clause.text());
            for (const QString& item : clause.items.size() > 1 ? clause.items : QStringList()) {
                changes << Change::of(node, droppingClause(clause, item), clause.name + item);
            }
            // In a program that is run, these decide which values are right.
            if (!subject.isRun || !(clause.maps() || clause.privatises() || clause.name == u"depend")) {
                addModifiers(node, directive, position, changes);
            }
        }
        for (const Directive& shorter : directive.shortened()) {
            changes << Change::of(node, editingDirective([shorter](Directive& now) { now = shorter; }), shorter.name());
        }
    });
    return changes;
}

} // namespace faultline::shrinking
