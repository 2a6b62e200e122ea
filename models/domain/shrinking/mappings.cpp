#include "models/domain/shrinking/mappings.h"

#include "models/domain/outline/commonblocks.h"
#include "models/domain/outline/directive.h"
#include "models/domain/outline/lists.h"

namespace faultline::shrinking {
namespace {

/// Groups the names that may stand for the same data, because one is passed for or pointed at the other.
class Aliases
{
public:
    explicit Aliases(const Outline& outline)
    {
        const QHash<QString, QList<const Node*>> mentions = mentionsIn(rootsOf(outline));
        for (const Node* procedure : proceduresOf(outline)) {
            for (const Node* user : mentions.value(procedure->name)) {
                joinArguments(*procedure, user->code);
            }
        }
        outline.forEach([&](const Node& node) {
            const Code& code = node.code;
            for (int index = 1; index < code.size(); ++index) {
                const int target = index + (code.is(index + 1, u"&") ? 2 : 1);
                const bool copiesPointer = !code.isFortran() && code.is(index, u"=") && code.isName(index - 1) &&
                                           (code.is(index - 2, u"*") || code.is(target + 1, u";"));
                if ((code.is(index, u"=>") || copiesPointer) && code.isName(target) &&
                    (code.isFortran() || !code.is(target + 1, u"("))) {
                    join(code.word(index - 1), code.word(target));
                }
            }
        });
    }

    QString groupOf(QString name) const
    {
        while (m_parents.contains(name)) {
            name = m_parents[name];
        }
        return name;
    }

    Names groupsOf(const Names& names) const
    {
        Names groups;
        for (const QString& name : names) {
            groups << groupOf(name);
        }
        return groups;
    }

private:
    void join(const QString& one, const QString& other)
    {
        if (const QString group = groupOf(one); group != groupOf(other)) {
            m_parents[group] = groupOf(other);
        }
    }

    void joinArguments(const Node& procedure, const Code& code)
    {
        const QList<ItemList::Item> dummies = Header::of(procedure.code).arguments.items;
        for (int index = 0; index < code.size(); ++index) {
            const bool isCall = code.is(index, procedure.name) && code.is(index + 1, u"(");
            for (const auto& [dummy, actual] :
                 std::views::zip(dummies, code.split(isCall ? code.inside(index + 1) : Range()))) {
                if (const int name = actual.from + (code.is(actual.from, u"&") ? 1 : 0); code.isName(name)) {
                    join(procedure.code.word(dummy.name), code.word(name));
                }
            }
        }
    }

    QHash<QString, QString> m_parents;
};

/// Returns true if each thread or team runs the whole body, unless a construct within shares the work out.
bool repeatsItsBody(const Directive& directive)
{
    return (directive.has(u"parallel") && !directive.has(u"do for loop sections workshare master masked")) ||
           (directive.has(u"teams") && !directive.has(u"distribute loop"));
}

/// What is left of a program after a change.
struct Remains {
    Remains(const Outline& outline, const Aliases& aliases)
    {
        outline.forEach([&](const Node& node) {
            nodes[node.id] = &node;
            inStatements += node.isExecutable() && !node.isDirective() ? namesBelow({.code = node.code}) : Names();
            if (node.isDirective()) {
                note(node, Directive::of(node.code));
            }
        });
        // What a device's code calls runs there too.
        const QList<const Node*> procedures = proceduresOf(outline);
        for (qsizetype known = -1; std::exchange(known, onDevice.size()) < onDevice.size();) {
            for (const Node* procedure : procedures) {
                onDevice += onDevice.contains(procedure->name) ? namesBelow(*procedure) : Names();
            }
        }
        onDevice = aliases.groupsOf(onDevice);
        moved = aliases.groupsOf(moved);
    }

    void note(const Node& node, const Directive& directive)
    {
        onDevice += directive.runsOnDevice() ? namesBelow(node) : Names();
        isAsynchronous = isAsynchronous || directive.has(u"task") || directive.clause(u"nowait async nogroup");
        hasTeam = hasTeam || repeatsItsBody(directive);
        for (const Clause& clause : directive.movesData() ? directive.clauses : QList<Clause>()) {
            moved += Names(clause.variables.begin(), clause.variables.end());
        }
    }

    QHash<int, const Node*> nodes;
    Names inStatements;
    Names onDevice; ///< These groups of aliases are used on a device.
    Names moved;    ///< These are named by a directive that only moves data.
    bool isAsynchronous = false;
    bool hasTeam = false;
};

class LossFinder
{
public:
    LossFinder(const Outline& before, const Outline& after) : m_aliases(before), m_remains(after, m_aliases) {}

