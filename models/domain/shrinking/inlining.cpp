#include "models/domain/shrinking/inlining.h"

#include "models/domain/outline/lists.h"
#include "models/domain/shrinking/lifting.h"

namespace faultline::shrinking {
namespace {

using Substitutions = QHash<QString, QString>;

Code tidied(const Code& code)
{
    static const QRegularExpression member(uR"(\(&(\w+)\)->)"_s);
    static const QRegularExpression target(uR"(\*\(&(\w+)\))"_s);
    return code.withText(QString(code.text()).replace(member, u"\\1."_s).replace(target, u"\\1"_s));
}

void substitute(Nodes& nodes, const Substitutions& texts)
{
    for (Node& root : nodes) {
        forEachNode(root, [&](Node& node) {
            node.setCode(tidied(node.code.substituted(texts)));
            node.closing = node.closing.substituted(texts);
        });
    }
}

/// Inlines one call.
class Inliner
{
public:
    Inliner(const Node& callee, const Node& caller, const Node& call)
        : m_callee(callee), m_caller(caller), m_call(call), m_header(Header::of(callee.code)), m_body(callee.children)
    {
        while (m_position < call.code.size() && !call.code.is(m_position, callee.name)) {
            ++m_position;
        }
        m_range = {m_position, call.code.is(m_position + 1, u"(") ? call.code.after(m_position + 1) : m_position + 1};
    }

    std::optional<Change> change()
    {
        const bool isFortran = m_callee.code.isFortran();
        QString value;
        if (!m_body.isEmpty() && m_body.last().code.is(0, u"return") && m_body.last().label.isEmpty()) {
            const Code last = m_body.takeLast().code;
            value = last.textOf({1, last.size() - 1});
        }
        const auto cannotMove = [](const Node& node) {
            return node.is(Node::Kind::Procedure) || isOneOf(node.code.word(0), u"return entry");
        };
        if (anyNode({.children = m_body}, cannotMove) || !bindArguments()) {
            return std::nullopt;
        }
        m_body.removeIf([](const Node& node) {
            return node.is(Node::Kind::Directive) && isOneOf(node.code.word(1), u"declare routine");
        });
        if (!m_header.result.isEmpty()) {
            declareResult();
            value = m_header.result;
        }
        renameLocals();
        substitute(m_body, m_texts);
        m_body = m_parameters + m_body;

        const Code result = tidied(m_callee.code.withText(value).substituted(m_texts));
        const Code rest = m_call.code.replaced(
            m_range, result.afterDesignator(0) == result.size() ? result.text() : u'(' + result.text() + u')');
        const bool isWholeStatement = isFortran ? m_call.code.is(0, u"call") && m_position == 1
                                                : m_position == 0 && m_range.to + 1 == m_call.code.size();
        const auto isSpecification = [&](const Node& node) {
            return isFortran && !node.isExecutable() && !node.is(Node::Kind::Directive);
        };
        Nodes specifications;
        Nodes actions;
        for (const Node& node : std::as_const(m_body)) {
            (isSpecification(node) ? specifications : actions) << node;
        }
        Change change = Change::of(m_callee, deleting);
        change.edits.emplace_back(m_call.id, [=](const Node& now) {
            return actions + (isWholeStatement ? deleting(now) : rewriting(rest)(now));
        });
        if (isFortran) {
            change.edits.emplace_back(m_caller.id,
                                      [=](const Node& now) { return Nodes{withLocals(now, specifications)}; });
        }
        return change;
    }

private:
    /// The new declarations follow the old ones, whose constants they may need.
    static Node withLocals(Node caller, const Nodes& added)
    {
        const auto firstAction = std::ranges::find_if(caller.children, [](const Node& node) {
            return node.isExecutable() || node.is(Node::Kind::Procedure) ||
                   (node.is(Node::Kind::Directive) && !isOneOf(node.code.word(1), u"declare routine threadprivate"));
        });
        const qsizetype split = firstAction - caller.children.begin();
        const Nodes before = caller.children.first(split) + added;
        caller.children.remove(0, split);
        return withSpecifications(caller, before);
    }

