#include "models/domain/shrinking/components.h"

#include "models/domain/outline/lists.h"
#include "models/domain/shrinking/unused.h"

namespace faultline::shrinking {
namespace {

/// Returns the components of the variable that are used, or nothing if a statement needs all of it.
std::optional<QStringList> componentsUsed(const QString& variable, const Node& declaration,
                                          const QList<const Node*>& users)
{
    QStringList used;
    for (const Node* user : users) {
        const Code& code = user->code;
        for (int index = 0; index < code.size() && user != &declaration; ++index) {
            if (!code.is(index, variable) || code.isComponent(index)) {
                continue;
            }
            if (!code.isComponent(index + 2) || code.is(index + 1, u"->")) {
                return std::nullopt;
            }
            appendOnce(used, code.word(index + 2));
        }
    }
    return used;
}

/// Returns ` = value` from a C initialiser such as `{.a = value}`, or what stands for a member that it leaves out.
QString initialiserOf(const QString& member, const Code& code, const ItemList::Item& item, bool isArray)
{
    const int brace = code.isFortran() ? -1 : code.find(u"{", item.range);
    for (const Range part : code.split(brace < 0 ? Range() : code.inside(brace))) {
        if (code.is(part.from, u".") && code.is(part.from + 1, member)) {
            return u' ' + code.textOf({part.from + 2, part.to});
        }
    }
    return brace < 0 ? QString() : isArray ? u" = {0}"_s : u" = 0"_s;
}

NodeEdit flattening(const QString& variable, const QHash<QString, QString>& names)
{
    return [=](Node node) {
        for (int index = node.code.size() - 1; index >= 0; --index) {
            if (node.code.is(index, variable) && !node.code.isComponent(index) && node.code.isComponent(index + 2)) {
                node.setCode(node.code.replaced({index, index + 3}, names.value(node.code.word(index + 2))));
            }
        }
        return Nodes{node};
    };
}

std::optional<Change> flatteningOf(const Node& declaration, const ItemList::Item& item, const Node& type,
                                   const QHash<QString, QList<const Node*>>& mentions)
{
    const QString variable = declaration.code.word(item.name);
    const std::optional<QStringList> used = componentsUsed(variable, declaration, mentions.value(variable));
    if (!used || used->isEmpty()) {
        return std::nullopt;
    }
    QHash<QString, QString> names;
    Nodes added;
    for (const Node& member : type.children) {
        const QList<ItemList::Item> items =
            member.is(Node::Kind::Declaration) ? ItemList::of(member).items : QList<ItemList::Item>();
        for (const ItemList::Item& each : items) {
            const QString& name = member.code.word(each.name);
            if (!used->contains(name)) {
                continue;
            }
            // The name stays, unless something else has it.
            const bool isTaken =
                std::ranges::any_of(mentions.value(name), [&](const Node* user) { return user != &member; });
            names[name] = isTaken ? variable + u'_' + name : name;
            const QString text = member.code.withText(member.code.textOf(each.range)).substituted(names).text() +
                                 initialiserOf(name, declaration.code, item, member.code.is(each.name + 1, u"["));
            added << statement(Node::Kind::Declaration,
                               member.code.replaced({items.first().range.from, items.last().range.to}, text));
        }
    }
    Change change =
        Change::of(declaration, [=](const Node& now) { return undeclaring(variable)(now) + added; }, variable);
    for (const Node* user : mentions.value(variable)) {
        change.edits.emplace_back(user->id, flattening(variable, names));
    }
    return change;
}

} // namespace

Changes components(const Subject& subject)
{
    QHash<QString, const Node*> types;
    subject.outline.forEach([&](const Node& node) {
        for (const QString& name : node.is(Node::Kind::Type) ? declaredBy(node) : QStringList()) {
            types[name] = &node;
        }
    });
    Changes changes;
    for (const Node* procedure : proceduresOf(subject.outline)) {
        const QHash<QString, QList<const Node*>> mentions = mentionsIn({procedure});
        forEachNode(*procedure, [&](const Node& node) {
            const QList<ItemList::Item> items =
                node.is(Node::Kind::Declaration) ? ItemList::of(node).items : QList<ItemList::Item>();
            const Node* type = items.isEmpty()
                                   ? nullptr
                                   : types.value(node.code.word(node.code.isFortran() ? 2 : items[0].range.from - 1));
            if (!type) {
                return;
            }
            for (const ItemList::Item& item : items) {
                if (const std::optional<Change> change = flatteningOf(node, item, *type, mentions)) {
                    // The program is smaller only once the type has lost these components.
                    changes << followedBySweep(*change, subject);
                }
            }
        });
    }
    return changes;
}

} // namespace faultline::shrinking
