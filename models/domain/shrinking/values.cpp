#include "models/domain/shrinking/values.h"

#include "models/domain/outline/lists.h"

namespace faultline::shrinking {
namespace {

/// Returns the statement with the value in place of the name, in parentheses where it needs them.
Code withValue(Code code, const QString& name, const Code& value, int from = 0)
{
    const bool isSimple =
        value.afterDesignator(0) == value.size() || value.after(value.isName(0) ? 1 : 0) == value.size();
    for (int index = code.size() - 1; index >= from; --index) {
        if (code.is(index, name) && !code.isComponent(index)) {
            const bool standsAlone = isOneOf(code.word(index - 1), u"= ( [ , return") &&
                                     (index + 1 == code.size() || isOneOf(code.word(index + 1), u") ] , ;"));
            code =
                code.replaced({index, index + 1}, isSimple || standsAlone ? value.text() : u'(' + value.text() + u')');
        }
    }
    return code;
}

NodeEdit takingValue(const QString& name, const Code& value)
{
    return [=](const Node& node) {
        static const QRegularExpression inList(uR"((?:private|shared|copy\w*|create|present|map)\s*\([^()\[\]]*$)"_s,
                                               anyCase);
        const bool isListedInClause =
            node.isDirective() && std::ranges::any_of(std::views::iota(0, node.code.size()), [&](int index) {
                return node.code.is(index, name) && node.code.textOf({0, index}).contains(inList);
            });
        if (isListedInClause) {
            return forgetting(name)(node);
        }
        const Nodes rest = undeclaring(name)(node);
        return rest.isEmpty() ? rest : rewriting(withValue(rest[0].code, name, value))(rest[0]);
    };
}

NodeEdit expandingMacro(const Code& macro)
{
    return [macro](Node node) {
        const QList<Range> parameters = macro.split(macro.inside(3));
        const Code body = macro.withText(macro.textOf({macro.after(3), macro.size()}));
        for (int index = node.code.size() - 1; index >= 0; --index) {
            if (node.code.is(index, macro.word(2)) && node.code.is(index + 1, u"(")) {
                QHash<QString, QString> texts;
                for (const auto& [parameter, actual] :
                     std::views::zip(parameters, node.code.split(node.code.inside(index + 1)))) {
                    texts[macro.word(parameter.from)] = node.code.textOf(actual);
                }
                node.setCode(node.code.replaced({index, node.code.after(index + 1)}, body.substituted(texts).text()));
            }
        }
        return Nodes{node};
    };
}

/// Returns the name that a statement assigns as a whole, with its value.
QList<std::pair<QString, Code>> valuesSetBy(const Node& node)
{
    const Code& code = node.code;
    QList<Range> settings;
    if (node.is(Node::Kind::Action)) {
        settings << Range{0, code.size() - (code.isFortran() ? 0 : 1)};
    } else {
        for (const ItemList::Item& item : ItemList::of(node).items) {
            settings << Range{item.name, item.range.to};
        }
    }
    QList<std::pair<QString, Code>> values;
    for (const Range setting : std::as_const(settings)) {
        if (code.isName(setting.from) && code.is(setting.from + 1, u"=") && !code.is(setting.from + 2, u"{")) {
            values.emplace_back(code.word(setting.from), code.withText(code.textOf({setting.from + 2, setting.to})));
        }
    }
    return values;
}

bool isChangedBy(const Node& node, const QString& name, const WrittenArguments& arguments)
{
    return !node.isDirective() && std::ranges::any_of(accessesOf(node, arguments), [&](const Access& access) {
        return access.name == name && access.kind != Access::Kind::Reads;
    });
}

void addValuesSetOnce(const Node& node, const QHash<QString, QList<const Node*>>& mentions,
                      const WrittenArguments& arguments, Changes& changes)
{
    for (const auto& [name, value] : valuesSetBy(node)) {
        Change change =
            Change::of(node, node.is(Node::Kind::Action) ? NodeEdit(deleting) : takingValue(name, value), name);
        bool isSetOnce = !value.mentions(name);
        for (const Node* user : mentions.value(name)) {
            if (user != &node) {
                isSetOnce = isSetOnce && !user->is(Node::Kind::Procedure) && !isChangedBy(*user, name, arguments);
                change.edits.emplace_back(user->id, takingValue(name, value));
            }
        }
        if (isSetOnce) {
            changes << change;
        }
    }
}

void addFolds(const Node& parent, Changes& changes)
{
    for (const auto& [node, next] : parent.children | std::views::pairwise) {
        const QList<std::pair<QString, Code>> values =
            node.is(Node::Kind::Action) ? valuesSetBy(node) : QList<std::pair<QString, Code>>();
        const int from = std::max(0, assignmentIn(next.code));
        if (values.size() == 1 && next.is(Node::Kind::Action) &&
            next.code.mentions(values[0].first, {from, next.code.size()})) {
            Change& change = changes.emplace_back(Change::of(node, deleting, u"fold"_s));
            change.edits.emplace_back(next.id,
                                      rewriting(withValue(next.code, values[0].first, values[0].second, from)));
        }
    }
}

Change expansionOf(const Node& macro, const QList<const Node*>& users)
{
    const Code& code = macro.code;
    const bool takesArguments = code.is(3, u"(") && code.at(3).start == code.at(2).end;
    const QHash<QString, QString> texts{{code.word(2), code.textOf({3, code.size()})}};
    Change change = Change::of(macro, deleting);
    for (const Node* user : users) {
        change.edits.emplace_back(user->id,
                                  takesArguments ? expandingMacro(code) : rewriting(user->code.substituted(texts)));
    }
    return change;
}

} // namespace

Changes namedValues(const Subject& subject)
{
    const WrittenArguments arguments = writtenArgumentsOf(subject.outline);
    const QHash<QString, QList<const Node*>> everywhere = mentionsIn(rootsOf(subject.outline));
    Changes changes;
    subject.outline.forEach([&](const Node& parent) {
        const bool isGlobal = parent.is(Node::Kind::File) || parent.is(Node::Kind::Unit);
        for (const Node& node : parent.children) {
            if (node.is(Node::Kind::Preprocessor) && node.code.is(1, u"define")) {
                changes << expansionOf(node, everywhere.value(node.code.word(2)));
            } else if (isGlobal) {
                addValuesSetOnce(node, everywhere, arguments, changes);
            }
        }
        addFolds(parent, changes);
    });
    for (const Node* procedure : proceduresOf(subject.outline)) {
        const QHash<QString, QList<const Node*>> mentions = mentionsIn({procedure});
        forEachNode(*procedure, [&](const Node& node) { addValuesSetOnce(node, mentions, arguments, changes); });
    }
    return changes;
}

} // namespace faultline::shrinking