    bool bindArguments()
    {
        const Code& code = m_call.code;
        const QList<Range> actuals = code.split(code.is(m_position + 1, u"(") ? code.inside(m_position + 1) : Range());
        const QList<ItemList::Item>& dummies = m_header.arguments.items;
        for (qsizetype index = 0; index < actuals.size() && actuals.size() == dummies.size(); ++index) {
            Range actual = actuals[index];
            QString dummy = m_callee.code.word(dummies[index].name);
            if (code.isFortran() && code.is(actual.from + 1, u"=")) {
                dummy = code.word(std::exchange(actual.from, actual.from + 2));
            }
            if (!code.isFortran() && isAssigned(dummy)) {
                m_parameters << statement(
                    Node::Kind::Declaration,
                    code.withText(u"%1 = %2;"_s.arg(m_callee.code.textOf(dummies[index].range), code.textOf(actual))));
                continue;
            }
            m_texts[dummy] = code.afterDesignator(actual.from) == actual.to ? code.textOf(actual)
                                                                            : u'(' + code.textOf(actual) + u')';
            dropDeclarationOf(dummy);
        }
        return actuals.size() == dummies.size();
    }

    bool isAssigned(const QString& name) const
    {
        return anyNode({.children = m_body}, [&](const Node& node) {
            return !node.code.is(0, u"*") && std::ranges::any_of(accessesOf(node, {}), [&](const Access& access) {
                return access.name == name && access.kind == Access::Kind::Writes && access.rest.isEmpty();
            });
        });
    }

    void dropDeclarationOf(const QString& name)
    {
        for (const Node& node : std::exchange(m_body, {})) {
            m_body << undeclaring(name)(node);
        }
    }

    /// A function may have its type before its name.
    void declareResult()
    {
        static const QRegularExpression prefix(uR"(\b(?:pure|impure|elemental|recursive)\b)"_s, anyCase);
        const QString type = m_callee.code.textOf({0, m_header.name - 1}).remove(prefix).simplified();
        if (!type.isEmpty()) {
            m_body.prepend(
                statement(Node::Kind::Declaration, m_callee.code.withText(type + u" :: "_s + m_header.result)));
        }
    }

    void renameLocals()
    {
        Names taken;
        forEachNode(m_caller, [&](const Node& node) {
            if (node.is(Node::Kind::Declaration) &&
                !anyNode(m_callee, [&](const Node& own) { return own.id == node.id; })) {
                const QStringList names = declaredBy(node);
                taken += Names(names.begin(), names.end());
            }
        });
        taken += namesBelow({.code = m_caller.code}) + (namesBelow({.code = m_call.code}) -= {m_callee.name});
        for (const Node& node : std::as_const(m_body)) {
            for (const QString& name : declaredBy(node)) {
                QString other = name;
                for (int number = 2; taken.contains(other); ++number) {
                    other = name + QString::number(number);
                }
                if (other != name) {
                    m_texts[name] = other;
                }
            }
        }
    }

    const Node& m_callee;
    const Node& m_caller;
    const Node& m_call;
    Header m_header;
    Nodes m_body;
    Nodes m_parameters; ///< These declare the arguments that a C function assigns to.
    Substitutions m_texts;
    int m_position = 0; ///< This is the index of the callee's name in the call.
    Range m_range;      ///< This is that name with its arguments.
};

} // namespace

Changes calls(const Subject& subject)
{
    const QList<const Node*> all = proceduresOf(subject.outline);
    QHash<int, const Node*> owners; // An inner procedure comes after its host, and so has the last word.
    for (const Node* procedure : all) {
        forEachNode(*procedure, [&](const Node& node) { owners[node.id] = procedure; });
    }
    const QHash<QString, QList<const Node*>> mentions = mentionsIn(rootsOf(subject.outline));
    Changes changes;
    for (const Node* callee : all) {
        QList<const Node*> sites;
        QList<const Node*> others;
        for (const Node* user : mentions.value(callee->name)) {
            const bool calls = user->is(Node::Kind::Action) || user->is(Node::Kind::Block) ||
                               (user->is(Node::Kind::Declaration) && !declaredBy(*user).contains(callee->name));
            if (owners.value(user->id) != callee) {
                (calls && owners.contains(user->id) ? sites : others) << user;
            }
        }
        std::optional<Change> change = sites.size() == 1 && !callee->isMain()
                                           ? Inliner(*callee, *owners[sites[0]->id], *sites[0]).change()
                                           : std::nullopt;
        if (change) {
            for (const Node* other : std::as_const(others)) {
                change->edits.emplace_back(other->id, forgetting(callee->name));
            }
            changes << *change;
        }
    }
    return changes;
}

} // namespace faultline::shrinking