    /// Looks at `threadprivate`, `declare target` and `routine`. The last two may be about `owner` without naming it.
    bool hasLostDescription(const Node& node, const Node& owner, const Node& next) const
    {
        const Directive old = Directive::of(node.code);
        if (!old.has(u"threadprivate routine") && old.name() != u"declare target" &&
            old.name() != u"begin declare target") {
            return false;
        }
        const Node* now = m_remains.nodes.value(node.id);
        Names lost;
        for (const Clause& clause : old.clauses) {
            lost += Names(clause.variables.begin(), clause.variables.end());
        }
        lost -= namesBelow({.code = now ? now->code : Code()});
        for (const Node& described : now || old.has(u"threadprivate") ? Nodes() : node.children + Nodes{owner, next}) {
            const QStringList names = declaredBy(described);
            lost += m_remains.nodes.contains(described.id) ? Names(names.begin(), names.end()) : Names();
        }
        return old.has(u"threadprivate") ? lost.intersects(m_remains.inStatements)
                                         : m_aliases.groupsOf(lost).intersects(m_remains.onDevice);
    }

    bool hasLoss(const Node& node) const
    {
        const Directive old = Directive::of(node.code);
        const Node* now = m_remains.nodes.value(node.id);
        const Directive present = now ? Directive::of(now->code) : Directive();
        Names inBody;
        forEachNode(node, [&](const Node& each) {
            if (const Node* left = &each == &node ? nullptr : m_remains.nodes.value(each.id)) {
                inBody += namesBelow({.code = left->code});
            }
        });
        if (!now && node.is(Node::Kind::Construct) && inBody.isEmpty()) {
            return false;
        }
        if (old.runsOnDevice() && !present.runsOnDevice() && m_aliases.groupsOf(inBody).intersects(m_remains.moved)) {
            return true;
        }
        const bool sharedWork =
            old.has(u"do for loop distribute single sections section workshare master masked atomic critical ordered");
        if (sharedWork && (now ? repeatsItsBody(present) && !repeatsItsBody(old)
                               : m_remains.hasTeam && !old.has(u"parallel teams"))) {
            return true;
        }
        if (!now && ((old.has(u"wait taskwait taskgroup") && m_remains.isAsynchronous) ||
                     (old.has(u"barrier flush") && m_remains.hasTeam))) {
            return true;
        }
        return std::ranges::any_of(old.clauses, [&](const Clause& clause) {
            if (!clause.maps() && !clause.privatises()) {
                return now && !present.clause(clause.name) && isNeeded(clause, old);
            }
            return std::ranges::any_of(clause.variables, [&](const QString& name) {
                const auto hasIt = [&](const Clause& each) {
                    return each.name == clause.name && each.variables.contains(name);
                };
                return std::ranges::none_of(present.clauses, hasIt) && isNeeded(name, clause, old, now, inBody);
            });
        });
    }

private:
    bool isNeeded(const Clause& clause, const Directive& directive) const
    {
        return (isOneOf(clause.name, u"depend wait async") && m_remains.isAsynchronous) ||
               (isOneOf(clause.name, u"if device") && (directive.movesData() || directive.runsOnDevice())) ||
               (clause.name == u"shared" && directive.has(u"task taskloop")) || clause.name == u"defaultmap" ||
               (clause.name == u"default" && clause.items.value(0).contains(u"private", Qt::CaseInsensitive));
    }

    bool isNeeded(const QString& name, const Clause& clause, const Directive& directive, const Node* now,
                  const Names& inBody) const
    {
        if (directive.movesData()) {
            const QString group = m_aliases.groupOf(name);
            return m_remains.onDevice.contains(group) || m_remains.moved.contains(group);
        }
        if (!now || !inBody.contains(name) || (clause.maps() && !Directive::of(now->code).runsOnDevice())) {
            return false;
        }
        return clause.name != u"firstprivate" || anyNode({.children = now->children}, [&](const Node& each) {
                   return std::ranges::any_of(accessesOf(each, {}), [&](const Access& access) {
                       return access.name == name && access.kind != Access::Kind::Reads;
                   });
               });
    }

    Aliases m_aliases;
    Remains m_remains;
};

} // namespace

bool losesNeededClause(const Outline& before, const Outline& after, bool isRun)
{
    const Outline speltBefore = withBlocksSpeltOut(before, after);
    const Outline speltAfter = withBlocksSpeltOut(after, after);
    const LossFinder finder(speltBefore, speltAfter);
    bool hasLoss = false;
    speltBefore.forEach([&](const Node& parent) {
        for (qsizetype index = 0; index < parent.children.size() && !hasLoss; ++index) {
            // In C, `routine` stands before its function. In Fortran, it stands inside.
            const Node& node = parent.children[index];
            const bool isBefore = !node.code.isFortran() && node.code.is(1, u"routine");
            hasLoss = node.isDirective() &&
                      (finder.hasLostDescription(node, parent, isBefore ? parent.children.value(index + 1) : Node()) ||
                       (isRun && finder.hasLoss(node)));
        }
    });
    return hasLoss;
}

} // namespace faultline::shrinking
